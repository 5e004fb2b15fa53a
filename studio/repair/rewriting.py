"""New rules for what has been located. A property keeps all else, and its old rule too where that still serves."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from studio.extract.cleaning import clean
from studio.features import squeezed
from studio.fields import Target
from studio.learn import LocatedRecord, bucket_for, container_for, leaf_for, with_signs
from studio.model import Property
from studio.repair.candidates.columns import Candidate
from studio.repair.located import Located, is_sought, members
from studio.repair.scoring.ranking import Answer

_NOWHERE = Property()
_CONTAINER = ("css", "xpath", "column", "run", "holder", "grammar", "mark", "otherwise")
_LEAF = (*_CONTAINER, "attribute", "json", "join", "block_xpath")
_TRIES = 4  # Places of the same values from which a rule is attempted.


class Rewriter:
    """`confidence` gathers the properties that were given a rule, or kept theirs, by name."""

    def __init__(self) -> None:
        self.confidence: dict[str, float] = {}

    def bucket(self, old: Property, page: Located) -> Property:
        [new] = self._children([old], page, None)
        if new == old or old.many or not old.children:
            return new
        return with_signs(new, _examples([new], page))

    def _children(self, props: Sequence[Property], found: Located, learnt: Property | None) -> tuple[Property, ...]:
        """`learnt` has the rules that were learnt for a list as a whole; a page's values are learnt one by one."""
        own = {child.name: child for child in learnt.children} if learnt else {}
        children = []
        for prop in props:
            if prop.children and prop.many:
                children.append(self._list(prop, found, own.get(prop.name)))
            elif prop.children:
                children.append(self._group(prop, found, learnt))
            else:
                children.append(self._leaf(prop, found, own.get(prop.name)) if is_sought(prop) else prop)
        return tuple(children)

    def _group(self, prop: Property, found: Located, learnt: Property | None) -> Property:
        """A container that does not repeat only narrows the search, so one that fails is simply opened up."""
        contexts = found.evaluator.locator.first(prop, found.contexts)
        if any(contexts):
            narrowed = replace(found, contexts=[None if isinstance(one, str) else one for one in contexts])
            if self._children(prop.children, narrowed, learnt) == prop.children:
                return prop
        return replace(_moved(prop, _NOWHERE, _CONTAINER), children=self._children(prop.children, found, learnt))

    def _list(self, prop: Property, parent: Located, learnt: Property | None) -> Property:
        found = parent.lists.get(prop.name)
        if not found:
            return prop
        self.confidence[prop.name] = found.confidence
        if found.is_old and all(_is_kept(one) for one in found.answers()):
            return replace(prop, children=self._children(prop.children, found, None))
        if parent.record_set.is_page:
            learnt = _learnt_list(prop, found)
        if not learnt:
            del self.confidence[prop.name]
            return prop
        new = prop if found.is_old and not prop.grammar else _moved(prop, learnt, _CONTAINER)
        new = replace(new, children=self._children(prop.children, found, learnt))
        return replace(new, signs=learnt.signs) if prop.signs is not None else new

    def _leaf(self, prop: Property, found: Located, learnt: Property | None) -> Property:
        answer = found.leaves.get(prop.name)
        if answer:
            tried = ((_share_right(rule, answer, found), rule) for rule in _rules(prop, answer, found, learnt))
            best = 0.0, prop
            for share, rule in tried:
                best = max(best, (share, rule), key=lambda pair: pair[0])
                if share == 1:
                    break
            if best[0] > 0.5:
                self.confidence[prop.name] = found.certainty * answer.confidence * best[0]
                return best[1]
        return _lost(prop, found)


def _is_kept(answer: Answer) -> bool:
    return any(candidate.origin == "rule" for candidate in answer.candidates)


def _rules(prop: Property, answer: Answer, found: Located, learnt: Property | None) -> Iterator[Property]:
    yield prop
    if learnt:
        yield _grafted(prop, learnt, _model_of(answer))
    for candidate in _by_promise(answer)[:_TRIES] if found.record_set.is_page else ():
        example = LocatedRecord(
            found.record_set.page, found.record_set.records[0], {prop.name: _value(prop, candidate, 0)}
        )
        if leaf := leaf_for(_NOWHERE, [example], prop.name):
            yield _grafted(prop, leaf, candidate)


def _by_promise(answer: Answer) -> list[Candidate]:
    """The old rule's column knows its texts, but not their exact places."""
    return sorted(answer.candidates, key=lambda candidate: candidate.origin == "rule")


def _model_of(answer: Answer) -> Candidate:
    return _by_promise(answer)[0]


def _grafted(old: Property, leaf: Property, candidate: Candidate) -> Property:
    """The old clean-up stays where it is needed or harmless."""
    steps = Target(old).steps
    harmless = candidate.origin == "steps" or all(clean(list(t), steps) == list(t) for t in candidate.texts.values())
    kept = tuple(step for step in old.steps if harmless or step not in steps)
    block = old.block if old.block in ("all", "image") else leaf.block
    return replace(_moved(old, leaf, _LEAF), steps=leaf.steps + kept, block=block, lines=old.lines or leaf.lines)


def _moved(old: Property, new: Property, fields: Sequence[str]) -> Property:
    return replace(old, **{name: getattr(new, name) for name in fields})


def _share_right(rule: Property, answer: Answer, found: Located) -> float:
    searching = replace(Target(rule).searching, block=None) if rule.block == "all" else Target(rule).searching
    values = found.read(searching)
    given = {(at, tuple(map(squeezed, texts))) for at, texts in values.items()}
    target = set(answer.candidates[0].values)
    return len(given & target) / len(given | target)


def _lost(prop: Property, found: Located) -> Property:
    """A rule that now gives something else is taken away, and a key no longer drops every record."""
    if found.read(Target(prop).searching):
        prop = replace(_moved(prop, _NOWHERE, _LEAF), block=None)
    return replace(prop, key=False) if found.leaves or found.lists else prop


def _learnt_list(prop: Property, found: Located) -> Property:
    learnt, [records] = bucket_for(_examples(prop.children, found)), found.groups
    if len(records) > len(found.record_set.records):
        return _moved(learnt, container_for(found.record_set.page, records), _CONTAINER)
    return learnt


def _examples(props: Sequence[Property], found: Located) -> list[LocatedRecord]:
    values: list[dict[str, Any]] = [{} for _ in found.record_set.records]
    for prop in members(props):
        if inner := found.lists.get(prop.name):
            known = {example.nodes: example for example in _examples(prop.children, inner)}
            for own, group in zip(values, inner.groups, strict=True):
                own[prop.name] = [known[record] for record in group if record in known] or None
        elif answer := found.leaves.get(prop.name):
            for at, own in enumerate(values):
                own[prop.name] = _value(prop, _model_of(answer), at)
    return [
        LocatedRecord(found.record_set.page, nodes, own)
        for nodes, own in zip(found.record_set.records, values, strict=True)
    ]


def _value(prop: Property, candidate: Candidate, at: int) -> Any:
    places = list(candidate.places.get(at, ()))
    if places and places[0].json and prop.many:
        places = [replace(places[0], item=text) for text in candidate.texts[at]]
    return None if not places else places if prop.many else places[0]
