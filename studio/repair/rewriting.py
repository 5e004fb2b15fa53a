"""New rules for what has been located. A property keeps all else, and its old rule too where that still serves."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from studio.extract import clean
from studio.features import spread, squeezed
from studio.fields import Target
from studio.learn import LocatedRecord, bucket_for, container_for, leaf_for, with_signs
from studio.model import Property
from studio.page import Page
from studio.repair.candidates.columns import Candidate
from studio.repair.embedded import columns_in_data
from studio.repair.located import Located, is_sought, members
from studio.repair.proposal import SHOWN_VALUES, Option, rule_text
from studio.repair.scoring.ranking import SURE, Answer

_NOWHERE = Property()
_CONTAINER = ("css", "xpath", "column", "run", "holder", "grammar", "mark", "otherwise", "embedded", "twin", "html")
_LEAF = (*_CONTAINER, "attribute", "json", "join", "block_xpath")
_LEAST_RIGHT = 0.5  # A rule must give more than this share of the values that were found.
_IN_DATA = 0.6  # The confidence in a column of embedded data, which is known only by its key or its kind.
_OPTIONS = 3  # Other candidates that are offered for a doubtful property.
_LEAST_OPTION = -7.0  # The logarithm of the odds of the unlikeliest.
_OPTION_EXAMPLES = 8  # Records from which an option's rule is learnt.
_TRIES = 4  # Places of the same values from which a rule is attempted.


class Rewriter:
    """Gives located properties their rules. `confidence` gathers those that got or kept one, by name.

    `options` gathers the other candidates of those that are doubtful or were not found.
    """

    def __init__(self) -> None:
        self.confidence: dict[str, float] = {}
        self.options: dict[str, list[Option]] = {}

    def bucket(self, old: Property, page: Located) -> Property:
        [new] = self._children([old], page, None)
        if new == old or old.case != "record":
            return new
        return with_signs(new, _examples([new], page))

    def with_embedded(self, old: Property, new: Property, page: Page) -> Property:
        """The new bucket with rules into the page's embedded data for the values that it has lost."""
        columns = columns_in_data(new, self.confidence, page)
        self.confidence |= dict.fromkeys(columns, _IN_DATA)
        children = (
            replace(_moved(was, columns[was.name], _LEAF), steps=columns[was.name].steps)
            if was.name in columns
            else now
            for was, now in zip(old.children, new.children, strict=True)
        )
        return replace(new, children=tuple(children))

    def _children(self, props: Sequence[Property], found: Located, learnt: Property | None) -> tuple[Property, ...]:
        """The properties with their new rules.

        `learnt` has the rules that were learnt for a list as a whole; a page's values are learnt one by one.
        """
        own = {child.name: child for child in learnt.children} if learnt else {}
        children = []
        for prop in props:
            if prop.case == "list":
                children.append(self._list(prop, found, own.get(prop.name)))
            elif prop.case == "record":
                children.append(self._group(prop, found, learnt))
            else:
                children.append(self._value(prop, found, own.get(prop.name)) if is_sought(prop) else prop)
        return tuple(children)

    def _group(self, prop: Property, found: Located, learnt: Property | None) -> Property:
        """The record with its children's new rules. Its own rule only narrows the search, and goes if it fails."""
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
        if found.is_old and all(one.is_kept for one in found.answers()):
            return replace(prop, children=self._children(prop.children, found, None))
        if parent.record_set.is_page:
            learnt = _learnt_list(prop, found)
        if not learnt:
            del self.confidence[prop.name]
            return prop
        new = prop if found.is_old and not prop.grammar else _moved(prop, learnt, _CONTAINER)
        new = replace(new, children=self._children(prop.children, found, learnt))
        return replace(new, signs=learnt.signs) if prop.signs is not None else new

    def _value(self, prop: Property, found: Located, learnt: Property | None) -> Property:
        answer = found.leaves.get(prop.name)
        rule, share = _best_rule(prop, answer, found, learnt) if answer else (prop, 0.0)
        if answer and share > _LEAST_RIGHT:
            self.confidence[prop.name] = found.certainty * answer.confidence * share
        else:
            rule = _lost(prop, found)
        if self.confidence.get(prop.name, 0) < SURE and found.leaves:
            self.options[prop.name] = list(islice(_options(prop, found), _OPTIONS))
        return rule


def _options(prop: Property, found: Located) -> Iterator[Option]:
    """Yield the property's other answers for which there is a rule."""
    for answer in found.rivals.get(prop.name, ()):
        if answer.odds < _LEAST_OPTION:
            continue
        candidate, rule = _model_of(answer), prop
        if not answer.is_kept:
            examples = [
                LocatedRecord(found.record_set.page, record, {prop.name: _example_value(prop, candidate, at)})
                for at, record in spread(list(enumerate(found.record_set.records)), _OPTION_EXAMPLES)
                if len(record) == 1
            ]
            if not (examples and (leaf := leaf_for(_NOWHERE, examples, prop.name))):
                continue
            rule = _grafted(prop, leaf, candidate)
        if _share_right(rule, answer, found) > _LEAST_RIGHT:
            values = [text for texts in found.read(Target(rule).searching).values() for text in texts]
            yield Option(rule_text(rule), tuple(values[:SHOWN_VALUES]), round(answer.confidence, 3), rule)


def _best_rule(prop: Property, answer: Answer, found: Located, learnt: Property | None) -> tuple[Property, float]:
    """The first rule that gives the most of the answer's values, and the share of them that it gives."""
    best, best_share = prop, 0.0
    for rule in _rules(prop, answer, found, learnt):
        if (share := _share_right(rule, answer, found)) > best_share:
            best, best_share = rule, share
        if share == 1:
            break
    return best, best_share


def _rules(prop: Property, answer: Answer, found: Located, learnt: Property | None) -> Iterator[Property]:
    """The rules to try: the old one, the one learnt with its list, then one for each place of the values."""
    yield prop
    if learnt:
        yield _grafted(prop, learnt, _model_of(answer))
    if not found.record_set.is_page:
        return
    for candidate in _by_promise(answer)[:_TRIES]:
        example = LocatedRecord(
            found.record_set.page, found.record_set.records[0], {prop.name: _example_value(prop, candidate, 0)}
        )
        if leaf := leaf_for(_NOWHERE, [example], prop.name):
            yield _grafted(prop, leaf, candidate)


def _by_promise(answer: Answer) -> list[Candidate]:
    """The answer's candidates with the old rule's last, since that knows its texts but not their exact places."""
    return sorted(answer.candidates, key=lambda candidate: candidate.origin == "rule")


def _model_of(answer: Answer) -> Candidate:
    return _by_promise(answer)[0]


def _grafted(old: Property, leaf: Property, candidate: Candidate) -> Property:
    """The old property with the learnt rule. Its clean-up stays where that is needed or harmless."""
    steps = Target(old).steps
    harmless = candidate.origin == "steps" or all(clean(list(t), steps) == list(t) for t in candidate.texts.values())
    kept = tuple(step for step in old.steps if harmless or step not in steps)
    block = old.block if old.block in ("all", "image") else leaf.block
    return replace(_moved(old, leaf, _LEAF), steps=leaf.steps + kept, block=block, lines=old.lines or leaf.lines)


def _moved(old: Property, new: Property, fields: Sequence[str]) -> Property:
    """The old property with these fields of the new one."""
    return replace(old, **{name: getattr(new, name) for name in fields})


def _share_right(rule: Property, answer: Answer, found: Located) -> float:
    searching = replace(Target(rule).searching, block=None) if rule.block == "all" else Target(rule).searching
    values = found.read(searching)
    given = {(at, tuple(map(squeezed, texts))) for at, texts in values.items()}
    chosen = set(answer.candidates[0].values)
    return len(given & chosen) / len(given | chosen)


def _lost(prop: Property, found: Located) -> Property:
    """The property that was not found: without a rule that gives something else, or a key that drops every record."""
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
                own[prop.name] = _example_value(prop, _model_of(answer), at)
    return [
        LocatedRecord(found.record_set.page, nodes, own)
        for nodes, own in zip(found.record_set.records, values, strict=True)
    ]


def _example_value(prop: Property, candidate: Candidate, at: int) -> Any:
    places = list(candidate.places.get(at, ()))
    if places and places[0].json and prop.many:
        places = [replace(places[0], item=text) for text in candidate.texts[at]]
    if not places:
        return None
    return places if prop.many else places[0]
