"""The wrappers that a run reaches through its clues, gathered before it starts."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from studio.crawl.limits import WRAPPERS
from studio.crawl.plan.options import named
from studio.errors import StudioError, WrapperError
from studio.extract import check
from studio.model import Clue, Property, Wrapper, on_route, walk
from studio.storage import linked_file, read

FindWrapper = Callable[[str], Wrapper]
_NEEDS = {"single": "expression", "marker": "text", "pattern": "prefix", "info": "property"}


def linked_wrappers(
    wrapper: Wrapper, bucket: str | None, find: FindWrapper | None, folder: Path | None
) -> dict[str, Wrapper]:
    """Return the wrapper under "", and those that its clues reach through `find` or `folder` under their names."""
    buckets = (named(bucket, wrapper.buckets),) if bucket else wrapper.buckets[:1]
    linker = _Linker(find, folder)
    linker.wrappers[""] = wrapper
    linker.wrappers[""] = linker.linked(replace(wrapper, buckets=buckets), ())
    return linker.wrappers


def check_clue(clue: Clue) -> None:
    need = _NEEDS.get(clue.kind)
    if need and not getattr(clue, need):
        raise WrapperError(f"a {clue.kind} clue needs its {need.replace('expression', 'css or xpath')}")


class _Linker:
    def __init__(self, find: FindWrapper | None, folder: Path | None) -> None:
        self.wrappers: dict[str, Wrapper] = {}
        self._find, self._folder = find, folder
        self._loads = 0

    def linked(self, wrapper: Wrapper, inside: tuple[str, ...]) -> Wrapper:
        """Return the wrapper with its info clues as `follow`. `inside` names those whose records it will join."""
        of_links = (prop.next for _, prop in walk(wrapper.buckets))
        for clue in filter(None, (wrapper.next, *wrapper.clues, *of_links)):
            check_clue(clue)
        for clue in wrapper.clues:
            if clue.kind == "info" and clue.wrapper:
                wrapper = self._joined(wrapper, clue, inside)
            elif clue.wrapper and not inside and clue.wrapper not in self.wrappers:
                self.wrappers[clue.wrapper] = other = self._load(clue.wrapper)
                self.wrappers[clue.wrapper] = self.linked(other, ())
        kept = tuple(clue for clue in wrapper.clues if not (clue.kind == "info" and clue.wrapper))
        return replace(wrapper, clues=kept)

    def _joined(self, wrapper: Wrapper, clue: Clue, inside: tuple[str, ...]) -> Wrapper:
        """Return the wrapper with the other wrapper's bucket as the `follow` of the clue's property."""
        name = clue.wrapper or ""
        if name in inside:
            raise WrapperError(f"the info clues of {name!r} lead back to it, so its records would never end")
        link = named(clue.property or "", [prop for _, prop in walk(wrapper.buckets) if not prop.children])
        other = self.linked(self._load(name), (*inside, name))
        joined = replace(wrapper, buckets=_following(wrapper.buckets, link, tuple(_as_follow(other))))
        try:
            check(joined)
        except WrapperError as error:
            raise WrapperError(f"{name} cannot join the records of {wrapper.name}: {error}") from None
        return joined

    def _load(self, name: str) -> Wrapper:
        self._loads += 1
        if self._loads > WRAPPERS:
            raise WrapperError(f"the clues lead to more wrappers than the limit of {WRAPPERS}")
        if self._find:
            wrapper = self._find(name)
        elif self._folder:
            wrapper = read(linked_file(self._folder, name))
        else:
            raise StudioError(f"a clue leads to the wrapper {name!r}, which is not available here")
        check(wrapper)
        return on_route(replace(wrapper, buckets=wrapper.buckets[:1]), None)


def _as_follow(wrapper: Wrapper) -> tuple[Property, ...]:
    """Return the wrapper's buckets as a link's `follow`; one that only holds its children adds no level."""
    plain = all(bucket.children and not (bucket.many or bucket.expression) for bucket in wrapper.buckets)
    return tuple(child for bucket in wrapper.buckets for child in bucket.children) if plain else wrapper.buckets


def _following(props: tuple[Property, ...], link: Property, follow: tuple[Property, ...]) -> tuple[Property, ...]:
    return tuple(
        replace(prop, follow=prop.follow + follow)
        if prop is link
        else replace(
            prop, children=_following(prop.children, link, follow), follow=_following(prop.follow, link, follow)
        )
        for prop in props
    )
