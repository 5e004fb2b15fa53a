"""For each column on screen, the rule that gives exactly its values from the records of a response."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rapidfuzz.fuzz import partial_ratio

from studio.extract import Evaluator
from studio.model import Property, Step, in_response, is_only_in_response, unique_name, walk
from studio.page import Element, Page, xpath_finder
from studio.scripted.errors import NeedsBrowser
from studio.scripted.rules.conversions import Sample, conversions
from studio.scripted.rules.paths import lists_in, values_in
from studio.scripted.rules.rows import Row
from studio.values import infer_type

_SAMPLES = 60  # Rows from which conversions are proposed.
_FIRST_CHECK = 4  # Rows that a candidate must give before it is tried on all.


class Pair(NamedTuple):
    """A row on screen, and its record in the data."""

    row: Row
    record: Element


def with_columns(container: Property, pairs: Sequence[Pair], page: Page) -> Property:
    """The container with a `response` for each child. Raises NeedsBrowser for one that the data does not give."""
    values = [values_in(pair.record) for pair in pairs[:_SAMPLES]]
    return replace(container, children=tuple(_column(child, pairs, values, page) for child in container.children))


def unshown_columns(bucket: Property, pairs: Sequence[Pair]) -> Iterator[tuple[Property, str]]:
    """A column for each field that the records have and the bucket does not read as it is, with an example."""
    records = [values_in(pair.record) for pair in pairs[:_SAMPLES]]
    taken = [prop.name for _, prop in walk([bucket])]
    read = {child.response.xpath for child in bucket.children if child.response}
    for path in dict.fromkeys(path for record in records for path in record):
        texts = [record[path] for record in records if record.get(path)]
        if texts and path not in read and "item[" not in path:
            steps = [step.removeprefix("field[@key=") for step in path.split("/")]
            name = unique_name("_".join(step.strip("'\"]") for step in steps if step != "item"), taken)
            taken.append(name)
            response = Property(xpath=path, many="item" in steps)
            yield Property(name=name, type=infer_type(texts, None, name), response=response), texts[0]


def _column(prop: Property, pairs: Sequence[Pair], values: list[dict[str, str]], page: Page) -> Property:
    if is_only_in_response(prop):
        return prop
    if prop.children:
        return _nested(prop, pairs, page)
    samples = [Sample(_first(pair.row.texts[prop.name]), held) for pair, held in zip(pairs, values, strict=False)]
    filled = [pair for pair in pairs if _first(pair.row.texts[prop.name])]
    if not filled:
        raise NeedsBrowser(f"no row on screen has a value for {prop.name!r}")
    for response in sorted(conversions(prop, samples), key=lambda one: _rank(one, prop)):
        for candidate in _with_defaults(replace(prop, response=response), samples):
            if _gives(candidate, filled[:_FIRST_CHECK], page) and _gives(candidate, pairs, page):
                return candidate
    raise NeedsBrowser(f"the column {prop.name!r} is not in the data as the page shows it")


def _nested(prop: Property, pairs: Sequence[Pair], page: Page) -> Property:
    """A record inside the row reads the row's own record. A list inside it needs a list in the data."""
    inner = [(pair.row.texts[prop.name], pair.row.values[prop.name], pair.record) for pair in pairs]
    if not prop.many:
        own = [Pair(Row(texts, values), record) for texts, values, record in inner if texts]
        return with_columns(replace(prop, response=Property()), own, page)
    for path in dict.fromkeys(path for pair in pairs[:_SAMPLES] for path in lists_in(pair.record)):
        groups = [(texts, values, xpath_finder(path).every(record)) for texts, values, record in inner]
        if all(len(texts) == len(records) for texts, _, records in groups):
            triples = (triple for group in groups for triple in zip(*group, strict=True))
            own = [Pair(Row(texts, values), record) for texts, values, record in triples if isinstance(record, Element)]
            return with_columns(replace(prop, response=Property(xpath=path, many=True)), own, page)
    raise NeedsBrowser(f"the list {prop.name!r} is not in the data as the page shows it")


def _gives(prop: Property, pairs: Sequence[Pair], page: Page) -> bool:
    found = Evaluator(page).column(in_response(prop), [pair.record for pair in pairs])
    return found == [pair.row.values[prop.name] for pair in pairs]


def _rank(response: Property, prop: Property) -> tuple[int, float]:
    """The plainest rule comes first, and among equals the one whose key is most like the column's name."""
    work = len(response.steps) + 2 * bool(response.template)
    return work, -partial_ratio(prop.name.lower(), (response.xpath or "").lower())


def _with_defaults(prop: Property, samples: Sequence[Sample]) -> Iterator[Property]:
    """The property, and then it with the one text that the page shows where the data has none, such as a dash."""
    yield prop
    if prop.response and prop.response.xpath:
        stand_ins = {sample.shown for sample in samples if not sample.values.get(prop.response.xpath)}
        if len(stand_ins) == 1 and (text := stand_ins.pop()) and any(one.shown != text for one in samples):
            steps = (*prop.response.steps, Step(do="default", text=text))
            yield replace(prop, response=replace(prop.response, steps=steps))


def _first(texts: str | list[str] | None) -> str | None:
    return next(iter(texts), None) if isinstance(texts, list) else texts
