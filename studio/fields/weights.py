"""How much each feature counts in deciding whether values are the same field."""

# The features of scoring.py, then those of threshold.py. `python -m tests.fitting` fits them to labelled pages.
# Four weights each: a page's own value and a list's column where the examples are readable, and both where masked.
_SAME_FIELD = {
    "same_values": (1.5, 1.5, 1.5, 1.5),
    "near_values": (0.3, 0.2, 0.3, 0.2),
    "length": (0.8, 1.0, 0.8, 1.2),
    "items": (1.1, 1.0, 1.1, 1.0),
    "same_count": (0.7, 1.0, 0.7, 1.0),
    "filled": (1.0, 5.7, 1.0, 5.9),
    "variety": (1.6, 1.7, 1.6, 2.0),
    "whole": (0.2, 1.5, 0.2, 1.7),
    "attribute": (0.4, 1.1, 0.4, 1.0),
    "marks": (0.2, 0.2, 0.2, 0.2),
    "own_marks": (0.2, 0.2, 0.2, 0.2),
    "tags": (0.2, 0.2, 0.2, 0.2),
    "own_tag": (0.3, 0.2, 0.3, 0.2),
    "role": (0.3, 1.5, 0.3, 1.4),
    "main_heading": (2.4, 1.1, 2.4, 1.1),
    "named": (2.3, 0.5, 2.3, 0.5),
    "aside": (-1.0, -1.9, -1.0, -1.5),
    "shape": (1.4, 1.6, 1.4, 1.0),
    "twin": (4.0, 4.0, 4.0, 4.0),
    "stated": (0.2, 1.0, 0.2, 1.0),
    "stated_by_name": (2.4, 1.0, 2.4, 1.0),
    "stated_by_marks": (1.0, 1.0, 1.0, 1.0),
    "in_title": (1.0, 1.0, 1.0, 1.0),
    "from_rule": (1.9, 0.7, 1.9, 0.8),
    "from_stated": (-0.2, 0.0, -0.2, 0.0),
    "from_steps": (0.6, 1.1, 0.6, 1.2),
    "from_part": (-1.9, -1.7, -1.9, -2.1),
    "vocabulary": (2.9, 0.2, 2.9, 1.5),
    "spelling": (1.5, 3.9, 1.5, 3.1),
    "text_before": (2.2, 0.2, 2.2, 0.2),
    "text_after": (2.2, 1.6, 2.2, 0.8),
    "heading": (0.2, 1.2, 0.2, 1.2),
    "labelled_by_name": (2.5, 1.0, 2.5, 1.0),
    "place": (0.6, 2.0, 0.6, 2.0),
    "hidden": (-0.2, -0.2, -0.2, -0.2),
    # Of repair/scoring/role_features.py. A page's own values have no roles.
    "same_kind": (0.0, 1.5, 0.0, 1.5),
    "other_kind": (0.0, -0.2, 0.0, -0.2),
    "lost_kind": (0.0, -0.5, 0.0, -0.5),
    "only_of_kind": (0.0, 1.2, 0.0, 1.2),
    "first_of_kind": (0.0, 1.6, 0.0, 1.9),
    "is_title": (0.0, 4.0, 0.0, 3.9),
    "takes_title": (0.0, -2.3, 0.0, -2.5),
    "is_summary": (0.0, 2.8, 0.0, 2.8),
    "title_link": (0.0, 3.9, 0.0, 4.1),
    "captioned": (0.0, 4.0, 0.0, 4.0),
    "named_by_discovery": (0.0, 1.5, 0.0, 1.6),
    "struck": (0.0, -6.0, 0.0, -6.0),
    "joins_blocks": (0.0, -2.6, 0.0, -2.6),
    "gained_part": (0.0, -3.0, 0.0, -3.0),
    "mixed_markup": (0.0, -2.3, 0.0, -2.2),
    "nothing": (12.6, 21.6, 13.2, 23.4),
    "had_before": (-0.8, 0.6, -0.8, 0.7),
    "had_after": (-0.6, -0.2, -0.6, -0.1),
    "had_heading": (-0.5, 0.5, -0.5, 0.5),
    "had_twin": (0.0, 0.0, 0.0, 0.0),
    "had_name": (1.0, 0.8, 1.0, 1.0),
    "had_vocabulary": (-1.2, -0.8, -1.2, -2.5),
    "had_spelling": (-1.8, -3.0, -1.8, -2.2),
    "had_repeats": (0.0, 1.0, 0.0, 1.0),
    "had_gaps": (0.0, -0.8, 0.0, -0.7),
    "had_kind": (0.0, 0.1, 0.0, 0.1),
    "had_title": (0.0, 1.2, 0.0, 1.3),
    "is_address": (0.1, 1.0, 0.1, 1.0),
    "is_list": (-0.7, 0.0, -0.7, 0.0),
}
ALONE, COLUMN, MASKED_ALONE, MASKED_COLUMN = ({name: row[at] for name, row in _SAME_FIELD.items()} for at in range(4))

# For a rule that still reads from the markup that it did. Set by hand.
WORKING_RULE = {
    "same_marks": 0.9,  # So alike are the words of its old and new path,
    "benefit": 2.5,  # and so much is added to its sum;
    "unrefuted": 9.0,  # or so much, where nothing is remembered that could speak against it.
}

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
