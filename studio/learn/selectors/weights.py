"""How robust a rule is: the one table of weights, and the constants on its scale.

A rule's cost is the weighted sum of its features, and the lowest wins. One plain class costs 1. The weights are set by
hand; `python -m tests.fitting selector CORPUS` fits them to labelled pages.
"""

SELECTOR: dict[str, float] = {
    # Tags (marks.py).
    "tag_h1": 0.8,
    "tag_title": 1.0,
    "tag_custom": 1.2,  # <product-card>
    "tag_semantic": 1.3,  # <time>, <h2>
    "tag_article": 1.4,
    "tag_structural": 1.6,  # <img>, <thead>
    "tag_other": 2.0,
    "tag_generic": 3.0,  # <div>, <span>
    # Classes and ids (marks.py).
    "plain_class": 1.0,
    "module_class": 1.3,  # [class*="Card_title__"]
    "utility_class": 2.1,  # .mt-2
    "state_class": 5.0,  # .active
    "generated_class": 8.0,  # .css-1x9f
    "classes_before": 0.02,  # For each class that stands earlier in the attribute.
    "digit_in_class": 0.5,
    "modifier_class": 0.3,  # .card--wide, or a name of one or two letters
    "plain_id": 0.9,
    "numbered_id": 1.2,
    "id_prefix": 1.6,  # [id^="post-"]
    "id_suffix": 1.5,
    # Other attributes (marks.py).
    "microdata": 0.6,  # itemprop, property
    "item_type": 0.9,
    "test_hook": 0.9,  # data-testid
    "name_attribute": 1.0,
    "rel_attribute": 1.3,
    "role_attribute": 1.8,  # role, type, aria-label
    "digit_in_attribute": 1.0,
    "link_scheme": 1.0,  # [href^="mailto:"]
    "link_prefix": 2.6,
    "presentation_attribute": 2.2,  # width, color
    "style_attribute": 3.0,
    "data_flag": 1.3,  # [data-price], which is empty
    "data_attribute": 1.9,  # The same, where it has a value.
    "script_type": 1.0,
    # Paths (paths.py).
    "step": 0.25,
    "marked_step": 0.15,
    "unused_mark": 0.6,  # The element has a good mark, and the selector does not ask for it.
    "position": 1.6,
    "siblings_before": 0.1,
    "counted_from_end": 0.6,
    "siblings_after": 0.3,
    "tag_with_class": 0.15,
    "second_class": 0.3,
    # From an ancestor or a sibling (anchors.py).
    "unscoped_class": 0.4,  # On a whole page, although a near ancestor has a good mark.
    "anchor_height": 0.05,
    "descendant": -0.15,
    "descendant_by_tag": 0.3,
    "tag_anchor": 1.5,
    "from_record": -0.15,
    "from_root": 2.5,
    "position_anywhere": 2.2,
    "path_in_cell": 0.3,
    "after_sibling": 1.0,
    "sibling_of_same_tag": 1.0,
    "sibling_in_parent": 0.1,
    "first_block": 1.2,
    # Labels and other texts (labels.py).
    "next_to_label": 0.8,
    "next_text_after_label": 0.9,
    "next_tag_after_label": 1.6,
    "until_next_label": 0.6,
    "all_after_label": 1.4,
    "label_follows": 1.8,
    "icon": 0.3,
    "starts_with_label": 0.8,
    "contains_word": 1.8,
    "contains_unit": 2.0,
    "contains_sign": 2.2,
    "has_digits": 3.6,
    "has_year": 3.4,
    "is_number": 3.0,
    "unscoped_text": 0.2,
    # What tells a fact from the like ones beside it (cues.py).
    "cue_tooltip": 1.7,
    "cue_word": 1.8,
    "cue_link": 1.9,
    "cue_icon": 2.1,
    # Tables (tables.py).
    "column_heading": 1.15,
    "column_heading_with_spans": 0.3,
    "column_number_with_rowspans": 0.9,
    "column_number_with_colspans": 2.5,
    "rows_by_heading": 1.5,
    "later_heading": 0.02,
    "cell_under_heading": 1.1,
    # Text nodes and ranges of siblings (text_ranges.py).
    "own_text": 0.45,
    "first_text": 0.5,
    "more_text_follows": 0.4,
    "text_after_element": 0.3,
    "text_with_condition": -0.6,
    "every_text": 0.6,
    "without_parent": 0.9,
    "range_after_element": 0.1,
    "range_from_start": 0.3,
    "range_for_short_text": 0.4,
    "start_at_first_of_tag": 0.8,
    "start_at_nth_of_tag": 1.2,
    "stop_at_end": 0.05,
    "stop_at_end_of_lines": 0.35,
    "stop_at_tag": 0.1,
    "stop_at_mark": 0.2,
    "stop_at_unseen_break": 0.5,
    # Values outside their record (shared_values.py).
    "outside_record": 0.5,
    "after_record": 1.0,
    "adjacent_to_record": 2.0,
    "path_from_ancestor": 1.6,
    "anywhere_in_ancestor": 1.0,
    "anywhere_before": 1.4,
    "carried_heading": 2.0,
    "fixed_heading": 6.0,  # It gives all records one heading, where there are several like it.
    "row_by_inner_tag": 2.5,
    "row_by_colspan": 2.2,
    "row_by_cell_count": 3.5,
    "parallel_row_by_label": 0.3,
    "parallel_row_ignoring_label": 3.0,
    # Conditions on a selector's matches (conditions.py).
    "negation": 0.1,
    "negated_class": -0.3,
    "generated_class_in_condition": 2.0,
    "has_attribute": 1.1,
    "has_ancestor": 0.9,
    "has_own_text": 3.2,
    "has_path": 0.8,
    "has_path_step": 0.15,
    "has_tag": 1.2,
    "has_mark": 0.5,
    "has_generated_class": 3.0,
    "has_nth_child": 1.4,
    "has_text": 2.6,
    "skips_first": 1.7,
    "skips_last": 2.1,
    "every_nth": 1.8,
    "skips_one": 4.0,
    # Buttons and links (ranking/elements.py).
    "control_attribute": 1.7,  # [title="Next"]
    "control_text": 1.6,
    "mark_repeats_text": -0.2,  # <a class="next">Next</a>
    "matches_other_elements": 1.5,
    # Containers (records/container_search.py).
    "records_without_list": 0.5,  # It would also take like records from a side column.
    "records_by_label": 1.5,
    "record_error": 3.0,  # For each record that is plainly missed, or plainly wrong.
    "error_to_mend": 0.02,  # In choosing which selectors get conditions.
    # Which node is read (candidates/).
    "location_cost": 1.0,  # How unlikely the example meant this location; see locating/weights.py.
    "inner_wrapper": 0.02,
    "wrapper_of_link": 0.55,  # In another record it may hold a badge too.
    "wrapper_of_emphasis": -0.1,  # In another record it may hold the rest of the sentence.
    "cut_from_parent": 0.7,
    "wider_cut": 0.2,
    "part_of_other_value": 2.5,
    "items_as_lines": 0.5,
    "items_split_from_nodes": 1.8,
    "items_split_at_spaces": 8.0,  # Though each is an element. The next one may have two words.
    "items_split_from_text": -1.5,
    "record_itself": 0.3,
    "record_around_elements": 1.9,
    "mentions_name": -0.35,  # The selector holds a word of the property's name.
    "heading_is_name": -0.8,  # Its column's heading does.
    "items_by_sibling": 0.9,  # Items may come in groups, each under a heading of its own.
    "items_child_step": 0.3,
    "items_at_json_top": -0.5,
    # Patterns that cut a text (studio/cutting/).
    "cut_only_number": 0.1,
    "cut_digits": 0.3,
    "cut_token_shape": 0.1,
    "cut_word_in_shape": 0.5,
    "cut_several_words_in_shape": 0.5,
    "cut_number_with_unit": 0.3,
    "cut_code": 0.6,
    "cut_capitals": 0.2,
    "cut_any_word": 1.4,
    "cut_any_text": 0.3,
    "cut_greedy": 0.3,
    "cut_doubtful_end": 1.0,
    "cut_after_nth_separator": 1.2,
    "cut_after_last_separator": 1.1,
    "cut_open_left": 0.65,
    "cut_open_right": 0.45,
    "cut_at_start": 0.2,
    "cut_at_end": 0.35,
    "cut_context": 0.3,
    "cut_context_label": -0.3,
    "cut_context_word": 0.3,
    "cut_context_short": 0.1,
    "cut_context_long": 0.1,
    "cut_context_past_quote": 0.3,
    "split_whole_text": 0.4,
    # What the rule gives on the pages (ranking/).
    "missed_record": 3.0,  # For each other record without a value; one that is unlike the examples counts partly.
    "wrong_record": 9.0,
    "unasked_value": 7.0,  # For each example that does not mention a value, and gets one.
    "extra_items": 1.0,  # For each doubling of an example's list.
    "first_of_several": 1.3,
    "several_elsewhere": 0.5,  # For each other record in which it matches more than in the example.
    "leaves_examples": 8.0,  # It needs a further layout,
    "missed_example": 0.8,  # for so many examples.
    "wrong_example": 24.0,  # No later layout can mend that.
    "missed_guess": 3.0,  # For each example that a program guessed, and that it misses or gets wrong.
    "doubt_unconfirmed": 1.0,  # It relies on a text that only one record shows.
    "doubt_in_records": 0.9,  # Several records share the text, which may still be data.
    "doubt_confirmed": 0.15,
}

# A part's features count only by this share where something else already narrows the search.
SHARES: dict[str, float] = {
    "in_cell": 0.2,
    "under_anchor": 0.35,
    "tag_as_anchor": 0.3,
    "in_first_block": 0.1,
    "scope_of_label": 0.4,
    "path_after_label": 0.7,
    "mark_after_label": 0.2,
    "parent_of_labelled_text": 0.8,
    "start_of_range": 0.6,
    "nearest_outside": 0.3,
    "in_condition": 0.5,
    "inner_mark": 0.4,
}

# About the least that each generator's selectors cost. The search calls a generator only once it has come that far.
LEAST_COSTS: dict[str, float] = {
    "record": 0.3,
    "column": 0.3,
    "text_range": 0.3,
    "direct": 0.5,
    "outside": 0.5,
    "script": 0.6,
    "label": 0.7,
    "own_text": 0.8,
    "anchor": 1.1,
    "heading": 1.1,
    "first_block": 1.5,
    "cue": 1.7,
    "carried_heading": 2.0,
}

# Grades of marks: a mark has the grade if it costs less.
DECLARED_MARK = SELECTOR["plain_class"]  # An id, microdata or a test hook.
STRONG_MARK = 1.5  # Enough by itself to find a place on the page.
GOOD_MARK = 1.6  # A selector that does not use it pays for that.
MEANINGFUL_MARK = SELECTOR["utility_class"]
USABLE_MARK = 2.5  # Better than the bare tag.
LASTING_MARK = SELECTOR["state_class"]
SCOPING_MARK = SELECTOR["plain_class"] + 0.1  # On a near ancestor, it is worth naming.

SAFE_CONDITION = 2.0  # A single value takes no dearer condition.
OFFERED_SELECTOR = 6.0  # No dearer one is offered to the user for a container.

# The doubt that what a selector relies on is one record's data, on the scale of a label's doubt (0 to 4).
DOUBTS: dict[str, float] = {
    "unit": 0.5,  # <b>4</b> bedrooms
    "sign": 0.5,  # $
    "digits": 2.0,
    "mark_names_value": 2.0,  # `.brand-casio` will not find the next brand.
    "label_of_list": 2.0,  # At most; a heading above a list is hardly data.
}

# How far a search looks beyond its best rule, in cost.
MARGINS: dict[str, float] = {
    "refinement": 0.5,  # A candidate gets conditions only if it costs this much less than the best rule.
    "container_refinement": 0.3,
    "second_selector": 2.5,  # A container gets one only if its missed records cost this much.
    "inexact": 0.5,  # It goes on for this long after a rule that misses a few guessed examples.
    "fallback": 2.5,
    "runner_up": 3.0,  # Rules this near are kept, since they may complete the best one.
    "alternative": 12.0,  # For the rules from which the user chooses.
}
