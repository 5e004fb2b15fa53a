"""What the right candidate can be expected to show, which sets the bar for a property."""

from collections.abc import Callable, Iterable

from studio.repair.scoring.paths import path_names
from studio.repair.scoring.text_similarity import Bag, cosine, spellings, trigrams
from studio.repair.target import Wanted

BAR: dict[str, Callable[[Wanted], float]] = {
    "nothing": lambda wanted: 1,
    "had_before": lambda wanted: bool(wanted.traits.before),
    "had_after": lambda wanted: bool(wanted.traits.after),
    "had_heading": lambda wanted: bool(wanted.traits.heading),
    "had_twin": lambda wanted: bool(wanted.traits.twins),
    "had_name": lambda wanted: path_names(wanted.prop.name, wanted.traits.path),
    "had_vocabulary": lambda wanted: _likeness_within(wanted, trigrams),
    "had_spelling": lambda wanted: _likeness_within(wanted, spellings),
    "had_repeats": lambda wanted: 1 - wanted.traits.variety,
    "had_gaps": lambda wanted: 1 - wanted.traits.filled,
    "is_address": lambda wanted: wanted.is_address,
    "is_list": lambda wanted: wanted.prop.is_list,
}


def _likeness_within(wanted: Wanted, bag: Callable[[Iterable[str]], Bag]) -> float:
    """Of one half of its remembered values to the other."""
    values = wanted.traits.values
    return cosine(bag(values[::2]), bag(values[1::2])) if len(values) > 1 else 0.3 * len(values)
