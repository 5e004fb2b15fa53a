"""Clean-up steps in XSLT 1.0, which has no regular expressions: only patterns of fixed text or one class."""

import re
from collections.abc import Callable, Sequence

from studio.exchange.omissions import Unsayable, refuse_unknown
from studio.exchange.xslt.cuts import cut
from studio.exchange.xslt.patterns import CLASS, FIXED, beyond, members, unescaped
from studio.exchange.xslt.reading import present, trimmed
from studio.exchange.xslt.sheet import Code, Sheet, Use, value, when
from studio.model import Step
from studio.page import xpath_literal

Source = Callable[[Use], Code]  # Makes the code that hands each text on.
_SEPARATOR = re.compile(rf"(?:\\s\*)?(?:({FIXED}+)|({CLASS}))(?:\\s\*)?")


def cleaned(sheet: Sheet, source: Source, steps: Sequence[Step], use: Use, one_line: bool) -> Code:
    """`one_line`: no text of the source holds a new line, which a pattern's dot would stop at."""
    if not steps:
        return source(use)
    *earlier, step = steps
    if step.do in ("join", "scale", "number", "date"):
        raise Unsayable(f"has a {step.do} step")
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
        return before(lambda text: sheet.held(cut(sheet, step, text, unbroken), kept))
    if step.do == "replace":
        return before(lambda text: _replaced(sheet, step, text, kept))
    return before(lambda text: _split(sheet, step, text, kept))


def _replaced(sheet: Sheet, step: Step, text: str, use: Use) -> Code:
    if step.pattern.startswith(r"\s*") or step.pattern.endswith(r"\s*"):
        raise beyond(step)
    joined = _split(sheet, step, text, lambda part: [value(f"concat({xpath_literal(step.text)}, {part})")])
    return sheet.held(joined, lambda whole: use(f"substring({whole}, {len(step.text) + 1})"))


def _split(sheet: Sheet, step: Step, text: str, use: Use) -> Code:
    found = _SEPARATOR.fullmatch(r"[\n]" if step.pattern == r"\n" else step.pattern)
    if not found:
        raise beyond(step)
    marks = unescaped(found[1]) if found[1] else members(step, found[2])
    if r"\s*" in step.pattern and (marks != marks.strip() or (found[2] and any(map(str.isspace, marks)))):
        raise beyond(step)
    if found[1]:
        return sheet.split(text, marks, use)
    return sheet.split(
        f"translate({text}, {xpath_literal(marks)}, {xpath_literal(marks[0] * len(marks))})", marks[0], use
    )
