"""What the user's own history adds to a repair."""

from dataclasses import replace

from studio.extract import Record
from studio.learn.remembering.samples import abridged, spread
from studio.model import Property, Wrapper
from studio.model.memory import Memory
from studio.verify.recording import key_of, version_of
from studio.verify.store import Store
from studio.verify.verdict import verdict_of

_VALUES = 12


def suspect_of(wrapper: Wrapper) -> str | None:
    """The page that the last run stumbled on."""
    verdict = verdict_of(Store(), key_of(wrapper), version_of(wrapper))
    return verdict.run.suspect if verdict.run else None


def with_history(wrapper: Wrapper, store: Store | None = None, key: str | None = None) -> Wrapper:
    """A property that remembers nothing, having been written by hand or imported, gets its last good values."""
    runs, version = (store or Store()).runs(key or key_of(wrapper)), version_of(wrapper)
    records = next((run.records for run in runs if run.version.startswith(version) and not run.bad), ())
    return replace(wrapper, buckets=(*(_recalled(b, list(records)) for b in wrapper.buckets[:1]), *wrapper.buckets[1:]))


def _recalled(prop: Property, records: list[Record]) -> Property:
    def inner(child: Property) -> Property:
        found = [record.get(child.name) for record in records]
        items = [item for value in found if value for item in (value if isinstance(value, list) else [value])]
        if child.children:
            return _recalled(child, items)
        child = replace(child, follow=tuple(map(inner, child.follow)))
        values = tuple(abridged(item) for item in spread(items, _VALUES) if isinstance(item, str))
        return replace(child, memory=Memory(values=values)) if values and not child.memory else child

    return replace(prop, children=tuple(map(inner, prop.children)))
