"""FreeFormat: properties that are found by the id or class of their node."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from turbohtml.query import escape_identifier

from studio.errors import StudioError
from studio.features import stable_classes
from studio.learn.ranking.elements import rule_for
from studio.learn.selectors.marks import class_test
from studio.model import Mark, Property, Rule, unique_name
from studio.page import UNSEEN, Element, Node

MIRRORED = 300  # Properties in one recognised bucket; nobody could edit more.
_DEPTH = 12  # Marked nodes below this many containers become part of a leaf.
_LIST = 3  # So many like leaves side by side are a list; fewer are told apart by their place.


def mark_of(element: Element, scope: Node, repeats: bool = False) -> Mark | None:
    """Return the element's id and class. With both, the id is in use, unless the element repeats."""
    name, classes = element.attr("id") or None, stable_classes(element) or (element.attr("class") or "").split()
    if not (name or classes):
        return None
    peers = _peers(element)
    # A record is known by a class that its like share; a value by the one that is rarest around it.
    chosen = min(
        classes,
        key=lambda one: (-sum(peer.has_class(one) for peer in peers), len(_with_class(scope, one))),
        default=None,
    )
    by_class = chosen and (not name or repeats or peers)
    return Mark(id=name, class_name=chosen, use="class" if by_class else "id")


def seen_mark(prop: Property, element: Element) -> Mark | None:
    """Return the marks of a learnt property's element. The one that its rule ends in, if any, is in use."""
    name, classes = element.attr("id") or None, (element.attr("class") or "").split()
    used = next((one for one in classes if (prop.css or "").endswith(f".{escape_identifier(one)}")), None)
    by_id = name and (prop.css or "").endswith(f"#{escape_identifier(name)}")
    mark = Mark(id=name, class_name=used or next(iter(stable_classes(element) or classes), None))
    return replace(mark, use="id" if by_id else "class" if used else None) if name or classes else None


def rule_of(mark: Mark, element: Element | None = None, scope: Node | None = None, many: bool = False) -> Rule:
    """Return the rule for a mark. If an earlier node in the scope has the same class, it also says which is meant."""
    if mark.use == "id":
        return Rule(css=f"#{escape_identifier(mark.id or '')}")
    name = mark.class_name or ""
    alike = _with_class(scope, name) if scope and element else []
    if element not in alike or (set(alike) <= {element, *_peers(element)} if many else alike[0] == element):
        return Rule(css=f".{escape_identifier(name)}")
    if many and element.parent == scope:
        return Rule(css=f"> {escape_identifier(element.tag)}.{escape_identifier(name)}")
    if many:
        return Rule(css=f"{escape_identifier(element.tag)}.{escape_identifier(name)}")
    return Rule(xpath=f"(.//*[{class_test(name)}])[{alike.index(element) + 1}]")


def with_mark(prop: Property, mark: Mark, element: Element | None = None, scope: Node | None = None) -> Property:
    """Return the property, found by this mark. A leaf that reads nothing yet reads the node's text."""
    rule = rule_of(mark, element, scope, prop.many)
    block = prop.block or (None if prop.children or prop.attribute else "text")
    return replace(prop, mark=mark, css=rule.css, xpath=rule.xpath, block=block, column=None, run=None, otherwise=())


def recognize(root: Element, taken: Iterable[str] = ()) -> Property:
    """Return a bucket that mirrors the marked nodes below `root`. It repeats if `root` has its like beside it."""
    document = [root, *root.ancestors][-1]
    mark = mark_of(root, document)
    many = bool(mark and mark.use == "class" and _peers(root))
    children = tuple(_Mirror().below(root, many, 0))
    if not children:
        raise StudioError("no node below this one has an id or a class")
    bucket = Property(name=unique_name(_name_in_use(mark) if mark else root.tag, taken), many=many, children=children)
    if mark:
        return with_mark(bucket, mark, root, document)
    rule = rule_for(root)
    return replace(bucket, css=rule.css, xpath=rule.xpath)


class _Mirror:
    """Makes a property of each marked node, with names that are unique in the bucket."""

    def __init__(self) -> None:
        self.names: list[str] = []

    def below(self, scope: Element, repeats: bool, depth: int) -> Iterator[Property]:
        covered: set[Element] = set()
        for element in _marked_below(scope) if depth < _DEPTH else ():
            mark = None if element in covered else mark_of(element, scope, repeats)
            if mark is None:
                continue
            if len(self.names) == MIRRORED:
                raise StudioError(
                    f"more than {MIRRORED} nodes below this one have an id or a class; choose a smaller part"
                )
            self.names.append(name := unique_name(_name_in_use(mark), self.names))
            peers = [peer for peer in _peers(element) if mark.use == "class" and peer.has_class(mark.class_name or "")]
            many = len(peers) >= (1 if next(_marked_below(element), None) else _LIST - 1)
            covered.update(peers if many else ())
            children = tuple(self.below(element, repeats or many, depth + 1))
            prop = Property(name=name, many=many, children=children, block="image" if element.tag == "img" else None)
            yield with_mark(prop, mark, element, scope)


def _name_in_use(mark: Mark) -> str:
    return (mark.id if mark.use == "id" else mark.class_name) or ""


def _with_class(scope: Node, name: str) -> list[Element]:
    return scope.select(f".{escape_identifier(name)}")


def _marked_below(scope: Element) -> Iterator[Element]:
    """Yield the outermost marked nodes, in order."""
    pending = list(scope)[::-1]
    while pending:
        node = pending.pop()
        if isinstance(node, Element) and node.tag not in UNSEEN:
            if node.attr("id") or (node.attr("class") or "").strip():
                yield node
            else:
                pending += list(node)[::-1]


def _peers(element: Element) -> list[Element]:
    """Return its siblings with the same tag and classes. One of the two may have more, as in `book sale`."""
    own = set((element.attr("class") or "").split())
    siblings = [
        one for one in element.parent or () if isinstance(one, Element) and one.tag == element.tag and one != element
    ]
    kinds = [set((one.attr("class") or "").split()) for one in siblings]
    counts = Counter(name for kind in kinds for name in kind)
    striped = any(counts[name] >= _LIST for name in own) and next(_marked_below(element), None) is not None
    return [
        one for one, kind in zip(siblings, kinds, strict=True) if kind & own and (striped or kind <= own or own <= kind)
    ]
