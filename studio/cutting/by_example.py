"""Patterns that cut one example's value out of its text.

A pattern is a left context, the value's own form, and a right context. Each has several choices, and all their
combinations are offered. For 12 in "Showing 12 results":

    \\bShowing\\s+     (\\d+)     \\s+result
"""

import re
from collections.abc import Iterator, Sequence

from studio.cutting.contexts import left_contexts, right_contexts
from studio.cutting.patterns import NUMBER, Cut, any_currency, escaped, generalised, joined, piece, singular, tokens_of
from studio.cutting.spans import spans_of
from studio.values import CURRENCY_SIGNS, OUT_OF

_EMAIL = r"[\w.+-]+@[\w.-]+\w"
_OPEN_LEFT, _OPEN_RIGHT = piece("", cut_open_left=1), piece("", cut_open_right=1)
_SHAPE_TOKENS = 12  # A longer value has no form of its own.
_UNIT_LENGTH = 8
_UNIT_DOUBT = 0.2


def cuts_for(text: str, value: str, name: str, nth: int = 0) -> set[Cut]:
    """Return patterns that may give the value, or its `nth` repetition; the caller ranks and tries them.

    `name` is the property's. A word of the text that repeats it is surely a label.
    """
    found: set[Cut] = set()
    for start, end in spans_of(text, value)[nth : nth + 2]:
        before, spelt, after = text[:start], text[start:end], text[end:]
        if re.search(rf"(?<![\d.,]){re.escape(spelt)} ?{OUT_OF} ?$", before) and not nth:
            continue  # The second 5 of "5 out of 5" is the top of the scale.
        lefts, rights = list(left_contexts(before, name)), list(right_contexts(after, name))
        found.update(_by_form(spelt, lefts, rights))
        found.update(_by_context(before, spelt, after, lefts, rights))
        if _is_number_with_unit(before, spelt, after):
            found.add(piece(rf"((?:(?<!\w)-)?{NUMBER})", cut_only_number=1))
    return found


def _is_number_with_unit(before: str, value: str, after: str) -> bool:
    rest = before + after
    is_unit = len(rest) <= _UNIT_LENGTH and not re.search(r"\d", rest) and not re.search(r"[:(]", before)
    return is_unit and re.fullmatch(NUMBER, value) is not None


def _by_form(value: str, lefts: Sequence[Cut], rights: Sequence[Cut]) -> Iterator[Cut]:
    """Yield cuts for a value with a form of its own, which needs no context on either side."""
    for form in (*_numeric_forms(value), *_word_forms(value)):
        for left in (_OPEN_LEFT, *lefts):
            sign = "-?" if left.pattern and form.pattern == NUMBER else ""
            start = joined(left, form._replace(pattern=f"({sign}{form.pattern})"))
            yield from (joined(start, right) for right in (_OPEN_RIGHT, *rights))


def _numeric_forms(value: str) -> Iterator[Cut]:
    """Yield patterns for a number, an amount, or a run of tokens such as "4 May 2020" and "3 kg"."""
    if re.fullmatch(NUMBER, value):
        yield piece(NUMBER)
        yield piece(r"\d+", cut_digits=1)
    elif re.search(r"\d", value) and len(tokens := tokens_of(value)) <= _SHAPE_TOKENS:
        if amount := re.fullmatch(rf"[-−]?([{CURRENCY_SIGNS}]){NUMBER}", value):
            yield piece(rf"(?:(?<![\w)])[-−])?{any_currency(amount[1])}-?{NUMBER}")
        words = sum(token.isalpha() for token in tokens)
        shape = "".join(r"[^\W\d]+" if token.isalpha() else generalised(token) for token in tokens)
        yield piece(shape, cut_token_shape=1, cut_word_in_shape=words, cut_several_words_in_shape=words > 1)
        if words == 1 and tokens[-1].isalpha():
            with_unit = "".join(map(generalised, tokens[:-1])) + singular(tokens[-1]) + r"\w*"
            yield piece(with_unit, _UNIT_DOUBT, cut_number_with_unit=1)


def _word_forms(value: str) -> Iterator[Cut]:
    """Yield patterns for a value without spaces: an e-mail address, a code, an abbreviation, any word."""
    if re.fullmatch(_EMAIL, value):
        yield piece(_EMAIL)
    elif re.fullmatch(r"[\w-]+", value) and re.search(r"\d", value):
        yield piece(r"[\w-]+", cut_code=1)
    elif not re.search(r"\s", value):
        if re.fullmatch(r"[A-Z]{2,4}", value):
            yield piece(r"\b[A-Z]{2,4}\b", cut_capitals=1)
        yield piece(r"\S+", cut_any_word=1)


def _by_context(before: str, value: str, after: str, lefts: Sequence[Cut], rights: Sequence[Cut]) -> Iterator[Cut]:
    """Yield cuts for any text, which only its surroundings bound."""
    flags = piece("(?m)" if "\n" in before + after and "\n" not in value else "", cut_any_text=1)
    starts = [*(joined(flags, left) for left in lefts), *_after_separator(before, value, after)]
    ends = list(_texts_up_to(before, value, after, rights))
    return (joined(start, end) for start in starts for end in ends)


def _texts_up_to(before: str, value: str, after: str, rights: Sequence[Cut]) -> Iterator[Cut]:
    """Yield the group with what ends it. The lazy one still gives the value where nothing follows."""
    any_text = r"[\s\S]+" if "\n" in value else ".+"
    if not after or after.startswith("\n"):
        bar = next((sign for sign in "|·•;" if sign in before and sign not in value), None)
        yield piece(f"([^{bar}\\n]+)" if bar else f"({any_text})")
    if after:
        for right in rights:
            lazy = f"({any_text}?)(?:{right.pattern}|$)"
            yield Cut(lazy, (*right.features, ("cut_doubtful_end", right.doubt)))
            yield joined(piece(f"({any_text})", cut_greedy=1), right)


def _after_separator(before: str, value: str, after: str) -> Iterator[Cut]:
    """Yield starts that count a separator, as for the third item of "Leeds | full time | remote"."""
    separator = "\n" if before.endswith("\n") else before.rstrip()[-1:]
    if not separator or separator.isalnum() or separator in value:
        return
    sign, count = escaped(separator), before.count(separator)
    if count > 1:
        yield piece(rf"^(?:[^{sign}]*{sign}){{{count}}}\s*", cut_after_nth_separator=1)
    if separator not in after:
        yield piece(rf"^[\s\S]*{sign}\s*", cut_after_last_separator=1)
