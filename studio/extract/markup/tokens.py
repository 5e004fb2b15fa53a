"""A source as tokens, each in a class."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import turbohtml
from turbohtml import TokenType

from studio.page import BLOCKS

TEXT, BREAK, LITERAL, TAG = "text", "break", "literal", "tag"
_LINE_BREAKS = re.compile(r"(\n(?:[^\S\n]*\n)*)")
_ADDRESSES = {"a": "href", "img": "src"}


class TokenClass(NamedTuple):
    """What a token is. Tokens match where `kind` and `name` are equal, and best where `detail` is too."""

    kind: str
    name: str = ""
    detail: str = ""

    @property
    def is_block(self) -> bool:
        return self.kind == BREAK or (self.kind == TAG and self.name.lstrip("/") in BLOCKS)

    @property
    def is_wording(self) -> bool:
        return self.kind in (TEXT, LITERAL)


class MarkupToken(NamedTuple):
    """A piece of the source, with the address that it holds if it is a link or an image."""

    cls: TokenClass
    source: str
    address: str = ""


LINE, BLANK_LINE = TokenClass(BREAK, detail="line"), TokenClass(BREAK, detail="blank line")


def pieces(source: str, plain: bool, by_line: bool) -> Iterator[MarkupToken]:
    """Tags, breaks and whole texts. `by_line` makes line ends the structure, and a block tag counts as one."""
    whole = (
        [MarkupToken(TokenClass(TEXT), source.replace("\r\n", "\n").replace("\r", "\n"))] if plain else _html(source)
    )
    for token in whole:
        if by_line and token.cls.kind == TEXT:
            for part in filter(None, _LINE_BREAKS.split(token.source)):
                yield MarkupToken(TokenClass(TEXT) if part[0] != "\n" else LINE if part == "\n" else BLANK_LINE, part)
        else:
            yield MarkupToken(BLANK_LINE, token.source) if by_line and token.cls.is_block else token


def _html(source: str) -> Iterator[MarkupToken]:
    hidden = False
    for token in turbohtml.tokenize(source, capture_source=True):
        kind, tag = token.type, token.tag or ""
        if tag in ("script", "style"):
            hidden = kind == TokenType.START_TAG
        elif kind == TokenType.START_TAG:
            attributes = dict(token.attrs or ())
            detail = " ".join([*sorted(attributes), attributes.get("class") or ""])
            yield MarkupToken(
                TokenClass(TAG, tag, detail), token.source or "", attributes.get(_ADDRESSES.get(tag, "")) or ""
            )
        elif kind == TokenType.END_TAG:
            yield MarkupToken(TokenClass(TAG, f"/{tag}"), token.source or "")
        elif kind == TokenType.TEXT and not hidden:
            yield MarkupToken(TokenClass(TEXT), token.data or "")


class Splitter:
    """Cuts texts at the sample's literals and separators, which are classes of their own."""

    def __init__(self, literals: Iterable[str]) -> None:
        self._literals = sorted(set(literals), key=lambda literal: (-len(literal), literal))
        self._pattern = re.compile("|".join(f"({_spelling(literal)})" for literal in self._literals) or "(?!)")

    def split(self, text: str) -> Iterator[MarkupToken]:
        """The text as literals and the texts between them."""
        start = 0
        for found in self._pattern.finditer(text):
            if found.start() > start:
                yield _text(text[start : found.start()])
            yield MarkupToken(TokenClass(LITERAL, self._literals[(found.lastindex or 1) - 1]), found[0])
            start = found.end()
        if start < len(text):
            yield _text(text[start:])

    def tokens(self, whole: Iterable[MarkupToken]) -> list[MarkupToken]:
        """The split tokens. White space between tags is none: it goes to the next text, so that words stay apart."""
        tokens: list[MarkupToken] = []
        space = ""
        for piece in whole:
            for token in self.split(piece.source) if piece.cls.kind == TEXT else (piece,):
                if token.cls.kind == TEXT and token.source.isspace():
                    space = " "
                elif space and token.cls.is_wording:
                    tokens.append(MarkupToken(token.cls, space + token.source))
                    space = ""
                else:
                    tokens.append(token)
        return tokens


def _text(text: str) -> MarkupToken:
    return MarkupToken(TokenClass(TEXT, detail="number" if any(map(str.isdigit, text.lstrip()[:2])) else "words"), text)


def _spelling(literal: str) -> str:
    """The pattern for a literal. White space in it stands for any; white space alone is a space, or a wider gap."""
    if literal.isspace():
        return r"(?<=\S)\s+(?=\S)" if literal == " " else r"(?<=\S)(?:\s{2,}|\t)(?=\S)"
    words = r"\s+".join(map(re.escape, literal.split()))
    return _edge(literal[0], "(?<![A-Za-z])") + words + _edge(literal[-1], "(?![A-Za-z])")


def _edge(character: str, no_letter: str) -> str:
    """The pattern for what must adjoin a literal that starts or ends with this character."""
    if character == " ":
        return r"\s"
    return no_letter if character.isascii() and character.isalpha() else ""
