"""One part of each text of a column, bounded by separators and fixed words."""

import html
from dataclasses import dataclass, replace

from studio.cutting.patterns import escaped
from studio.model import Step


@dataclass(frozen=True)
class Part:
    """What lies after the separators `passed` and before `end`, less a `prefix` and a `suffix` where they are there.

    The 3 in "PDF | size 3 kB | 4 May" is `Part(passed=("|",), end="|", prefix="size", suffix="kB")`.
    """

    passed: tuple[str, ...] = ()
    end: str | None = None
    prefix: str = ""
    suffix: str = ""
    spanned: tuple[str, ...] = ()  # Separators inside it, after two parts were merged.
    form: str = ""  # A pattern for the part itself, by which it is found wherever it stands.
    label: str = ""  # What the text calls it.

    @property
    def step(self) -> Step:
        return Step(do="cut", pattern="^" + self.expression())

    def expression(self, unit: str = ".", stop: str = "$", group: str = "", html_text: bool = False) -> str:
        """Return the part's pattern. A text that lacks a separator stays whole in the part before it.

        `unit` matches one character of the text, and `stop` its end. `group` opens the group, as `?P<name>` does.
        """

        def literal(text: str) -> str:
            return whole_literal(html.escape(text, quote=False) if html_text else text)

        before = "".join(f"(?>{unit}*?{literal(separator)})" for separator in self.passed)
        if self.form:
            return f"{before}{unit}*?({group}{self.form})"
        prefix, suffix = (f"(?:{literal(fixed)})?" if fixed else "" for fixed in (self.prefix, self.suffix))
        inside = "".join(f"(?:{unit}*?{literal(separator)})?" for separator in self.spanned)
        end = f"(?:{literal(self.end)}|{stop})" if self.end else stop
        return rf"{before}\s*{prefix}({group}{inside}{unit}*?){suffix}\s*{end}"

    def narrowed(self, inner: "Part") -> "Part":
        """Return the part `inner` of this part."""
        prefix = inner.prefix or ("" if inner.passed else self.prefix)
        suffix = inner.suffix or ("" if inner.end else self.suffix)
        passed = self.passed + inner.passed
        return replace(inner, passed=passed, end=inner.end or self.end, prefix=prefix, suffix=suffix)

    def through(self, later: "Part") -> "Part":
        """Return the part from the start of this one to the end of a later one."""
        spanned = later.passed[len(self.passed) :] + later.spanned
        return replace(self, end=later.end, suffix=later.suffix, spanned=spanned)


def whole_literal(text: str) -> str:
    """Return a pattern for the text in which a word matches only whole, and an outer space also the text's edge."""
    if not text.strip():
        return " "
    before = r"(?<!\S)" if text[0] == " " else r"(?<![^\W\d])" if _is_letter(text[0]) else ""
    after = r"(?!\S)" if text[-1] == " " else r"(?![^\W\d])" if _is_letter(text[-1]) else ""
    return before + escaped(text.strip()) + after


def _is_letter(character: str) -> bool:
    return character.isalpha() and character.isascii()
