"""Wrappers that name each other in their clues. On disk a clue holds a file's name, and on a server a wrapper's."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePath

from studio.model import Wrapper, name_after, unique_name

ReadLinked = Callable[[str], Wrapper | None]  # Gives the wrapper that a clue names, or None where it is not at hand.


def linked_names(wrapper: Wrapper) -> list[str]:
    return list(dict.fromkeys(clue.wrapper for clue in wrapper.clues if clue.wrapper))


def spellings(link: str) -> tuple[str, str]:
    """The names that a linked wrapper may have on a server: as the clue writes it, or that file's stem."""
    return link, name_after(PurePath(link.replace("\\", "/")).name)


def with_linked(wrapper: Wrapper, read: ReadLinked) -> list[Wrapper]:
    """Return all that the wrapper's clues lead to and then the wrapper, with the clues changed to server names.

    A linked wrapper keeps its own name, unless that is the default or taken; then it is named after its file.
    """
    found = {spellings(wrapper.name)[1]: wrapper}
    pending = [wrapper]
    while pending:
        for link in linked_names(pending.pop()):
            stem = spellings(link)[1]
            if stem not in found and (other := read(link)):
                taken = [one.name for one in found.values()]
                is_usable = other.name not in (*taken, Wrapper().name)
                found[stem] = other if is_usable else replace(other, name=unique_name(stem, taken))
                pending.append(found[stem])
    names = {stem: one.name for stem, one in found.items()}
    return [_relinked(one, names) for one in reversed(found.values())]


def _relinked(wrapper: Wrapper, names: dict[str, str]) -> Wrapper:
    clues = (
        replace(clue, wrapper=names.get(spellings(clue.wrapper)[1], clue.wrapper)) if clue.wrapper else clue
        for clue in wrapper.clues
    )
    return replace(wrapper, clues=tuple(clues))
