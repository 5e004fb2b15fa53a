"""The cut steps that XSLT 1.0 can say."""

import re
from typing import NamedTuple

from studio.exchange.xslt.patterns import CLASS, FIXED, beyond, members, unescaped
from studio.exchange.xslt.reading import trimmed
from studio.exchange.xslt.sheet import Code, Sheet, call, value, variable, when
from studio.model import Step
from studio.page import xpath_literal

_BETWEEN = re.compile(
    rf"(?P<any>\(\?s\))?(?P<start>\^)?(?P<before>{FIXED}*)(?P<gap>\\s\*)?"
    rf"\(\.(?P<least>[*+])(?P<lazy>\?)?\)(?:\\s\*)?(?P<after>{FIXED}*)(?P<end>\$)?"
)
_STRETCH = re.compile(rf"({CLASS})\+|\(({CLASS})\+\)")
# A fixed text, which may have to stand apart from letters, or from all but white space.
_MARK = rf"(\(\?<!\\S\)|\(\?<!\[\^\\W\\d\]\))?({FIXED}+)(\(\?!\\S\)|\(\?!\[\^\\W\\d\]\))?"
_SKIPPED = re.compile(rf"\(\?>\.\*\?(?P<mark>{_MARK})\)")
# The cuts that discovery writes: skip past some marks, then take the text up to another, less a label and a unit.
_PIECE = re.compile(
    rf"\^(?P<skipped>(?:\(\?>\.\*\?{_MARK}\))*)\\s\*(?:\(\?:(?P<label>{_MARK})\)\?)?\(\.\*\?\)"
    rf"(?:\(\?:(?P<unit>{_MARK})\)\?)?\\s\*(?:\$|\(\?:(?P<end>{_MARK})\|\$\))"
)


class Mark(NamedTuple):
    """`before` and `after` are expressions for the characters that may stand there; empty where any may."""

    before: str
    text: str
    after: str

    @classmethod
    def of(cls, source: str | None) -> "Mark":
        found = re.fullmatch(_MARK, source or "")
        before, text, after = found.groups("") if found else ("", "", "")
        sides = ["$white" if "S" in side else side and "$non-letters" for side in (before, after)]
        return cls(sides[0], unescaped(text), sides[1])

    def place(self, text: str, start: str) -> Code:
        """Where it first stands from `start` on; just past the text's end where it does not."""
        sides = {name: side for name, side in (("before", self.before), ("after", self.after)) if side}
        return [call("place-of-mark", text=text, mark=xpath_literal(self.text), start=start, **sides)]

    def length_at(self, text: str, at: str) -> str:
        """Its length if it stands there, else 0."""
        tests = [f"substring({text}, {at}, {len(self.text)}) = {xpath_literal(self.text)}"]
        for side, offset in ((self.before, -1), (self.after, len(self.text))):
            tests += [f"contains({side}, substring({text}, {at} + {offset}, 1))"] if side else []
        return f"{len(self.text)} * ({' and '.join(tests)})" if self.text else "0"


def cut(sheet: Sheet, step: Step, text: str, one_line: bool) -> Code:
    if stretch := _STRETCH.fullmatch(step.pattern):
        return [call("stretch", text=text, of=xpath_literal(members(step, stretch[1] or stretch[2])))]
    if one_line and (piece := _PIECE.fullmatch(step.pattern)):
        return _piece(sheet, step, text, piece)
    parts = _BETWEEN.fullmatch(step.pattern)
    if not parts or not (one_line or parts["any"]) or (parts["lazy"] and not (parts["after"] or parts["end"])):
        raise beyond(step)
    before, after = unescaped(parts["before"]), unescaped(parts["after"])
    if parts["gap"] and after[:1].isspace():
        raise beyond(step)
    rest = f"substring-after({text}, {xpath_literal(before)})"
    if parts["gap"]:
        first = f"substring(translate({rest}, $white, ''), 1, 1)"
        rest = f"concat({first}, substring-after({rest}, {first}))"
    code = sheet.held(rest, lambda held: _up_to(held, after, parts), "rest")
    return [when(f"{'starts-with' if parts['start'] else 'contains'}({text}, {xpath_literal(before)})", code)]


def _up_to(text: str, after: str, parts: re.Match[str]) -> Code:
    mark, least = xpath_literal(after), int(parts["least"] == "+")
    if not after:
        return [value(text)]
    if parts["end"]:
        length = f"string-length({text}) - {len(after)}"
        return [when(f"substring({text}, {length} + 1) = {mark}", [value(f"substring({text}, 1, {length})")])]
    if not parts["lazy"]:
        return [when(f"contains({text}, {mark})", [call("before-last", text=text, mark=mark)])]
    rest = f"substring({text}, {least + 1})"
    found = f"concat(substring({text}, 1, {least}), substring-before({rest}, {mark}))"
    return [when(f"contains({rest}, {mark})", [value(found)])]


def _piece(sheet: Sheet, step: Step, text: str, parts: re.Match[str]) -> Code:
    label, unit, end = (Mark.of(parts[name]) for name in ("label", "unit", "end"))
    if any(mark.text != mark.text.strip() for mark in (label, unit, end)) or (end.text and end.text[0] in unit.text):
        raise beyond(step)
    code: Code = []

    def held(content: str | Code) -> str:
        code.append(variable(name := sheet.name("part"), content))
        return f"${name}"

    at = "1"
    for skipped in (Mark.of(found["mark"]) for found in _SKIPPED.finditer(parts["skipped"])):
        at = f"{held(skipped.place(text, at))} + {len(skipped.text)}"
    rest = held(f"substring({text}, {at})")
    at = held(f"{at} + string-length(substring-before({rest}, substring(translate({rest}, $white, ''), 1, 1)))")
    at = held(f"{at} + {label.length_at(text, at)}") if label.text else at
    length = f", {held(end.place(text, at))} - {at}" if end.text else ""
    body = held(trimmed(f"substring({text}, {at}{length})"))
    kept = f"string-length({body}) - {len(unit.text)}"
    unit_at = f"{at} + string-length(substring-before(substring({text}, {at}), {body})) + {kept}"
    dropped = f"({kept} >= 0) * {unit.length_at(text, held(unit_at))}" if unit.text else "0"
    return [*code, value(f"substring({body}, 1, string-length({body}) - {dropped})")]
