"""Clean-up steps in XSLT 1.0, which has no regular expressions: only patterns of fixed text or one class."""

import re
import sys
from collections.abc import Callable, Sequence
from functools import cache

from studio.exchange.omissions import Unsayable, refuse_unknown
from studio.exchange.xslt.reading import present, trimmed
from studio.exchange.xslt.sheet import Code, Sheet, Use, call, value, when
from studio.model import Step
from studio.page import xpath_literal
from studio.values import pattern

Source = Callable[[Use], Code]  # Makes the code that hands each text on.
_FIXED = r"(?:[^\\.^$*+?{}\[\]|()]|\\[^A-Za-z0-9])"
_CLASS = r"(?:\\d|\[[^\]\[^][^\]\[]*\])"
_BETWEEN = re.compile(
    rf"(?P<any>\(\?s\))?(?P<start>\^)?(?P<before>{_FIXED}*)(?P<gap>\\s\*)?"
    rf"\(\.(?P<least>[*+])(?P<lazy>\?)?\)(?:\\s\*)?(?P<after>{_FIXED}*)(?P<end>\$)?"
)
_STRETCH = re.compile(rf"({_CLASS})\+|\(({_CLASS})\+\)")
_SEPARATOR = re.compile(rf"(?:\\s\*)?(?:({_FIXED}+)|({_CLASS}))(?:\\s\*)?")
_LARGEST_CLASS = 1000  # Its characters are spelt out in the stylesheet.


def cleaned(sheet: Sheet, source: Source, steps: Sequence[Step], use: Use, one_line: bool) -> Code:
    """`one_line`: no text of the source holds a new line, which a pattern's dot would stop at."""
    if not steps:
        return source(use)
    *earlier, step = steps
    refuse_unknown(step, {"do", "pattern", "text"})
    fixed = use(xpath_literal(step.text.strip())) if step.do in ("constant", "default") and step.text.strip() else []
    if step.do == "constant":
        return fixed

    def before(then: Use) -> Code:
        return cleaned(sheet, source, earlier, then, one_line)

    def kept(text: str) -> Code:
        return present(sheet, trimmed(text), use)

    if step.do == "default":  # A blank text, which only HTML can give, counts as there and is then dropped.
        found = before(lambda text: [value("1")])
        return sheet.held(found, lambda any_text: [when(f"not(string({any_text}))", fixed, before(kept))], "found")
    if step.do == "cut":
        unbroken = one_line and not any("\n" in one.text for one in earlier)
        return before(lambda text: sheet.held(_cut(sheet, step, text, unbroken), kept))
    if step.do == "replace":
        return before(lambda text: _replaced(sheet, step, text, kept))
    return before(lambda text: _split(sheet, step, text, kept))


def _cut(sheet: Sheet, step: Step, text: str, one_line: bool) -> Code:
    if stretch := _STRETCH.fullmatch(step.pattern):
        return [call("stretch", text=text, of=xpath_literal(_members(step, stretch[1] or stretch[2])))]
    parts = _BETWEEN.fullmatch(step.pattern)
    if not parts or not (one_line or parts["any"]) or (parts["lazy"] and not (parts["after"] or parts["end"])):
        raise _beyond(step)
    before, after = _unescaped(parts["before"]), _unescaped(parts["after"])
    if parts["gap"] and after[:1].isspace():
        raise _beyond(step)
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


def _replaced(sheet: Sheet, step: Step, text: str, use: Use) -> Code:
    if step.pattern.startswith(r"\s*") or step.pattern.endswith(r"\s*"):
        raise _beyond(step)
    joined = _split(sheet, step, text, lambda part: [value(f"concat({xpath_literal(step.text)}, {part})")])
    return sheet.held(joined, lambda whole: use(f"substring({whole}, {len(step.text) + 1})"))


def _split(sheet: Sheet, step: Step, text: str, use: Use) -> Code:
    found = _SEPARATOR.fullmatch(r"[\n]" if step.pattern == r"\n" else step.pattern)
    if not found:
        raise _beyond(step)
    marks = _unescaped(found[1]) if found[1] else _members(step, found[2])
    if r"\s*" in step.pattern and (marks != marks.strip() or (found[2] and any(map(str.isspace, marks)))):
        raise _beyond(step)
    if found[1]:
        return sheet.split(text, marks, use)
    return sheet.split(
        f"translate({text}, {xpath_literal(marks)}, {xpath_literal(marks[0] * len(marks))})", marks[0], use
    )


def _members(step: Step, character_class: str) -> str:
    found = "".join(match[0] for match in pattern(f"{character_class}+").matches(_characters()))
    if not 0 < len(found) <= _LARGEST_CLASS:
        raise _beyond(step)
    return found


@cache
def _characters() -> str:
    """All that XML can hold."""
    ranges = (b"\t\n\r", range(0x20, 0xD800), range(0xE000, 0xFFFE), range(0x10000, sys.maxunicode + 1))
    return "".join("".join(map(chr, codes)) for codes in ranges)


def _unescaped(fixed: str) -> str:
    return re.sub(r"\\(.)", r"\1", fixed, flags=re.DOTALL)


def _beyond(step: Step) -> Unsayable:
    return Unsayable(f'has the {step.do} pattern "{step.pattern}", and XSLT 1.0 has no regular expressions')
