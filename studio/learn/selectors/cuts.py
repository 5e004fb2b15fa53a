"""Patterns that cut a value out of a longer text, by what stands around it and by its own form."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from studio.features import LIKELY, SURE, UNLIKELY, mentions_name
from studio.learn.locations import squashed
from studio.model import Step

_NUMBER = r"\d+(?:[.,]\d+| \d{3}\b)*"
_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d]+|\s+|.", re.DOTALL)
_CURRENCY = "$€£¥₹"
_JOINERS = frozenset({"by", "in", "at", "on", "from", "for", "of", "to", "von", "par", "por", "di", "door", "de"})
_SHORT = 24  # Longer parts make patterns that are slow to compile.
_CONTEXT = 4  # Tokens on each side that a pattern may name.


class Cut(NamedTuple):
    cost: float
    pattern: str
    doubt: float = 0.0


def spans_of(text: str, part: str) -> list[tuple[int, int]]:
    """Where the part is, white space aside; whole words first."""
    letters = squashed(part)
    if part in text:
        found = list(islice(_occurrences(text, part), 20))
    elif len(letters) <= _SHORT:
        loose = r"[\s\u200b\ufeff\xad]*".join(map(re.escape, letters))
        found = [match.span() for match in islice(re.finditer(loose, text), 20)]
    else:
        kept = [match.start() for match in re.finditer(r"[^\s\u200b\ufeff\xad]", text)]
        at = squashed(text).find(letters)
        found = [(kept[at], kept[at + len(letters) - 1] + 1)] if at >= 0 else []
    return sorted(found, key=lambda span: not is_bounded(text, *span))


def _occurrences(text: str, part: str) -> Iterator[tuple[int, int]]:
    at = -1
    while (at := text.find(part, at + 1)) >= 0:
        yield at, at + len(part)


def is_bounded(text: str, start: int, end: int) -> bool:
    """Whether the span splits no word or number."""
    return not (_joins(text, start) or _joins(text, end))


def _joins(text: str, at: int) -> bool:
    pair = text[max(at - 1, 0) : at + 1]
    if len(pair) < 2:
        return False
    in_number = re.search(r"\d[.,]\d", text[max(at - 2, 0) : at + 2]) is not None
    return pair.isdigit() or in_number or (pair.isalpha() and max(pair) < "\u0e00")  # Later scripts write no spaces.


def cuts(text: str, part: str, name: str, nth: int = 0) -> list[Cut]:
    """Patterns that may give the part; the caller tries them."""
    found: set[Cut] = set()
    for start, end in spans_of(text, part)[nth : nth + 2]:
        before, value, after = text[:start], text[start:end], text[end:]
        lefts, rights = list(_sides(before, name, left=True)), list(_sides(after, name, left=False))
        for body in _forms(value):
            found.update(
                _join(left, body, right) for left in (Cut(0.65, ""), *lefts) for right in (Cut(0.45, ""), *rights)
            )
        if (
            re.fullmatch(_NUMBER, value)
            and not re.search(r"\d", before + after)
            and len(before + after) <= 8
            and not re.search(r"[:(]", before)
        ):
            found.add(Cut(0.1, rf"((?:(?<!\w)-)?{_NUMBER})"))
        found.update(_free(before, value, after, lefts, rights))
    return sorted(found, key=lambda cut: (cut.cost + cut.doubt, cut.pattern))


def _join(left: Cut, body: Cut, right: Cut) -> Cut:
    sign = "-?" if left.pattern and body.pattern == _NUMBER else ""
    pattern = f"{left.pattern}({sign}{body.pattern}){right.pattern}"
    return Cut(left.cost + body.cost + right.cost, pattern, left.doubt + body.doubt + right.doubt)


def _forms(value: str) -> Iterator[Cut]:
    """For a value with a form of its own: a number, an amount, a date, a code."""
    if re.fullmatch(_NUMBER, value):
        yield Cut(0.0, _NUMBER)
        yield Cut(0.3, r"\d+")
    elif re.search(r"\d", value) and len(tokens := _TOKEN.findall(value)) <= 12:
        if re.fullmatch(rf"[-−]?[{_CURRENCY}]{_NUMBER}", value):
            yield Cut(0.0, rf"(?:(?<![\w)])[-−])?[{_CURRENCY}]-?{_NUMBER}")
        worded = sum(token.isalpha() for token in tokens)
        yield Cut(
            0.1 + 0.5 * worded + 0.5 * (worded > 1),
            "".join(r"[^\W\d]+" if one.isalpha() else _general(one) for one in tokens),
        )
        if worded == 1 and tokens[-1].isalpha():
            yield Cut(0.3, "".join(map(_general, tokens[:-1])) + _stem(tokens[-1]) + r"\w*", 0.2)
    if re.fullmatch(r"[\w.+-]+@[\w.-]+\w", value):
        yield Cut(0.0, r"[\w.+-]+@[\w.-]+\w")
    elif re.fullmatch(r"[\w-]+", value) and re.search(r"\d", value):
        yield Cut(0.6, r"[\w-]+")
    elif re.fullmatch(r"[A-Z]{2,4}", value):
        yield Cut(0.2, r"\b[A-Z]{2,4}\b")
        yield Cut(1.4, r"\S+")
    elif not re.search(r"\s", value):
        yield Cut(1.4, r"\S+")


def _free(before: str, value: str, after: str, lefts: list[Cut], rights: list[Cut]) -> Iterator[Cut]:
    """For any text, which only its surroundings bound. A value is still there when what follows it is not."""
    body = r"[\s\S]+" if "\n" in value else ".+"
    bar = next((sign for sign in "|·•;" if sign in before and sign not in value), None)
    ends = [Cut(0.0, f"([^{bar}\\n]+)" if bar else f"({body})")] if not after or after.startswith("\n") else []
    for right in rights if after else ():
        ends.append(Cut(right.cost + right.doubt, f"({body}?)(?:{right.pattern}|$)"))
        ends.append(right._replace(cost=right.cost + 0.3, pattern=f"({body}){right.pattern}"))
    for left in lefts:
        flags = "(?m)" if "\n" in before + after and "\n" not in value else ""
        yield from (
            Cut(0.3 + left.cost + end.cost, flags + left.pattern + end.pattern, left.doubt + end.doubt) for end in ends
        )
    separator = "\n" if before.endswith("\n") else before.rstrip()[-1:]
    if separator and not separator.isalnum() and separator not in value:
        mark, count = _escaped(separator), before.count(separator)
        if count > 1:
            yield from (
                Cut(1.2 + end.cost, rf"^(?:[^{mark}]*{mark}){{{count}}}\s*{end.pattern}", end.doubt) for end in ends
            )
        if separator not in after:
            yield from (Cut(1.1 + end.cost, rf"^[\s\S]*{mark}\s*{end.pattern}", end.doubt) for end in ends)


def _sides(text: str, name: str, left: bool) -> Iterator[Cut]:
    """Ever more of what stands on one side. Signs and numbers make a pattern safer; a word may be this record's own."""
    if not text:
        yield Cut(0.2 if left else 0.35, "^" if left else "$")
        return
    tokens = _TOKEN.findall(text[-60:])[::-1] if left else _TOKEN.findall(text[:60])
    pieces: list[str] = []
    solid, worded, doubt, bias = 0, 0, 0.0, 0.0
    for at, token in enumerate(tokens):
        if token == "\n":
            yield Cut(0.3 + bias, "".join([*pieces, r"\n"][:: -1 if left else 1]), doubt)
            return
        if token.isalpha():
            doubt += (own := _word_doubt(token, tokens[:at] if left else [], name, left))
            bias += 0.3 if worded or (solid and not left) else -0.3 * (own == SURE and left)
            worded += 1
        signed = not left and at and tokens[at - 1].isspace() and (token[0].isdigit() or token in _CURRENCY)
        pieces.append(_stem(token) if token.isalpha() and not left else "[-−+]?" * bool(signed) + _general(token))
        if not token.isspace():
            solid += 1
            edge = [r"\b"] if left and token.isalpha() and token.isascii() else []
            cost = (
                0.3
                + bias
                + 0.1 * abs(solid - 2)
                + 0.1 * (solid > 2)
                + 0.3 * (solid > 1 and tokens[0] in "\"'" and not left)
            )
            yield Cut(max(cost, 0.0), "".join([*pieces, *edge][:: -1 if left else 1]), doubt)
        if solid == _CONTEXT:
            return


def _word_doubt(word: str, towards_colon: Sequence[str], name: str, left: bool) -> float:
    if mentions_name(word, name) or word.lower() in _JOINERS or {":", "：", "="} & set(towards_colon):
        return SURE
    return LIKELY / 4 if word.islower() and not left else LIKELY if left else UNLIKELY / 2


def _general(token: str) -> str:
    if token.isspace():
        return r"\s+" if token != "\n" else r"\n"
    if token[0].isdigit():
        return r"\d[\d.,]*(?<=\d)"
    return f"[{_CURRENCY}]" if token in _CURRENCY else _escaped(token)


def _escaped(text: str) -> str:
    return re.sub(r"[\\^$.|?*+()\[\]{}]", r"\\\g<0>", text).replace("\n", r"\n")


def _stem(word: str) -> str:
    """ "1 page" and "2 pages"."""
    return word.removesuffix("s") if len(word) > 3 else word


def splits(text: str, items: Sequence[str], name: str) -> Iterator[tuple[Cut, tuple[Step, ...]]]:
    """Steps that make this list of one text."""
    edges, at = [], 0
    for item in items:
        span = next(iter(spans_of(text[at:], item)), None)
        if span is None:
            return
        edges += [at + span[0], at := at + span[1]]
    gaps = dict.fromkeys(text[start:end] for start, end in zip(edges[1::2], edges[2::2], strict=False))
    if not gaps or len(gaps) > 3 or not all(0 < len(gap) <= 12 and not re.search(r"\w{4}|[<>]", gap) for gap in gaps):
        return
    split = Step(do="split", pattern="|".join(dict.fromkeys(map(_separator, sorted(gaps, key=len, reverse=True)))))
    if not (text[: edges[0]].strip() or text[edges[-1] :].strip()):
        yield Cut(0.4, ""), (split,)
        return
    for cut in cuts(text, text[edges[0] : edges[-1]], name)[:12]:
        yield cut, (Step(do="cut", pattern=cut.pattern), split)


def _separator(gap: str) -> str:
    if gap.isspace():
        return _general(gap)
    return (
        _escaped(gap.strip()) if gap.strip() in (",", ";", "|", "、") else "".join(map(_general, _TOKEN.findall(gap)))
    )
