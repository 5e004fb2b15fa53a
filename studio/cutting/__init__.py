"""Cutting values out of longer texts, for learning, discovery and repair.

From one example of the value: `cuts_for`, `list_in`. From a column of texts alone: `proposed_separators`,
`without_label`, `without_fixed_words`, `trimmers`. A wrapper gets a clean-up step whose pattern a person can edit.
"""

from studio.cutting.affixes import trimmers, without_fixed_words, without_label, written_label
from studio.cutting.by_example import cuts_for
from studio.cutting.lists import list_in
from studio.cutting.parts import Part
from studio.cutting.patterns import Cut, singular
from studio.cutting.separators import chosen_separators, parts_at, proposed_separators
from studio.cutting.spans import is_bounded, spans_of, squashed, text_before

__all__ = [
    "Cut",
    "Part",
    "chosen_separators",
    "cuts_for",
    "is_bounded",
    "list_in",
    "parts_at",
    "proposed_separators",
    "singular",
    "spans_of",
    "squashed",
    "text_before",
    "trimmers",
    "without_fixed_words",
    "without_label",
    "written_label",
]
