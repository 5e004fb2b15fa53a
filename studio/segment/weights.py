"""How much each feature counts in deciding where records begin and end.

The weights are set by hand. `python -m tests.fitting segmentation CORPUS` fits SEGMENTATION (docs/fitting.md); take
its table where that does better on the sites held out.
"""

# A candidate's score is the sum of its features times these. It has only the features that its search has evidence for.
SEGMENTATION: dict[str, float] = {
    # Around examples (features/example_fit.py). A candidate that does not score above 0 is no reading of them.
    "holds_examples": 2.0,  # Always 1.
    "repeats": 3.0,  # There is more than one record.
    "support": 0.5,  # The logarithm of the number of records, doubtful ones counting in part,
    "sure_records": 1.5,  # and of the number beyond doubt.
    "adds_little": -8.0,  # A coarser list has about as many records.
    "splits_groups": 1.5,  # The number of coarser lists whose records each hold several of these.
    "shares_values": -0.1,  # Some of the examples' values lie outside the record.
    "lone_element": 0.5,  # The only record is one element that holds every value,
    "lone_item": 1.0,  # which is a list item or a block with a class;
    "lone_depth": 0.02,  # the number of coarser candidates.
    "separated": -0.05,  # Rules or breaks part the records.
    "separated_text": 0.5,  # They do, and a record begins with bare text.
    "breaks_between_elements": -12.0,  # Single breaks part records that elements bound too.
    "transposed": 12.0,  # The records lie across lists.
    "transposed_by_chance": -24.0,  # They do, but the same values make a plain list too.
    # The records are only parts of the real ones, or their groups (features/wrong_level.py has an example of each).
    "shares_a_neighbour": -30.0,
    "shares_around_a_list": -24.0,
    "shares_with_counted_ranges": -24.0,
    "shares_with_a_fact_sheet": -24.0,
    "shares_with_first_items": -24.0,
    "shares_with_a_bare_value": -24.0,
    "is_group_of_one": -24.0,
    "is_group_under_a_span": -24.0,
    "splits_into_ranges": -16.0,
    "splits_headed_columns": -16.0,
    "splits_at_one_index": -16.0,
    "splits_into_bare_values": -16.0,
    # Without examples: which list is the page's main one (features/salience.py). Each is a logarithm.
    "fan_out": 0.5,
    "content_size": 1.5,
    "tag_count": 0.25,
    "repeated_paths": 1.0,
    "link_pattern": 0.75,
    "query_words": 0.5,
    "regularity": 1.5,
    "evenness": 1.0,
    "closeness": 1.0,
    "variety": 0.5,
    "prominence": 1.5,
    "plain_text": 0.75,
    "wholeness": 1.0,
    "singleness": 1.0,
    # Without examples: whether it is a list at all (features/non_lists.py). It is offered if these sum to more than 0.
    "siblings_repeat": 2.0,  # Always 1.
    "is_chance": -4.0,
    "is_boilerplate": -4.0,
    "is_menu": -4.0,
    "is_form": -4.0,
    "is_choice": -4.0,
    "is_consent_banner": -4.0,
    "is_filter": -4.0,
    "is_tag_cloud": -4.0,
    "is_fact_sheet": -4.0,
    "is_prose": -4.0,
    "is_sentence": -4.0,
    # Against a remembered list (repair/scoring/list_features.py). The sum is the log odds that this is the list.
    "remembered": -5.0,  # Always 1.
    "mean_fit": 3.0,  # How well the properties find columns in these records,
    "best_fit": 1.0,  # and the best of them.
    "size": 1.0,  # The logarithm of the number of complete records,
    "enough": 1.0,  # and of their share of the remembered number, up to all.
    "complete": 2.0,  # The share of records that are complete.
    "record_length": 1.0,  # The records are as long as they were,
    "record_marks": 1.0,  # have the ids and classes that they had,
    "list_heading": 1.0,  # and stand under the same heading.
    "now_in_menu": -4.0,  # They are in a menu or a footer, whose links also have titles.
    "elements": 0.3,  # The share of records that are one element.
    "old_rule": 2.0,  # The old rule gives these records.
    "discovered": 2.0,  # 1 over their rank among the page's lists.
}

# The limits that tell a list from other repeats (features/non_lists.py). Most are shares of the records.
NON_LIST_LIMITS: dict[str, float] = {
    "most": 0.6,
    "nearly_all": 0.8,
    "lopsided": 0.7,  # One record has this share of the text,
    "lopsided_regularity": 0.9,  # and the records are less regular than this.
    "least_regularity": 0.35,  # Of very many records;
    "chance_regularity": 0.75,  # this is added, over their number.
    "rich_size": 60,  # The usual number of characters of records that are more than navigation.
    "menu_item_size": 24,  # The same, at most, of a menu's items,
    "filter_size": 40,  # of a filter's or a choice's,
    "fact_size": 50,  # and of a fact sheet's rows.
    "menu_length": 15,  # Items.
    "page_number_size": 3,
    "page_numbers": 0.5,
    "main_share": 0.3,  # Links with this share of the page's text are its content.
    "index_length": 5,  # So many links are not in alphabetical order by chance.
    "cloud_sizes": 4,  # Links in so many sizes of type are a tag cloud.
    "text_boxes": 0.4,
    "form_row_leaves": 2,
    "form_links": 2,
    "fewest_figures": 0.15,  # A fact sheet has figures in some rows,
    "most_figures": 0.85,  # and not in all.
    "bare_list_share": 0.4,  # Of the page's text, from which bare items are its content.
    "prose_sample": 10,  # Records.
    "paragraph_size": 30,
    "sentence_share": 0.25,  # Of a parent's text, that stands between its links.
}

# The limits in the features that choose the main list (features/salience.py).
SALIENCE_LIMITS: dict[str, float] = {
    "floor": 0.2,  # Added to a share, so that a region which has none of something is not ruled out.
    "regularity_floor": 0.01,
    "plain_text_floor": 0.1,
    "huge_record": 3,  # A record counts for at most so many of the usual size.
    "cells": 8,  # Of a row, that count as paths.
    "title_size": 30,  # Characters of a link that is surely a title.
    "size_slack": 10,  # Characters more or less that hardly count.
    "boilerplate": 0.1,  # The prominence of navigation, adverts and what is hidden,
    "aside": 0.4,  # and of a carousel, or a box of related or featured things.
    "all_link": 0.9,  # The share of the text in links, from which a record of two values is bare too.
    "linked_values": 0.5,  # The most that links count against records of several values.
    "unlinked_wholeness": 0.5,
    "bullet_size": 12,  # Characters of a rank or bullet before a record's link.
    "several_records": 0.85,  # What a record that is really several takes from singleness.
    "twin_paths": 0.75,  # The share of a node's paths that its twin has.
}

# What each difference from an example record takes from an element's similarity of 1 (similarity/records.py).
RECORD_DISTANCE: dict[str, float] = {
    "false_record": 2.0,  # A heading, a total or an advert.
    "other_tag": 0.9,
    "other_tag_same_class": 0.3,
    "other_class": 1.15,
    "class_on_one": 0.6,  # Only one of the two has a class.
    "lacks_classes": 0.35,  # Times the share of the example's classes that it lacks.
    "adds_classes": 0.05,
    "other_id_series": 1.15,  # The example is `post-17`, and this is no `post-…`.
    "other_presentation": 0.15,
    "other_index": 0.2,  # The examples have one index under their parents, and this has another.
    "other_neighbour": 0.3,  # For each thing around an inline element that differs,
    "neighbour_on_one": 0.12,  # or that only one of the two has.
    "lacks_elements": 0.7,  # Times the share of the example's paths that it lacks,
    "adds_elements": 0.35,  # and of its own that the example lacks.
    "other_size": 0.22,  # For each doubling of its text beyond the usual.
    "no_first_value": 0.65,
    "no_values": 0.6,
    "missing_values": 0.6,  # Times their share.
    "other_value_shapes": 0.6,  # Times their mean unlikeness.
    "value_in_aside": 1.0,  # Its first value lies in a carousel, so it is a box of other records.
    "moved_value": 0.1,  # A value has gained or lost emphasis around it.
}
RECORD_DISTANCE_FACTORS: dict[str, float] = {
    "other_parent": 1.25,  # On the whole distance, under another parent than the examples'.
    "sibling_item": 0.8,  # On the differences in content, for an `li` or `article` beside an example.
    "data_row": 0.25,  # On the differences of a table's row that has the same cells as the example.
    "continued": 0.2,  # On the ancestors' differences, for a distinctive record under no heading of another rank.
    "same_structure": 0.45,  # On a difference in class, where the content is built alike.
    "forgiven": 0.55,  # The share of the other differences that having all the example's classes takes away.
}

# What each difference between its ancestors and the examples' adds to that distance (similarity/ancestors.py).
ANCESTOR_DISTANCE: dict[str, float] = {
    "other_tag": 0.3,  # For each edit between the two lines of tags.
    "forks_higher": 0.07,  # For each level that the lines part above where the examples do.
    "other_region": 1.2,  # It lies in a `nav`, `aside` or the like, and the examples do not.
    "aside": 1.6,  # It lies in a carousel, a sidebar or a box of related things, and the examples do not.
    "other_heading_rank": 0.8,  # It lies in another kind of block, under a heading of another rank.
    "other_columns": 1.2,  # Its table has other column headings.
    "same_columns": 0.1,  # The most that all differences cost, where it has the same.
    "parallel_section": 0.1,  # The most that the names of two sections of one series cost.
    "other_column": 0.3,
    "other_class": 1.0,
    "class_on_one": 0.4,
    "other_utility_class": 0.15,
    "other_id": 0.95,
    "id_on_one": 0.475,
    "other_id_same_class": 0.2375,
    "other_presentation": 0.2,
}

# When two parts of a page hold one list (similarity/sections.py, table_rows.py and copies.py).
SECTION_LIMITS: dict[str, float] = {
    "siblings_to_heading": 3,  # A list's heading is among so many elements before it,
    "texts_beside_heading": 3,  # in a block with at most so many texts.
    "index_heading": 4,  # Characters of a heading that is only a letter or a year.
    "series": 3,  # So many headed blocks in a row are sections.
    "rows_to_headings": 2,  # Column headings are among a table's first so many rows.
    "same_columns": 0.66,  # The share of headings that agree, in two tables of one list.
    "unheaded_cells": 4,  # With so many filled cells in a row, a table without headings holds data.
    "filled_cells": 0.5,  # A data row fills this share of the cells that the example does.
    "distinctive_paths": 4,  # With so many paths, a record is known by its own markup.
    "variants": 8,  # Records with more variants of markup are not searched for copies.
    "variant_levels": 5,  # The ancestors that tell a variant.
    "identity_texts": 4,  # A copy has so many first texts in common with its original.
    "copied": 0.8,  # A variant is a copy if another has this share of its records.
}

# How much a column of a changed page looks like a remembered property, before its records are known. The best
# columns suggest records (repair/candidates/anchors.py). All but the first are features of the `fields` room.
ANCHOR_COLUMN: dict[str, float] = {
    "enough_values": 2,
    "shape": 3,
    "length": 1,
    "variety": 2,
    "vocabulary": 3,
    "spelling": 1,
    "own_marks": 1,
    "named": 1,
    "aside": -1,
}
