"""What resources/scripts/snapshot.js wrote in each frame, joined into one page. Qt and Playwright both use it."""

import json
from collections.abc import Sequence
from functools import cache, cached_property
from html import escape
from importlib.resources import files
from typing import Any, Generic, TypeVar

from studio.page import Element, Page

F = TypeVar("F")  # Whatever the browser's driver calls a frame.
TAKE = "studio.snapshot.take()"
_OPENING = "<studio-frame"


@cache
def script(name: str = "snapshot") -> str:
    """The source of a page script. Running one twice in a frame is harmless."""
    return (files("studio.resources") / "scripts" / f"{name}.js").read_text(encoding="utf-8")


class Part(Generic[F]):
    """One frame's answer to `TAKE`, with the parts of the frames inside it, in any order."""

    def __init__(self, frame: F, answer: str, children: Sequence["Part[F]"] = ()) -> None:
        self.frame, self.children = frame, list(children)
        self.data: dict[str, Any] = json.loads(answer)


class Snapshot(Generic[F]):
    """`page` is the whole page. An element's place is its frame and its number there."""

    def __init__(self, top: Part[F]) -> None:
        self._stretches: list[tuple[F, int, int]] = []  # In document order: a frame, and a range of its numbers.
        self.page = Page(self._joined(top) + "</body></html>", top.data["url"], "text/html; charset=utf-8")

    def place_of(self, element: Element) -> tuple[F, int]:
        """Give the number to `studio.snapshot.node` in that frame."""
        position = self._positions[element]
        for frame, first, end in self._stretches:
            if position < end - first:
                return frame, first + position
            position -= end - first
        raise LookupError(f"{element.tag} is in no frame")

    def element_at(self, frame: F, number: int) -> Element | None:
        """The element for what `studio.snapshot.numberOf` gave in that frame."""
        before = 0
        for holder, first, end in self._stretches:
            if holder == frame and first <= number < end:
                return self._elements[before + number - first]
            before += end - first
        return None

    @cached_property
    def _elements(self) -> list[Element]:
        return self.page.document.select("*")

    @cached_property
    def _positions(self) -> dict[Element, int]:
        return {element: position for position, element in enumerate(self._elements)}

    def _joined(self, part: Part[F]) -> str:
        pieces, first, unplaced = part.data["pieces"], 0, list(part.children)
        written = [pieces[0]]
        for hole, after in zip(part.data["frames"], pieces[1:], strict=True):
            self._stretches.append((part.frame, first, hole["at"]))
            first = hole["at"]
            if child := _take_child(hole, unplaced):
                written.append(_framed(self._joined(child), hole["name"]))
            written.append(after)
        self._stretches.append((part.frame, first, part.data["count"]))
        return "".join(written)


def _take_child(hole: dict[str, Any], unplaced: list[Part[F]]) -> Part[F] | None:
    """Frames in shadow roots all have the slot -1; among them the address decides, and then the order."""
    fitting = [part for part in unplaced if part.data["slot"] == hole["slot"]]
    child = max(fitting, key=lambda part: part.data["url"] == hole["url"], default=None)
    if child:
        unplaced.remove(child)
    return child


def _framed(content: str, name: str) -> str:
    """In a shadow root of its own, so that nothing which is open around the frame bears on how it parses."""
    named = f' data-frame="{escape(name)}"' if name else ""
    return (
        f'<template shadowrootmode="open">{_OPENING}{named}{content.removeprefix(_OPENING)}</studio-frame></template>'
    )
