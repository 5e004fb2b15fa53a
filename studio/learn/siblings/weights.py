"""How much each feature counts in deciding whether like siblings are a list. The weights are set by hand."""

# The siblings are a list if their features, each from 0 to 1, sum to more than 0.
LIST_OR_COLUMNS: dict[str, float] = {
    "siblings": -0.5,  # Always 1: a click means that value, unless something speaks for a list.
    # Their markup.
    "links": 1.25,
    "list_items": 1.25,  # <li>, <tr>, <article>
    "one_class": 0.75,
    "unmarked": -2.5,  # None of these three.
    "named_as_list": 2.5,  # class="tags"
    "named_as_facts": -1.0,  # class="meta"
    "commas": 1.5,
    # Their number, across the records.
    "many": 2.0,
    "count_varies": 1.0,
    "same_count": -2.5,
    # Texts that several records have.
    "texts_move": 2.0,
    "texts_stay": -2.0,
    # What tells the siblings apart, in the same way in every record.
    "other_labels": -8.0,
    "other_icons": -6.0,
    "other_shapes": -5.0,
    "other_link_targets": -4.0,
    "other_classes": -3.0,
}

PLAINLY_COLUMNS = -2.5  # Below this sum of the differences alone, the siblings are not even records of one kind.

# Where only one record has such siblings, a difference between them may be chance, and counts by this share.
UNCONFIRMED: dict[str, float] = {
    "other_labels": 1.0,
    "other_icons": 0.6,
    "other_shapes": 0.4,
    "other_link_targets": 0.3,
    "other_classes": 0.5,
}
