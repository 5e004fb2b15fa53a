"""The weights and thresholds of alignment. A share runs from 0 to 1."""

# How well two tokens of one tag fit into one column. Higher is better, and 0 or less never aligns.
FIT: dict[str, float] = {
    "same_tag": 0.2,
    "shared_classes": 1.0,  # Times their share.
    "shared_signature": 1.0,  # Times its share.
    "same_look": 1.0,
    "same_label": 1.0,
    # Each of the following stands for the whole fit.
    "other_label": -1.0,
    "one_label": -0.1,  # Only one of the two has a label.
    "one_label_same_classes": 0.2,
    "line_break": 0.5,
    "other_classes_same_content": 0.1,
}
SPARSE_COLUMN = 0.1  # A column of one token loses this share of its fit, so that a fuller one wins a tie.

# Shares of the records.
TEMPLATE_TEXT = 0.3  # So many have a text, which is then the template's and not data.
TEMPLATE_HEADING = 0.6  # The same, for a text that heads a value with no colon.
RARE_LABEL, COMMON_LABEL = 0.1, 1 / 3
FIELD = 0.75  # So many have an element, which is then a field and not part of free text.
FIELD_IN_LINK = 0.5  # The same, for an element with a class inside a link.
STEADY = 0.8  # So many have an inline element equally often, or at their start.

SEVERAL_LABELS = 0.3  # So many elements of one kind hold further labels, so the first is not their own.

# How alike the copies of a unit must be to make a list.
LIKE_COPIES = 0.6  # Where their number varies from record to record.
LIKE_NEIGHBOURS = 0.4  # Each copy and the next.
LIKE_COPIES_OF_FIXED_NUMBER = 0.75
