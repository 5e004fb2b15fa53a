"""The signs that one way to cut the page gives the target list. weights.py says how much each counts."""

import math
from collections.abc import Mapping

from studio.features import heading_of, path_of
from studio.fields import Target, ratio, same_label, same_marks
from studio.model import Property
from studio.model.fingerprint import Fingerprint
from studio.model.masks import matches
from studio.page import visible_text
from studio.repair.candidates.cells import Record
from studio.repair.located import Located, members

_WORST_ODDS = -8.0  # A column that is gone says no more against the records than this.
_SCALE = 4  # Brings odds to the size of the other signs.


def signs_of(prop: Property, found: Located, credit: Mapping[str, float]) -> dict[str, float]:
    """`credit` says who suggested these records."""
    old = (prop.memory and prop.memory.traits) or Fingerprint()
    records, count = found.record_set.records, sum(map(len, found.cut))
    sound = len(sound_records(prop, found)) / len(records)
    weights = {name: max(filled, 0.2) for name, (filled, _) in found.fits.items()}
    odds = {name: max(own, _WORST_ODDS) / _SCALE for name, (_, own) in found.fits.items()}
    length = sorted(sum(map(len, map(visible_text, record))) for record in records)[len(records) // 2]
    return {
        "mean_fit": sum(weights[name] * odds[name] for name in odds) / (sum(weights.values()) or 1),
        "best_fit": max(odds.values(), default=0),
        "size": math.log(count * sound + 1),
        "enough": math.log(
            min(count * sound + 1, old.count + 1 if old.count else 8) / (old.count + 1 if old.count else 8)
        ),
        "sound": sound,
        "record_length": math.sqrt(ratio(old.length + 10, length + 10)) if old.length else 0.8,
        "record_marks": same_marks(old.path, path_of(records[0][0])),
        "list_heading": same_label(old.heading, heading_of(records[0][0], found.record_set.page)),
        "elements": sum(len(record) == 1 for record in records) / len(records),
        "old_rule": credit.get("old_rule", 0),
        "discovered": credit.get("discovered", 0),
    }


def sound_records(container: Property, found: Located) -> list[Record]:
    """The sampled records that hold most of what every record used to. The others are headings and banners."""
    leaves = [Target(prop) for prop in members(container.children) if prop.name in found.leaves]
    usual = [target for target in leaves if target.fingerprint.filled > 0.9]
    columns = [(target, found.leaves[target.prop.name].candidates[0].texts) for target in usual or leaves]
    least = len(columns) / 2 if usual else 0

    def held(at: int) -> int:
        return sum(at in texts and not matches(target.fingerprint.heading, texts[at][0]) for target, texts in columns)

    return [record for at, record in enumerate(found.record_set.records) if not columns or held(at) > least]
