"""What the user's own history adds to a repair."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from studio.extract import Record
from studio.features import abridged, spread
from studio.features.fingerprint.column_shape import CURRENCIES
from studio.fetch import front_of
from studio.model import Property, Wrapper
from studio.model.memory import Memory
from studio.page import Page
from studio.verify.columns import items_of
from studio.verify.recording import key_of, version_of
from studio.verify.store import Store
from studio.verify.verdict import verdict_of

_VALUES = 12


def suspect_of(wrapper: Wrapper) -> str | None:
    """The page that the last run stumbled on."""
    verdict = verdict_of(Store(), key_of(wrapper), version_of(wrapper))
    return verdict.run.suspect if verdict.run and verdict.alarming else None


def with_history(wrapper: Wrapper, page: Page, store: Store | None = None, key: str | None = None) -> Wrapper:
    """A property that remembers nothing, having been written by hand or imported, gets its last good values."""
    runs, version = (store or Store()).runs(key or key_of(wrapper)), version_of(wrapper)
    run = next((run for run in runs if run.version.startswith(version) and not run.bad), None)
    if not (run and wrapper.buckets):
        return wrapper
    site = front_of(run.suspect) if run.suspect and "://" in run.suspect else ""
    return replace(
        wrapper,
        buckets=(
            _recalled(wrapper.buckets[0], run.records, partial(_spelt, site=site, currency=_currency(page))),
            *wrapper.buckets[1:],
        ),
    )


def _recalled(container: Property, records: Sequence[Record], spelt: Callable[[object, Property], str]) -> Property:
    def inner(prop: Property) -> Property:
        items = items_of(records, prop.name)
        if prop.children:
            return _recalled(prop, items, spelt)
        prop = replace(prop, follow=tuple(map(inner, prop.follow)))
        values = tuple(abridged(spelt(item, prop)) for item in spread(items, _VALUES))
        return (
            replace(prop, memory=Memory(values=values)) if values and not prop.memory and prop.type != "date" else prop
        )

    return replace(container, children=tuple(map(inner, container.children)))


def _currency(page: Page) -> str:
    """The history holds amounts alone, so they get the sign that the page under repair uses most."""
    signs = Counter(filter(CURRENCIES.__contains__, page.text))
    return signs.most_common(1)[0][0] if signs else ""


def _spelt(value: object, prop: Property, site: str, currency: str) -> str:
    """As a page would have it."""
    if isinstance(value, float):
        return f"{currency}{value:.2f}" if prop.type == "money" else f"{value:g}"
    return str(value).removeprefix(site) if prop.value_type in ("link", "image") else str(value)
