"""Takes the scraped values out of a wrapper: from its memory, its landmarks, its marks and its marked-up sample."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from studio.lazy import lazy_regex
from studio.model import Fingerprint, Mark, Memory, Property, Rule, Wrapper, every_property, map_properties
from studio.model.masks import is_mask, masked
from studio.values import COLON, LABEL_WORD

_SHORTEST_QUOTE = 4  # Letters and digits of a value that a class, an id or a landmark would not hold by chance.
_LONGEST_QUOTE = 80
_NUMBER = lazy_regex(r"\d{2,}")
_PATH_NAME = lazy_regex(r"\.[^.\s]*")
_ONE_WORD_LABEL = lazy_regex(f"{LABEL_WORD} ?{COLON}")


class _Values:
    """A wrapper's readable values, to tell whether a class, an id or a label spells one out.

    <li id="quillon-farrago">
      <h3>Quillon Farrago</h3>
    </li>
    """

    def __init__(self, wrapper: Wrapper) -> None:
        spellings = map(_letters_and_digits, _remembered(every_property(wrapper.buckets)))
        self._spellings = {one for one in spellings if _SHORTEST_QUOTE <= len(one) <= _LONGEST_QUOTE}

    def are_quoted_in(self, text: str) -> bool:
        spelling = _letters_and_digits(text)
        return any(value in spelling for value in self._spellings)


def without_values(wrapper: Wrapper) -> Wrapper:
    """The wrapper with masks for its scraped values. It reads the same records from the same pages."""
    return replace(wrapper, buckets=map_properties(wrapper.buckets, partial(_masked_property, values=_Values(wrapper))))


def _masked_property(prop: Property, values: _Values) -> Property:
    if prop.grammar:
        from studio.storage.marked_sample import masked_grammar

        prop = replace(prop, grammar=masked_grammar(prop.grammar))
    return replace(
        prop,
        memory=prop.memory and _masked_memory(prop.memory, prop, values),
        signs=prop.signs and _public_landmarks(prop.signs, values),
        mark=prop.mark and _public_mark(prop.mark, values),
    )


def _masked_memory(memory: Memory, prop: Property, values: _Values) -> Memory:
    return Memory(
        values=tuple(map(masked, memory.values)),
        excluded=tuple(map(masked, memory.excluded)),
        traits=memory.traits and _masked_fingerprint(memory.traits, prop, values),
    )


def _masked_fingerprint(fingerprint: Fingerprint, prop: Property, values: _Values) -> Fingerprint:
    def neighbour(text: str) -> str:
        return text if _is_label(text, prop) and not values.are_quoted_in(text) else masked(text)

    def path_name(found: re.Match[str]) -> str:
        return "" if values.are_quoted_in(found[0]) else _NUMBER.sub("0", found[0])

    return replace(
        fingerprint,
        values=tuple(map(masked, fingerprint.values)),
        before=neighbour(fingerprint.before),
        after=neighbour(fingerprint.after),
        heading=neighbour(fingerprint.heading),
        path=_PATH_NAME.sub(path_name, fingerprint.path),
        twins=tuple(twin for twin in fingerprint.twins if not values.are_quoted_in(twin)),
    )


def _is_label(text: str, prop: Property) -> bool:
    """Whether a text beside a value is surely the site's wording: the property says it anyway, or it is `Word:`.

    Any other may be the value of a neighbour, or a name in a heading.
    """
    said = _letters_and_digits(f"{prop.name} {prop.expression} {prop.column or ''}")
    return _letters_and_digits(text) in said or bool(_ONE_WORD_LABEL.fullmatch(text))


def _public_landmarks(landmarks: tuple[Rule, ...], values: _Values) -> tuple[Rule, ...]:
    """Those that name no record. One that does would be missing from the site's other pages anyway."""
    return tuple(rule for rule in landmarks if not values.are_quoted_in(_own_words(rule)))


def _own_words(rule: Rule) -> str:
    """The part of a landmark that comes from the page: in an XPath, what is quoted."""
    return rule.css or " ".join(re.findall(r"""["'](.*?)["']""", rule.expression))


def _public_mark(mark: Mark, values: _Values) -> Mark:
    is_private = mark.id and mark.use != "id" and values.are_quoted_in(mark.id)
    return replace(mark, id=None) if is_private else mark


def _remembered(properties: Iterable[Property]) -> Iterator[str]:
    for prop in properties:
        if prop.memory:
            yield from (text for text in prop.memory.texts if not is_mask(text))


def _letters_and_digits(text: str) -> str:
    return "".join(filter(str.isalnum, text)).casefold()
