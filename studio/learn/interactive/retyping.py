"""A learnt property with the type that the user asks for."""

from collections.abc import Sequence
from dataclasses import replace

from studio.errors import StudioError
from studio.features import remember
from studio.learn.assembly.type_inference import is_undecided, typed
from studio.learn.interactive.matches import WrapperMatches
from studio.model import ValueType, Wrapper, file_name, unique_name, walk
from studio.model.edits import put
from studio.page import Page
from studio.values import DateOrder, is_ambiguous


def retyped(wrapper: Wrapper, pages: Sequence[Page], name: str, kind: ValueType, order: DateOrder | None) -> Wrapper:
    """Return the wrapper with this type for `name`, in the format of its values. Day and month are never guessed."""
    leaves = {prop.file_name: (trail, prop) for trail, prop in walk(wrapper.buckets) if not prop.children}
    if file_name(unique_name(name)) not in leaves:
        raise StudioError(f"no example has a value called {name!r}; there are {', '.join(leaves)}")
    trail, leaf = leaves[file_name(unique_name(name))]
    matches = WrapperMatches(wrapper, pages)
    texts = matches.tester.texts(leaf, matches.records(trail[:-1]))
    leaf = typed(leaf, texts, pages[0].language, kind)
    leaf = replace(leaf, date_order=order) if order and kind == "date" else leaf
    if is_undecided(leaf, texts):
        example = next(filter(is_ambiguous, texts))
        raise StudioError(f"{name}: day and month cannot be told apart in {example!r}; give --date-order DMY or MDY")
    return remember(put(wrapper, trail, leaf), *pages)
