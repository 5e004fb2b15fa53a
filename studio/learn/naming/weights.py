"""How much each source of a name counts, and what makes a column the title of its records. Higher wins."""

NAME_SOURCES: dict[str, float] = {
    "json_key": 10.0,
    "column_heading": 9.0,
    "label": 8.0,  # The same in most records.
    "old_price": 7.6,  # An amount that is struck through.
    "structured_data": 7.5,  # Microdata, RDFa, a meta tag's name, `rel=author`.
    "data_attribute": 7.2,  # The value is read from `data-NAME`.
    "marked_title": 7.0,  # The title, whose class or test id calls it one.
    "title": 6.8,  # The column that best fits `TITLE`.
    "telling_values": 6.6,  # "4.5 out of 5", an e-mail address, a postcode with its town.
    "marked_field": 6.5,  # A class or test id names a known field that the values fit.
    "field_word": 6.2,  # The text or tooltip beside it is a known field's name, in most records.
    "spoken_label": 5.3,  # An `aria-label` that holds the value and the same words in each record.
    "tag": 5.2,  # `<time>`, `<address>`, `<figcaption>`.
    "link_target": 5.0,  # It links to `/author/…` or `/tag/…`.
    "icon": 4.8,
    "record_kind": 4.7,  # An amount in a job's record; a figure up to five before a count in brackets.
    "long_heading": 4.6,  # A column's heading of many words, which may hold its sorting controls.
    "likely_values": 4.5,  # Amounts, dates.
    "plain_amount": 4.4,  # Of several prices, one with no words around it.
    "marked_role": 4.0,  # A class names only its place in the design: subtitle, badge.
    "marked_nearby": 3.5,  # A known field in the class of an element around it.
    "marked_word": 3.0,  # Any other word of a semantic class.
    "guess_from_record": 2.8,  # The short text beside a job's title; people's names beside a date.
    "unit": 2.5,  # "4 rooms".
    "fallback": 1.0,  # "text", "number", "description".
}
AGREEMENT = 0.6  # Added for each further source that gives a column the same name.

TITLE: dict[str, float] = {
    "main_heading": 2.0,  # In an `h1`.
    "heading": 2.0,
    "marked_title": 2.5,
    "marked_otherwise": -2.5,  # Its markup or its links call it another field.
    "linked": 1.5,
    "main_link": 1.5,  # It has more text than any other linked column.
    "picture_link": 0.5,  # The record's picture has the same link.
    "first": 0.75,  # The record's first column of words.
    "bold": 0.5,
    "sentence": -1.0,  # The share of its values that end with a full stop.
    "length": 1.5,  # From 0 to 1, which is a length usual for titles.
    "long": -1.5,  # A paragraph.
    "variety": 3.0,  # The share of its values that differ.
    "filled": 2.0,  # The share of the records that have it.
    "digits": -4.0,  # The share of digits in its characters.
    "other_values": -3.0,  # Its values look like dates, prices or the like.
}
LEAST_TITLE = 6.4  # A column that scores less is no title, even if it is the best.
