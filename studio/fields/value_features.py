"""Features, each from 0 to 1, that compare a candidate's values with the target's."""

import math

from rapidfuzz import fuzz, process

from studio.features import abridged, spread, squeezed
from studio.fields.candidate import FieldCandidate
from studio.fields.target import Target
from studio.fields.text_similarity import cosine, ratio, spellings, trigrams
from studio.fields.weights import UNKNOWN
from studio.model.masks import shape_of

_NEAR_OLD, _NEAR_NEW = 6, 40  # Values of each side that are compared letter by letter.
_HALF_ALIKE = 50  # Percent. Unrelated texts are about this alike.
_HALF_SHAPE = 2  # The distance between shapes, in standard deviations, that scores one half.
_LENGTH_RANGE = 3  # The logarithm of the ratio of lengths that scores 0.


def same_values(target: Target, found: FieldCandidate) -> float:
    """The share of the remembered values that it holds, lowered if it holds more or fewer in a record."""
    keys = found.masked_keys if target.is_masked else found.keys
    share = sum(key in keys for key in target.keys) / (len(target.keys) or 1)
    return share * (ratio(target.fingerprint.count / target.records, _per_record(found)) or 1)


def near_values(target: Target, found: FieldCandidate) -> float:
    """How near its values are to the remembered ones, letter by letter. Of masks, only equality is known."""
    if target.is_masked:
        return same_values(target, found)
    now = [squeezed(abridged(text)) for text in spread(found.every, _NEAR_NEW)]
    olds = spread(target.keys, _NEAR_OLD)
    nearest = (process.extractOne(old, now, scorer=fuzz.ratio, score_cutoff=_HALF_ALIKE) for old in olds)
    return sum(hit[1] / _HALF_ALIKE - 1 for hit in nearest if hit) / (len(olds) or 1)


def shape(target: Target, found: FieldCandidate) -> float:
    """How alike the two columns are in their shares of digits, letters, capitals and the like."""
    if not target.texts:
        return UNKNOWN["shape"]
    return 1 / (1 + (found.shape.distance(target.shape) / _HALF_SHAPE) ** 2)


def length(target: Target, found: FieldCandidate) -> float:
    """How alike their median lengths are."""
    if not target.fingerprint.length:
        return UNKNOWN["length"]
    return max(1 - abs(math.log((found.length + 2) / (target.fingerprint.length + 2))) / _LENGTH_RANGE, 0)


def items(target: Target, found: FieldCandidate) -> float:
    """How alike their numbers of values in a record are."""
    usual = target.fingerprint.count / (target.records * target.fingerprint.filled or 1)
    if not usual:
        usual = UNKNOWN["list_items"] if target.prop.is_list else 1
    return math.sqrt(ratio(usual, _per_record(found)))


def same_count(target: Target, found: FieldCandidate) -> float:
    """Whether a list has exactly as many items as before."""
    return target.prop.is_list and target.fingerprint.count == len(found.every)


def filled(target: Target, found: FieldCandidate) -> float:
    """How alike the shares of records with a value are."""
    return 1 - abs(target.fingerprint.filled - len(found.texts) / found.record_count)


def variety(target: Target, found: FieldCandidate) -> float:
    """How alike the shares of distinct values are."""
    return 1 - abs(target.fingerprint.variety - len(set(found.every)) / len(found.every))


def vocabulary(target: Target, found: FieldCandidate) -> float:
    """How many runs of three characters the columns share; where the target is masked, runs of their shapes."""
    texts = map(shape_of, found.sample) if target.is_masked else found.sample
    return cosine(target.trigrams, trigrams(texts))


def spelling(target: Target, found: FieldCandidate) -> float:
    """How alike their patterns of characters are, such as `$9.9` or `Aa a`."""
    texts = map(shape_of, found.sample) if target.is_masked else found.sample
    return cosine(target.spellings, spellings(texts))


def _per_record(found: FieldCandidate) -> float:
    return len(found.every) / len(found.texts)
