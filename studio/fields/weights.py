"""How much each feature counts in deciding whether values are the same field."""

# The features of scoring.py, then those of threshold.py. `python -m tests.fitting` fits them to labelled pages.
# Four weights each: a page's own value and a list's column where the examples are readable, and both where masked.
_SAME_FIELD = {
    "same_values": (1.5, 1.5, 1.5, 1.5),
    "near_values": (0.3, 1.9, 0.3, 1.9),
    "length": (0.8, 0.2, 0.8, 0.2),
    "items": (1.1, 1.0, 1.1, 1.0),
    "same_count": (0.7, 1.0, 0.7, 1.0),
    "filled": (1.0, 4.6, 1.0, 4.6),
    "variety": (1.6, 1.6, 1.6, 1.6),
    "whole": (0.2, 2.6, 0.2, 2.6),
    "attribute": (0.4, 1.5, 0.4, 1.5),
    "marks": (0.2, 0.2, 0.2, 0.2),
    "own_marks": (0.2, 0.4, 0.2, 0.4),
    "tags": (0.2, 0.2, 0.2, 0.2),
    "own_tag": (0.3, 0.6, 0.3, 0.6),
    "role": (0.3, 0.2, 0.3, 0.2),
    "main_heading": (2.4, 1.0, 2.4, 1.0),
    "named": (2.3, 0.2, 2.3, 0.2),
    "aside": (-1.0, -2.0, -1.0, -2.0),
    "shape": (1.4, 3.6, 1.4, 3.6),
    "twin": (4.0, 4.0, 4.0, 4.0),
    "stated": (0.2, 1.0, 0.2, 1.0),
    "stated_by_name": (2.4, 1.0, 2.4, 1.0),
    "stated_by_marks": (1.0, 1.0, 1.0, 1.0),
    "in_title": (1.0, 1.0, 1.0, 1.0),
    "from_rule": (1.9, 1.0, 1.9, 1.0),
    "from_stated": (-0.2, 0.0, -0.2, 0.0),
    "from_steps": (0.6, -0.4, 0.6, -0.4),
    "from_part": (-1.9, -0.2, -1.9, -0.2),
    "vocabulary": (2.9, 4.0, 2.9, 4.0),
    "spelling": (1.5, 4.0, 1.5, 4.0),
    "text_before": (2.2, 2.2, 2.2, 2.2),
    "text_after": (2.2, 0.9, 2.2, 0.9),
    "heading": (0.2, 0.2, 0.2, 0.2),
    "labelled_by_name": (2.5, 1.2, 2.5, 1.2),
    "place": (0.6, 0.6, 0.6, 0.6),
    "hidden": (-0.2, -0.2, -0.2, -0.2),
    "nothing": (12.6, 19.2, 13.2, 19.2),
    "had_before": (-0.8, -0.1, -0.8, -0.1),
    "had_after": (-0.6, 0.3, -0.6, 0.3),
    "had_heading": (-0.5, -0.3, -0.5, -0.3),
    "had_twin": (0.0, 0.0, 0.0, 0.0),
    "had_name": (1.0, 0.4, 1.0, 0.4),
    "had_vocabulary": (-1.2, 0.2, -1.2, 0.2),
    "had_spelling": (-1.8, -2.0, -1.8, -2.0),
    "had_repeats": (0.0, -0.7, 0.0, -0.7),
    "had_gaps": (0.0, -0.2, 0.0, -0.2),
    "is_address": (0.1, 2.2, 0.1, 2.2),
    "is_list": (-0.7, 0.0, -0.7, 0.0),
}
ALONE, COLUMN, MASKED_ALONE, MASKED_COLUMN = ({name: row[at] for name, row in _SAME_FIELD.items()} for at in range(4))

# The features of list_and_detail.py, set by hand. "nothing" is what a pair has to reach.
LIST_AND_DETAIL = {"shared_text": 2.0, "same_name": 2.0, "both_titles": 3.0, "telling_type": 2.0, "nothing": 2.0}

# What is assumed where the target does not remember it.
UNKNOWN = {
    "shape": 0.5,
    "length": 0.7,
    "list_items": 3.0,
    "likeness_within": 0.3,  # Of a target with one value.
}
# How much an element's classes count, against those of the element below it.
FADING = {"marks": 0.6, "name": 0.8}
# A text that holds a name's words, or only their synonyms.
MENTION = {"word": 0.4, "meaning": 0.6}
# A name in structured data, against one at the top of a JSON-LD object.
STATED_NAME = {"meta_tag": 0.6, "about_the_site": 0.5, "each_level": 0.3}

# Of same_page.py, set by hand: what each difference from an example takes from a similarity of 1.
SAME_PAGE: dict[str, float] = {
    "path": 1.125,
    "path_with_own_class": 0.3375,  # It has a class that only the example has in its record.
    "further_class": 0.0375,
    "other_classes": 1.4375,
    "lost_classes": 0.875,
    "gained_classes": 0.6125,
    "other_classes_above": 0.9375,
    "classes_above_only_one": 0.4375,
    "other_label": 1.75,
    "no_label": 0.4375,
    "other_slot": 0.4375,
    "shifted_slot": 0.0625,
    "other_sign_before": 1.1875,
    "other_word_before": 0.4375,
    "figure_or_words": 0.25,
    "shape": 1.625,
    "shape_in_place": 0.375,
    "cut_short": 0.5625,  # Its sentence goes on.
    "unpaired_bracket": 1.0,  # Of a cut.
    "holds_more": 0.3125,
    "holds_link": 0.75,  # Where the example has none, and its like siblings have shifted.
    "wraps_other": 0.75,  # The example only wraps a marked element, which it lacks.
    "few_items": 0.2,  # Of a list: 1 for a single item, a half for two.
    "items_left_out": 0.6,  # Of a list: the share of the like things in the record that it lacks.
}
SAME_PAGE_SHARES: dict[str, float] = {"same_label": 0.4}  # Under the example's label, other differences count so much.
