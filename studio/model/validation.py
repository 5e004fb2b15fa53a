"""What makes a wrapper well-formed, beyond the types of its fields."""

import re
from collections.abc import Iterator

from studio.errors import WrapperError
from studio.model.names import name_fault
from studio.model.property import Property, walk
from studio.model.request import ListRequest
from studio.model.tokens import is_secret
from studio.model.wrapper import Wrapper

_CONNECTION_HEADERS = ("host", "content-length", "transfer-encoding", "connection", "upgrade", "accept-encoding")
_SCRAPY_ENDING = re.compile(r"::(?:text|attr\([\w:-]+\))$")


def validate(wrapper: Wrapper) -> None:
    """Raise a WrapperError that names the first faulty property."""
    if wrapper.request and (fault := next(_request_faults(wrapper.request), None)):
        raise WrapperError(f"request: {fault}")
    names = [bucket.file_name for bucket in wrapper.buckets]
    for bucket in wrapper.buckets:
        if names.count(bucket.file_name) > 1:
            raise WrapperError(f"two buckets are called {bucket.file_name!r}")
        seen: set[str] = set()
        for trail, prop in walk([bucket]):
            fault = name_fault(prop.name) or next(_faults(prop), None)
            if prop.file_name in seen:
                fault = f"another property of this bucket is also called {prop.file_name!r}"
            if fault:
                raise WrapperError(f"property {'/'.join(trail)!r}: {fault}")
            if prop is not bucket:
                seen.add(prop.file_name)


def _request_faults(request: ListRequest) -> Iterator[str]:
    fields = [token.field for token in (*request.tokens, *(request.paging.cursors if request.paging else ()))]
    fields += [keyword.field or "" for keyword in request.keywords]
    filled = [field.removeprefix("header/") for field in fields if field.startswith("header/")]
    for name in (*filled, *(header.name for header in request.headers)):
        if name.strip().lower() in _CONNECTION_HEADERS:
            yield f"the header {name!r} is set by the run itself"
    for header in request.headers:
        if header.name.lower() == "cookie" or is_secret(header.name, header.value):
            yield f"the header {header.name!r} holds a credential; give it as a token with a 'secret'"


def _faults(prop: Property) -> Iterator[str]:
    if prop.css and prop.xpath:
        yield "has both css and xpath; keep one"
    if prop.css and prop.css.startswith(("/", "./")):
        yield f"its css {prop.css!r} is invalid CSS; an XPath goes in 'xpath'"
    if prop.css and _SCRAPY_ENDING.search(prop.css):
        yield f"its css {prop.css!r} is invalid CSS; text needs no ::text, and an attribute's name goes in 'attribute'"
    if prop.attribute and prop.attribute != prop.attribute.strip():
        yield f"its attribute {prop.attribute!r} has white space around it, so it would never be found"
    if prop.twin and not prop.embedded:
        yield "has a twin, but does not name the embedded data that holds it"
    if prop.block == "xpath" and not prop.block_xpath:
        yield "its block is 'xpath', but it has no block_xpath"
    if isinstance(prop.column, int) and prop.column < 1:
        yield "columns are counted from 1"
    if prop.run and prop.run.size is not None and prop.run.size < 1:
        yield "a run holds at least 1 element"
    if prop.children and prop.follow:
        yield "a container has no link to follow; put 'follow' on the property that holds the link"
    if (prop.next or prop.paging) and (prop.children or prop.click):
        yield "only a link with an address has 'next' or 'paging'; put it on the property that has 'follow'"
    if prop.next and prop.next.wrapper:
        yield "its next page is read by its own 'follow', so 'next' takes no wrapper"
    if prop.case == "list" and not (prop.expression or prop.grammar):
        yield "repeats, but has no rule that finds its records"
    for step in prop.steps:
        if step.do in ("cut", "replace", "split") and not step.pattern:
            yield f"its {step.do} step has no pattern"
        if step.do in ("scale", "number", "date") and not step.text:
            yield f"its {step.do} step has no text"
    if prop.response:
        yield from _faults(prop.response)
    for layout in prop.otherwise:
        yield from _layout_faults(prop, layout)


def _layout_faults(prop: Property, layout: Property) -> Iterator[str]:
    if bool(layout.children) != bool(prop.children):
        yield "it and its other layouts must all be containers, or none"
    own = {child.name: child for child in prop.children}
    for child in layout.children:
        if child.name not in own:
            yield f"another layout has a property {child.name!r} that it lacks itself"
        else:
            yield from _layout_faults(own[child.name], child)
    yield from _faults(layout)
