"""Features of the target alone. They say how much the right candidate can show, and so set the threshold."""

from collections.abc import Callable, Iterable

from studio.fields.paths import path_names
from studio.fields.target import Target
from studio.fields.text_similarity import Bag, cosine, meanings_of, spellings, trigrams
from studio.fields.weights import UNKNOWN

THRESHOLD: dict[str, Callable[[Target], float]] = {
    "nothing": lambda target: 1,
    "had_before": lambda target: bool(target.fingerprint.before),
    "had_after": lambda target: bool(target.fingerprint.after),
    "had_heading": lambda target: bool(target.fingerprint.heading),
    "had_twin": lambda target: bool(target.fingerprint.twins),
    "had_name": lambda target: path_names(target.prop.name, target.fingerprint.path),
    "had_vocabulary": lambda target: _likeness_within(target, trigrams),
    "had_spelling": lambda target: _likeness_within(target, spellings),
    "had_repeats": lambda target: 1 - target.fingerprint.variety,
    "had_gaps": lambda target: 1 - target.fingerprint.filled,
    "had_kind": lambda target: target.prop.type in ("date", "money"),
    "had_title": lambda target: meanings_of(target.prop.name) == {"title"},
    "is_address": lambda target: target.is_address,
    "is_list": lambda target: target.prop.is_list,
}


def _likeness_within(target: Target, bag: Callable[[Iterable[str]], Bag]) -> float:
    """How alike one half of the target's values is to the other."""
    texts = target.texts
    if len(texts) > 1:
        return cosine(bag(texts[::2]), bag(texts[1::2]))
    return UNKNOWN["likeness_within"] if texts else 0
