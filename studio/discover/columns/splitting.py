"""Several values in one text, and the fixed words around them: "size 3 kB - 4 May 2020"."""

import html
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from studio.model import Step

# A comma also stands in names and sentences, so it separates only next to a figure, and never inside a date.
_SEPARATOR = re.compile(
    r"(?<!\S)(?:--?|[–—/~])(?!\S)|[|·•;()\[\]]|(?<=\d),(?=\s(?!\d{4}\b|\d\d?:))|\b[^\W\d]+(?:-[^\W\d]+)?[:：](?![/\d])"
)
_WORDS = re.compile(r"\s*(?:[^\W\d]+|\d+(?:[.,:/-]\d+)*|\S)")
_LABEL = re.compile(r"[\W\d]{0,3}[^\W\d][^:：\d]{0,30}[:：](?![/])\s*")
_AGREED = 0.9  # The share of the texts that must have a separator or a fixed word.
_LONGEST = 400  # Characters; longer texts are prose.


@dataclass(frozen=True)
class Part:
    """What lies after the separators `passed` and before `end`, less a `prefix` and a `suffix` where they are there."""

    passed: tuple[str, ...] = ()
    end: str | None = None
    prefix: str = ""
    suffix: str = ""
    spanned: tuple[str, ...] = ()  # Separators inside it, after two parts were merged.
    label: str = ""

    @property
    def step(self) -> Step:
        return Step(do="cut", pattern="^" + self.expression())

    def expression(self, unit: str = ".", stop: str = "$", group: str = "", html_text: bool = False) -> str:
        """A text that lacks a separator stays whole in the part before it, so nothing is lost.

        `unit` matches one character of the text, and `stop` its end.
        """

        def literal(text: str) -> str:
            return _literal(html.escape(text, quote=False) if html_text else text)

        before = "".join(f"(?>{unit}*?{literal(separator)})" for separator in self.passed)
        prefix, suffix = (f"(?:{literal(fixed)})?" if fixed else "" for fixed in (self.prefix, self.suffix))
        inside = "".join(f"(?:{unit}*?{literal(separator)})?" for separator in self.spanned)
        end = f"(?:{literal(self.end)}|{stop})" if self.end else stop
        return rf"{before}\s*{prefix}({group}{inside}{unit}*?){suffix}\s*{end}"

    def narrowed(self, inner: "Part") -> "Part":
        """A part of this part."""
        prefix = inner.prefix or ("" if inner.passed else self.prefix)
        suffix = inner.suffix or ("" if inner.end else self.suffix)
        return replace(
            inner, passed=self.passed + inner.passed, end=inner.end or self.end, prefix=prefix, suffix=suffix
        )

    def through(self, later: "Part") -> "Part":
        return replace(
            self, end=later.end, suffix=later.suffix, spanned=later.passed[len(self.passed) :] + later.spanned
        )


def _literal(text: str) -> str:
    """A word matches only as a whole, and a space beside a separator also matches the text's edge."""
    core = re.sub(r"[.^$*+?{}\[\]\\|()]", r"\\\g<0>", text.strip()) or " "
    before = r"(?<!\S)" if text[0] == " " and text.strip() else r"(?<![^\W\d])" if _is_letter(text[0]) else ""
    after = r"(?!\S)" if text[-1] == " " and text.strip() else r"(?![^\W\d])" if _is_letter(text[-1]) else ""
    return before + core + after


def _is_letter(character: str) -> bool:
    return character.isalpha() and character.isascii()


def proposed_separators(texts: Sequence[str], only_labels: bool = False) -> tuple[str, ...]:
    """The marks and labels that nearly all the texts have, equally often and in one order."""
    if len(texts) < 3 or max(map(len, texts)) > _LONGEST:
        return ()
    found = [[_spelt(mark) for mark in _SEPARATOR.findall(text)] for text in texts]
    if only_labels:
        found = [[mark for mark in marks if len(mark) > 1 and mark[-1] in ":："] for marks in found]
    steady = {mark for mark in set().union(*found) if _is_steady([marks.count(mark) for marks in found])}
    [(usual, count)] = Counter(tuple(mark for mark in marks if mark in steady) for marks in found).most_common(1)
    if count < 0.8 * len(texts) or (only_labels and len(usual) < 2):
        return ()
    return tuple(_whole_label(mark, usual[:at].count(mark), texts) for at, mark in enumerate(usual))


def _whole_label(mark: str, earlier: int, texts: Sequence[str]) -> str:
    """With the words that always come before its last one, from a capital on: "Our Price:"."""
    if not _label(mark):
        return mark
    befores = (pieces[earlier].split()[-3:] for text in texts if len(pieces := text.split(mark)) > earlier + 1)
    words = _agreed([[*before[::-1], ""] for before in befores])
    words = list(takewhile(lambda word: word[0].isalpha() and not word.endswith((":", ",", ";")), words))
    while words and not words[-1][0].isupper():
        words.pop()
    return " ".join([*words[::-1], mark])


def chosen_separators(texts: Sequence[str], allowed: Sequence[str]) -> tuple[str, ...]:
    """The user's, in the order in which most texts have them."""
    ordered = sorted(allowed, key=len, reverse=True)
    any_of = re.compile("|".join(f"({_literal(separator)})" for separator in ordered) or "(?!)")
    found = [tuple(ordered[(at.lastindex or 1) - 1] for at in any_of.finditer(text)) for text in texts]
    [(usual, _)] = Counter(filter(None, found)).most_common(1) or [((), 0)]
    return usual[:20] if 2 * sum(map(bool, found)) >= len(texts) else ()


def _spelt(mark: str) -> str:
    return f" {mark} " if mark[0] in "-–—/~" else ", " if mark == "," else mark


def _is_steady(counts: list[int]) -> bool:
    [(usual, times)] = Counter(counts).most_common(1)
    return usual > 0 and times >= 0.8 * len(counts) and sum(map(bool, counts)) >= _AGREED * len(counts)


def parts_at(separators: Sequence[str]) -> list[Part]:
    ends = (*separators, None)
    return [
        Part(tuple(separators[:at]), end, label=_label(separators[at - 1]) if at else "") for at, end in enumerate(ends)
    ]


def _label(separator: str) -> str:
    return separator.strip(":： ") if any(map(str.isalpha, separator)) and separator.rstrip()[-1] in ":：" else ""


def without_label(part: Part, texts: Sequence[str]) -> Part:
    """Less the "Price:" that the texts start with."""
    labels = Counter(found[0].strip() if (found := _LABEL.match(text)) else "" for text in texts)
    [(label, count)] = labels.most_common(1)
    if not label or count < max(2, 0.6 * len(texts)):
        return part
    return replace(part, prefix=label, label=part.label or label)


def without_fixed_words(part: Part, texts: Sequence[str]) -> Part:
    """Less what all the texts start and end with. Around words, only punctuation or a lead such as "by" goes."""
    rows = [_WORDS.findall(text) for text in texts]
    if (
        len(rows) < 3
        or max(map(len, texts)) > _LONGEST
        or any(text.startswith(("http", "www.", "/")) for text in texts)
    ):
        return part
    start = _agreed(rows)
    end = _agreed([row[len(start) :][::-1] for row in rows])[::-1]
    cores = ["".join(row[len(start) : len(row) - len(end)]).strip() for row in rows]
    prefix, suffix = "".join(start).strip(), "".join(end).strip()
    if not all(core[:1].isdigit() and " " not in core for core in cores if core):
        is_lead = prefix[-1:] in ":：" or (len(start) <= 2 and len(rows) > 2 and prefix.lower().endswith(_LEADS))
        prefix = prefix if is_lead or not any(map(str.isalnum, prefix)) else ""
        suffix = suffix if not any(map(str.isalnum, suffix)) and suffix not in (".", "...", "…") else ""
    if any(sign in prefix + suffix for sign in "$€£¥₹") or (prefix[-1:] == "-" and texts[0][len(prefix) :][:1] != " "):
        return part
    words = [" ".join(re.findall(r"[^\W\d_]{3,}", fixed)) for fixed in (prefix, suffix)]
    return replace(part, prefix=prefix, suffix=suffix, label=part.label or words[0] or words[1])


_LEADS = ("by", "of", "in", "from", "at", "on", "von", "de", "par", "por")


def _agreed(rows: list[list[str]]) -> list[str]:
    """The words that nearly all the rows start with. A figure is data even where it does not vary."""
    agreed: list[str] = []
    while True:
        at = len(agreed)
        [(word, count)] = Counter(row[at].strip() if len(row) > at + 1 else "" for row in rows).most_common(1)
        if not word or word[0].isdigit() or count < _AGREED * len(rows):
            return agreed
        agreed.append(next(row[at] for row in rows if len(row) > at and row[at].strip() == word))
