"""How much each sign of a wrong result counts, and the limits within which it is seen. All are set by hand."""

# Of several doubts, the one with the highest weight is asked first. A sign with a weight of 0 is not sought.
SIGNS: dict[str, float] = {
    "missed_record": 6.0,  # Something outside the records is much like them.
    "odd_record": 5.0,  # A record lacks most of what the others have.
    "crowded_record": 4.5,  # In a record, several columns match several things each.
    "missed_value": 4.0,  # A record has no value, but holds something that is much like one.
    "rival_value": 3.5,  # Another place in the records fits the examples too, and gives something else here.
    "odd_value": 3.0,  # A value is unlike the rest of its column.
    "second_value": 2.0,  # The rule matches two things in a record, and takes the first.
    "cut_value": 1.0,  # The rule cuts a text that it leaves whole in the examples.
}

LIMITS: dict[str, float] = {
    "records": 200,  # So many records, evenly spread, are looked at.
    "fewest_records": 4,  # Fewer have no usual look.
    "elements": 150,  # Of a record, that are searched for a missed value.
    "missed_record": 0.3,  # The similarity above which an element may be a record.
    "usual": 0.75,  # A column that so many records fill is expected in all.
    "always": 0.95,  # Where so many have a link or another attribute, any such in the rest may be the missed one.
    "lacking": 0.5,  # An odd record lacks this share of the expected columns.
    "like_shape": 0.85,  # From this likeness on, a text has the shape of a column's values.
    "like_field": 0.3,  # From this similarity on, something in a record may be its missed value.
}
