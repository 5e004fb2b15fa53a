"""A wrapper's clues as the Clue Editor lists them, and the edits that it makes."""

from dataclasses import dataclass, replace

from studio.model import Clue, Trail, Wrapper, edits, walk


@dataclass(frozen=True)
class Entry:
    """`is_next` marks the next link. An Info clue has the `trail` of its property."""

    clue: Clue
    is_next: bool = False
    trail: Trail = ()

    @property
    def link(self) -> str:
        clue = self.clue
        scope = f" in {clue.expression}" if clue.expression else ""
        return {
            "auto": "found anew on each page",
            "info": f"the property “{clue.property}”",
            "single": clue.expression,
            "marker": f"the link “{clue.text}”{scope}",
            "pattern": f"links that start with {clue.prefix}{scope}",
        }[clue.kind]

    def target(self, wrapper: Wrapper) -> str:
        if self.is_next:
            return "the next page of this list"
        if self.clue.wrapper:
            return f"the wrapper {self.clue.wrapper}"
        if self.clue in wrapper.clues:
            return "more pages of this list"
        names = [prop.name for prop in edits.get(wrapper, self.trail).follow]
        link = edits.get(wrapper, self.trail)
        kind = "a list with its next pages" if link.next or link.paging else "a detail page"
        return f"{kind}: " + (", ".join(names) or "nothing is mapped there yet")


def entries_of(wrapper: Wrapper) -> list[Entry]:
    trails = {prop.name: trail for trail, prop in reversed(list(walk(wrapper.buckets)))}
    listed = [Entry(clue, trail=trails.get(clue.property or "", ())) for clue in wrapper.clues]
    told = {entry.trail for entry in listed}
    ticked = [
        Entry(Clue(kind="info", property=prop.name), trail=trail)
        for trail, prop in walk(wrapper.buckets)
        if (prop.clue or prop.follow or prop.click) and trail not in told
    ]
    return ([Entry(wrapper.next, is_next=True)] if wrapper.next else []) + ticked + listed


def without(wrapper: Wrapper, entry: Entry) -> Wrapper:
    """An Info clue takes along what was mapped on its page."""
    wrapper = _unlisted(wrapper, entry)
    if not entry.trail:
        return wrapper
    is_link = not edits.get(wrapper, entry.trail).click
    return edits.change(wrapper, entry.trail, clue=False, click=False, url=is_link, follow=(), next=None, paging=None)


def replaced(wrapper: Wrapper, old: Entry | None, new: Entry, listed: bool = True) -> Wrapper:
    """An Info clue that leads to its property's own `follow` is not `listed`."""
    at = wrapper.clues.index(old.clue) if old and old.clue in wrapper.clues else len(wrapper.clues)
    wrapper = _unlisted(wrapper, old) if old else wrapper
    if new.is_next:
        return replace(wrapper, next=new.clue)
    return replace(wrapper, clues=(*wrapper.clues[:at], new.clue, *wrapper.clues[at:])) if listed else wrapper


def with_renames(before: Wrapper, after: Wrapper) -> Wrapper:
    """Info clues follow their property when it is renamed, and go when it goes."""
    old, new = ([prop.name for _, prop in walk(wrapper.buckets)] for wrapper in (before, after))
    renames = dict(zip(old, new, strict=True)) if len(old) == len(new) else {}
    gone = set(old) - set(new)
    clues = (replace(c, property=renames.get(c.property or "")) if c.property in gone else c for c in after.clues)
    return replace(after, clues=tuple(clue for clue in clues if clue.kind != "info" or clue.property))


def _unlisted(wrapper: Wrapper, entry: Entry) -> Wrapper:
    if entry.is_next:
        return replace(wrapper, next=None)
    return replace(wrapper, clues=tuple(clue for clue in wrapper.clues if clue != entry.clue))
