"""Patterns for what stands on one side of a value, each one token longer than the last.

Signs and numbers make a pattern safer. A word may be this record's own, unless it is a label.
"""

from collections.abc import Iterator, Sequence

from studio.cutting.patterns import LEAD_WORDS, Cut, generalised, joined, piece, singular, tokens_of
from studio.features import COLONS, LIKELY, SURE, mentions_name
from studio.values import CURRENCY_SIGNS

_CHARACTERS = 60  # That are looked at on each side.
_TOKENS = 4  # That a pattern may name, without white space.
_BEST_LENGTH = 2
# The doubt that a word is one record's data. After a value, a small word is mostly its unit.
_WORD_BEFORE, _WORD_AFTER, _SMALL_WORD_AFTER = LIKELY, 2.0, 0.25
_LINE_END = piece(r"\n")


def left_contexts(before: str, name: str) -> Iterator[Cut]:
    """Yield patterns for the end of the text before a value: `:\\s+`, then `\\bPrice:\\s+`."""
    if not before:
        yield piece("^", cut_at_start=1)
    tokens = tokens_of(before[-_CHARACTERS:])[::-1]
    context, length = piece("", cut_context=1), 0
    for at, token in enumerate(tokens):
        if token == "\n":
            yield joined(_LINE_END, context)
            return
        context = joined(_left_token(token, tokens[:at], name), context)
        if token.isspace():
            continue
        length += 1
        edge = r"\b" if token.isalpha() and token.isascii() else ""
        yield joined(_of_length(length, edge), context)
        if length == _TOKENS:
            return


def _left_token(token: str, nearer: Sequence[str], name: str) -> Cut:
    """`nearer` are the tokens between this one and the value."""
    if not token.isalpha():
        return piece(generalised(token))
    is_label = _is_label(token, name) or any(sign in nearer for sign in (*COLONS, "="))
    is_first_word = not any(map(str.isalpha, nearer))
    doubt = SURE if is_label else _WORD_BEFORE
    return piece(token, doubt, cut_context_label=is_label and is_first_word, cut_context_word=not is_first_word)


def right_contexts(after: str, name: str) -> Iterator[Cut]:
    """Yield patterns for the start of the text after a value: `\\s+review`, then `\\s+review\\)`."""
    if not after:
        yield piece("$", cut_at_end=1)
    tokens = tokens_of(after[:_CHARACTERS])
    context, length = piece("", cut_context=1), 0
    for at, token in enumerate(tokens):
        if token == "\n":
            yield joined(context, _LINE_END)
            return
        context = joined(context, _right_token(token, tokens[:at], name))
        if token.isspace():
            continue
        length += 1
        past_quote = piece("", cut_context_past_quote=length > 1 and tokens[0] in "\"'")
        yield joined(context, joined(_of_length(length), past_quote))
        if length == _TOKENS:
            return


def _right_token(token: str, nearer: Sequence[str], name: str) -> Cut:
    if token.isalpha():
        doubt = _SMALL_WORD_AFTER if token.islower() else _WORD_AFTER
        is_first = all(map(str.isspace, nearer))
        return piece(singular(token), SURE if _is_label(token, name) else doubt, cut_context_word=not is_first)
    starts_amount = bool(nearer) and nearer[-1].isspace() and (token[0].isdigit() or token in CURRENCY_SIGNS)
    return piece(f"[-−+]?{generalised(token)}" if starts_amount else generalised(token))


def _is_label(word: str, name: str) -> bool:
    return mentions_name(word, name) or word.lower() in LEAD_WORDS


def _of_length(length: int, pattern: str = "") -> Cut:
    """Return a piece with the features of a context of so many tokens. The first one too many counts twice."""
    too_many = length - _BEST_LENGTH
    return piece(pattern, cut_context_short=too_many < 0, cut_context_long=too_many + 1 if too_many > 0 else 0)
