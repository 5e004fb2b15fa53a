"""Deleting a container alone, so that its children move up and still find their nodes."""

import re
from collections.abc import Callable
from dataclasses import replace

from studio.errors import WrapperError
from studio.model.edits.tree import get, splice
from studio.model.names import unique_name
from studio.model.property import Property, Trail
from studio.model.rule import Rule
from studio.model.wrapper import Wrapper

Translator = Callable[[str], str]  # CSS to XPath.
_FUNCTION = re.compile(r"\(*(?!text|node)[\w-]+\(")


def lift_children(wrapper: Wrapper, trail: Trail, translate: Translator) -> Wrapper:
    """Children of a repeating container repeat in its place; children of a bucket become buckets."""
    container = get(wrapper, trail)
    if container.follow:
        raise WrapperError(f"what is below {container.name!r} is read on another page, so it cannot move up")
    taken = [bucket.name for bucket in wrapper.buckets if bucket is not container] if len(trail) == 1 else []
    lifted = []
    for child in container.children:
        taken.append(unique_name(child.name, taken))
        lifted.append(replace(_through(container, child, translate), name=taken[-1]))
    return splice(wrapper, trail, lambda _: tuple(lifted))


def _through(container: Property, child: Property, translate: Translator) -> Property:
    if not container.expression and not container.column:
        return child
    if container.run or container.grammar or (child.column and container.expression):
        raise WrapperError(f"{child.name!r} can only be found from {container.name!r}, so it cannot move up")
    if not (child.expression or child.children or child.attribute or child.block or child.json):
        return child
    rule = _chained(container, child, translate)
    return replace(
        child,
        css=rule.css,
        xpath=rule.xpath,
        column=container.column,
        many=child.many or container.many,
        mark=None,
        otherwise=tuple(_through(container, layout, translate) for layout in child.otherwise),
    )


def _chained(outer: Rule, inner: Rule, translate: Translator) -> Rule:
    if not (outer.expression and inner.expression):
        return outer if outer.expression else inner
    if outer.css and inner.css and not any(sign in outer.css + inner.css for sign in (",", ":scope")):
        return Rule(css=f"{outer.css} {inner.css}")
    above, below = (rule.xpath or translate(rule.expression) for rule in (outer, inner))
    if "|" in below or _FUNCTION.match(below):
        raise WrapperError(f"the rule {inner.expression!r} cannot be joined to its container's; simplify it first")
    if below.startswith("/"):
        return Rule(xpath=below)
    opening = "(" * (len(below) - len(below.lstrip("(")))
    return Rule(xpath=f"{opening}({above})/{below.lstrip('(')}")
