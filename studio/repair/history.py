"""What the user's own history adds to a repair."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from studio.extract import Record
from studio.features import abridged, spread
from studio.fetch import front_of
from studio.model import Memory, Property, Wrapper
from studio.page import Page
from studio.values import CURRENCY_SIGNS
from studio.verify import Store, items_of, key_of, verdict_of, version_of

_VALUES = 12


def suspect_of(wrapper: Wrapper) -> str | None:
    """The address of the page that the last run stumbled on, if its verdict is alarming."""
    verdict = verdict_of(Store(), key_of(wrapper), version_of(wrapper))
    return verdict.run.suspect if verdict.run and verdict.alarming else None


def with_history(wrapper: Wrapper, page: Page, store: Store | None = None, key: str | None = None) -> Wrapper:
    """The wrapper with the last good run's values for each property that remembers none, as a hand-written one."""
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
        if prop.memory or not values or prop.type == "date":  # The history has dates in ISO 8601, unlike the page.
            return prop
        return replace(prop, memory=Memory(values=values))

    return replace(container, children=tuple(map(inner, container.children)))


def _currency(page: Page) -> str:
    """The currency sign that the page uses most. The history holds amounts without theirs."""
    signs = Counter(filter(CURRENCY_SIGNS.__contains__, page.text))
    return signs.most_common(1)[0][0] if signs else ""


def _spelt(value: object, prop: Property, site: str, currency: str) -> str:
    """A typed value as a page would spell it."""
    if isinstance(value, float):
        return f"{currency}{value:.2f}" if prop.type == "money" else f"{value:g}"
    return str(value).removeprefix(site) if prop.value_type in ("link", "image") else str(value)
