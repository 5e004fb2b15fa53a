"""Joins what resources/scripts/snapshot.js wrote in each frame into one document, for Qt and for Playwright."""

from collections.abc import Sequence
from html import escape
from typing import Any

Shot = dict[str, Any]  # What `wrapperStudio.snapshot` gave in one frame.
STAMP = "data-studio-node"


def assemble(shots: Sequence[Shot]) -> str:
    """Return one HTML text of all frames. The main frame's shot comes first, and the others in any order."""
    return _joined(shots[0], list(shots[1:])) + "</body></html>"


def _joined(shot: Shot, unplaced: list[Shot]) -> str:
    written = [shot["pieces"][0]]
    for hole, after in zip(shot["frames"], shot["pieces"][1:], strict=True):
        if child := _take([*shot["path"], hole["slot"]], hole["url"], unplaced):
            written.append(_framed(_joined(child, unplaced), hole["name"]))
        written.append(after)
    return "".join(written)


def _take(path: list[int], url: str, unplaced: list[Shot]) -> Shot | None:
    """Return the shot of a frame. Those in shadow roots all have the slot -1, so address and order decide."""
    found = max((shot for shot in unplaced if shot["path"] == path), key=lambda shot: shot["url"] == url, default=None)
    if found:
        unplaced.remove(found)
    return found


def _framed(content: str, name: str) -> str:
    """Return a frame's markup in a shadow root of its own, so that open tags around it do not affect it."""
    opening, _, rest = content.partition(">")  # The script escapes this character in attributes.
    named = f' data-frame="{escape(name)}"' if name else ""
    return f'<template shadowrootmode="open">{opening}{named}>{rest}</studio-frame></template>'
