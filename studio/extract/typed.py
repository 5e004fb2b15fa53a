"""A column of texts to the values of its type."""

import re
from collections.abc import Sequence
from typing import Any

from studio.extract.data_values import exact_number
from studio.extract.status.result import DRIFTING, FormatEvidence, Problem
from studio.extract.undecided import undecided
from studio.lazy import lazy_regex
from studio.model import Property
from studio.page import Number, Page
from studio.values import NUMBER, Formats, TypedColumn, counts_back, is_placeholder
from studio.values.formats import Decision

_IN_BRACKETS = lazy_regex(rf"\( ?({NUMBER}) ?%?\)")


class Typist:
    """Types the columns of one page. With `defer`, each text that reads two ways becomes an `Undecided`.

    That holds even where the page shows the format, since a run knows a row again by its values, and the same row may
    come among other rows.
    """

    def __init__(self, page: Page, defer: bool = False) -> None:
        self._page, self._defer = page, defer
        self.formats = Formats()
        self.problems: list[Problem] = []
        self._undecided: dict[TypedColumn, None] = {}
        self._drifting: dict[TypedColumn, str] = {}

    def values(self, prop: Property, texts: list[str | None], owners: Sequence[int]) -> list[Any]:
        """One value for each text. One that is not of the type is None, and a problem of its record in `owners`.

        A placeholder such as "-" is None too, and no problem.
        """
        if prop.value_type == "text":
            return texts
        if prop.value_type in ("link", "image"):
            return self._page.absolute_all(texts)
        if self._page.has_read_data and Number in map(type, texts):
            return self._data_numbers(prop, texts, owners)
        if prop.type in ("integer", "number") and ")" in "".join(filter(None, texts)):
            texts = _with_losses_signed(texts)
        values, doubts = self._read(prop, [text for text in dict.fromkeys(texts) if text and not is_placeholder(text)])
        for at, text in enumerate(texts if doubts else ()):
            if text in doubts:
                is_guess = values[text] is not None
                cause = doubts.pop(text) if is_guess else doubts[text]
                self.problems.append(Problem(self._page.name, owners[at] + 1, prop.name, cause, is_guess))
        return list(map(values.get, texts))

    def _data_numbers(self, prop: Property, texts: list[str | None], owners: Sequence[int]) -> list[Any]:
        """The values of a column in which some texts are numbers of JSON. Its strings are read as on any page."""
        strings = [None if isinstance(text, Number) else text for text in texts]
        values = self.values(prop, strings, owners) if any(strings) else list[Any](strings)
        for at, text in enumerate(texts):
            if isinstance(text, Number):
                values[at] = exact_number(text, whole=prop.type == "integer")
                if values[at] is None:
                    cause = f"{text[:60]} cannot be read as {prop.type} without loss; choose another type"
                    self.problems.append(Problem(self._page.name, owners[at] + 1, prop.name, cause, False))
        return values

    def evidence(self) -> tuple[FormatEvidence, ...]:
        """The formats that the page has proven, and the columns in which it has left an `Undecided`."""
        return (*self.formats.proven.items(), *self._undecided.items(), *self._drifting.items())

    def _read(self, prop: Property, texts: list[str]) -> tuple[dict[Any, Any], dict[Any, str]]:
        """Each text's value, and what must be told of some."""
        column = TypedColumn(prop.name, prop.type, prop.language or self._page.language)
        fixed = prop.date_order if prop.type == "date" else prop.decimal
        form = fixed or column.proven_format(texts)
        if form and not fixed:
            self.formats.add(column, form)
        if self._defer and prop.type == "date" and counts_back("\n".join(texts)):
            self._drifting[column] = DRIFTING
        read = column.reader(form, self._page.fetched_at)
        values = dict(zip(texts, map(read, texts), strict=True))
        is_settled = fixed or (form and not self._defer)
        ambiguous = () if is_settled else column.ambiguous(texts)
        decisions = {text: self._ambiguous(column, text) for text in ambiguous}
        for text in [text for text, value in values.items() if value is None and text not in decisions]:
            # Where the column's texts disagree evenly, each has the format that it shows itself.
            value = None if form else column.read(text, column.proven_format([text]), self._page.fetched_at)
            decisions[text] = Decision(value, column.why_unread(text) if value is None else "")
        values.update((text, decision.value) for text, decision in decisions.items())
        return values, {text: decision.doubt for text, decision in decisions.items() if decision.doubt}

    def _ambiguous(self, column: TypedColumn, text: str) -> Decision:
        if self._defer:
            self._undecided[column] = None
            return Decision(undecided(text, column))
        return self.formats.decide(column, text)


def _with_losses_signed(texts: list[str | None]) -> list[str | None]:
    """The texts with a minus for brackets, as in accounts: "1,500", "(1,200)". Where all have them, they are counts."""
    if all(_IN_BRACKETS.fullmatch(text) for text in texts if text and re.search(r"\d", text)):
        return texts
    return [f"-{found[1]}" if text and (found := _IN_BRACKETS.fullmatch(text)) else text for text in texts]
