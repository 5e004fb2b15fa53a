"""Proposes ways from a record's values to what a column shows. The caller tries each on all rows.

{"cents": 1250}          $12.50         scale, and for a text also number
{"id": 7, "slug": "a"}   /item/a-7      template
{"at": 1700000000}       Nov 14, 2023   date
{"sold": true}           Sold out       replace
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import product
from math import log10
from typing import NamedTuple
from urllib.parse import unquote

from studio.model import Property, Step
from studio.scripted.rules.paths import css_of, has_markup
from studio.values import NUMERIC_TYPES, read_number

_NUMBER = re.compile(r"-?\d{1,30}(?:\.\d+)?")
_TIMESTAMP = re.compile(r"\d{9,10}(?:\.\d+)?|(?P<milliseconds>\d{12,13})")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d.*)?")
_SHOWN_NUMBER = re.compile(r"-?(?P<before>\D*)(?P<figure>\d(?:[\d.,' \u00a0\u202f]*\d)?)(?P<after>\D*)")
_TYPED_DATES = ("yyyy-MM-dd", "yyyy-MM-dd'T'HH:mm", "yyyy-MM-dd'T'HH:mm:ss")
_DAYS = ("yyyy-MM-dd", "M/d/y", "MM/dd/y", "d/M/y", "dd/MM/y", "d.M.y", "dd.MM.y", "MMM d, y", "MMMM d, y", "d MMM y")
_TIMES = ("", " HH:mm", " HH:mm:ss", ", HH:mm", ", h:mm a", ", h:mm:ss a")
_JOINING = (", ", " ", "; ", " / ", " · ", " | ", ",")
_TEMPLATE_EXAMPLES = 5
_SHARE_IN_TEXT = 0.8  # Of the rows, in which a value must be part of the text shown.


class Sample(NamedTuple):
    shown: str | None
    values: dict[str, str]  # Of its record, by path.


def conversions(prop: Property, samples: Sequence[Sample]) -> list[Property]:
    """Candidates for the property's `response`."""
    found = list(_templates(prop, [sample for sample in samples if sample.shown]))
    for path in dict.fromkeys(path for sample in samples for path in sample.values):
        examples = [(one.values[path], one.shown) for one in samples if one.values.get(path) and one.shown]
        if not examples:
            continue
        found += _in_markup(prop, path, examples[0][0])
        plain = Property(xpath=path, many=prop.is_list)
        if prop.value_type in NUMERIC_TYPES:
            plain = replace(plain, decimal="." if _NUMBER.fullmatch(examples[0][0]) else prop.decimal)
        elif prop.value_type == "date":
            plain = replace(plain, date_order=prop.date_order, language=prop.language)
        ways = [(), *_numbers(prop, examples), *_dates(prop, examples[0]), *_labels(path, samples)]
        found.append(replace(plain, steps=prop.steps, many=prop.many))
        found += [replace(plain, steps=steps) for steps in ways]
        if "item" in path.split("/") and not prop.is_list:
            found += [replace(plain, steps=(Step(do="join", text=mark),)) for mark in _JOINING]
    return list(dict.fromkeys(found))


def _in_markup(prop: Property, path: str, value: str) -> Iterator[Property]:
    """Rules into a string of HTML, as when a grid's cell is `"<a href='/item/7'>Lamp</a>"`."""
    if not has_markup(value):
        return
    own = Property(html=css_of(path), attribute=prop.attribute, steps=prop.steps, many=prop.many)
    yield replace(own, css=f"[{prop.attribute}]" if prop.attribute else "body")
    if prop.css:
        yield replace(own, css=prop.css.replace(">", " ").split()[-1] if "(" not in prop.css else prop.css)


def _numbers(prop: Property, examples: list[tuple[str, str]]) -> Iterator[tuple[Step, ...]]:
    """Steps that scale the number by a power of ten, and round or spell it as the page does."""
    numbers = [(held, shown) for held, shown in examples if _NUMBER.fullmatch(held)]
    held, shown = max(numbers, key=lambda pair: abs(float(pair[0])), default=("0", ""))
    parts = _SHOWN_NUMBER.fullmatch(shown)
    if not (parts and float(held)) or prop.value_type not in (*NUMERIC_TYPES, "text"):
        return
    for point in (".", ","):
        number = read_number(parts["figure"], point)
        if not number:
            continue
        power = round(log10(abs(number / float(held))))
        scale = (Step(do="scale", text=f"{Decimal(10) ** power:f}"),) if power else ()
        whole, _, fraction = parts["figure"].partition(point)
        if prop.value_type == "text":
            group = re.search(r"\D", whole)
            digits = (f"#{group[0]}##0" if group else "0") + (point + "0" * len(fraction) if fraction else "")
            yield (*scale, Step(do="number", text=parts["before"] + digits + parts["after"]))
        else:
            yield scale
            yield (*scale, Step(do="number", text=f"{0:.{len(fraction)}f}"))


def _dates(prop: Property, example: tuple[str, str]) -> Iterator[tuple[Step, ...]]:
    """Steps that write a timestamp or an ISO time as the page does, in UTC or in this computer's zone."""
    from babel.dates import LOCALTZ

    held, shown = example
    timestamp = _TIMESTAMP.fullmatch(held)
    if not (timestamp or _ISO_DATE.fullmatch(held)) or not re.search(r"\d", shown):
        return
    scale = (Step(do="scale", text="0.001"),) if timestamp and timestamp["milliseconds"] else ()
    formats = {"date": _TYPED_DATES, "text": [day + time for day, time in product(_DAYS, _TIMES)]}
    for zone, date_format in product((None, getattr(LOCALTZ, "key", None)), formats.get(prop.value_type, ())):
        yield (*scale, Step(do="date", text=date_format, zone=zone))


def _labels(path: str, samples: Sequence[Sample]) -> Iterator[tuple[Step, ...]]:
    """Steps that give the page's words for true and false, once both have been seen."""
    labels = {(sample.values.get(path), sample.shown) for sample in samples}
    if len(labels) == 2 and {held for held, _ in labels} == {"true", "false"}:
        yield tuple(
            Step(do="replace", pattern=f"^{held}$", text=shown or "") for held, shown in sorted(labels, key=str)
        )


def _templates(prop: Property, samples: Sequence[Sample]) -> Iterator[Property]:
    """Texts in which the record's values stand for their spellings in one row's text."""
    if prop.is_list or prop.value_type in NUMERIC_TYPES:
        return
    paths = dict.fromkeys(path for sample in samples for path in sample.values)
    parts = [path for path in paths if sum(_is_part(path, one) for one in samples) >= _SHARE_IN_TEXT * len(samples)]
    varying = [path for path in parts if len({sample.values.get(path) for sample in samples}) > 1]
    for sample, chosen in product(samples[-_TEMPLATE_EXAMPLES:], (varying, parts)):
        if template := _template(sample, chosen):
            yield Property(template=template)


def _is_part(path: str, sample: Sample) -> bool:
    value, shown = sample.values.get(path), sample.shown or ""
    return bool(value and (value in shown or value in unquote(shown)))


def _template(sample: Sample, paths: list[str]) -> str | None:
    shown = unquote(sample.shown or "")
    by_value = {sample.values[path]: path for path in reversed(paths) if sample.values.get(path)}
    if not by_value or "{" in shown or "}" in shown:
        return None
    values = "|".join(map(re.escape, sorted(by_value, key=len, reverse=True)))
    template = re.sub(rf"(?<!\d)(?:{values})(?!\d)", lambda value: f"{{{by_value[value[0]]}}}", shown)
    return template if template != shown else None
