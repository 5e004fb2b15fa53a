"""The costs by which values, records and rules in data are chosen. The lowest sum wins."""

# Of a place where an example's value stands.
VALUE = {
    "in_html": 0.5,  # In the HTML of a string.
    "converted": 0.5,  # A link that is resolved, or a number or date that is spelt otherwise.
    "part": 2.0,  # Cut from a longer text.
    "shared": 3.0,  # Outside the record, as a group's name is.
}
# Of taking some elements for the examples' records.
RECORDS = {
    "other_path": 2.5,  # A value that lies at different paths in two examples.
    "other_list": 2.0,  # Two examples lie in different lists.
    "item_of_inner_list": 0.3,  # A single value that is one item of a list inside the record.
    "step": 0.02,  # From the record to a value.
    "log_records": -0.5,  # The logarithm of the number of records that have most of the values.
}
# Of a rule for a value.
RULE = {
    "wrong_example": 100.0,
    "missed_example": 10.0,
    "unfilled": 2.0,  # The share of the other records in which it finds nothing.
    "by_name": -0.8,  # It finds an item of an array by a name in it, not by its place.
    "same_name": -2.5,  # The key is the column's name, which outweighs gaps.
    "like_name": -0.3,
    "step": 0.05,
    "later_option": 0.01,
    "later_reading": 0.1,
}
