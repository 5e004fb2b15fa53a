"""How unlikely it is that an example means a location. These are costs, set by hand: the lowest sum wins."""

# Of one location. An element's whole visible text costs nothing.
LOCATION: dict[str, float] = {
    "among_siblings": 0.1,  # A text node or a range, and no element.
    "figure_without_unit": 0.2,
    "part_of_text": 1.3,
    "other_character": 0.01,  # For each further character of that text.
    "figure_among_words": 2.2,  # There may be other numbers next time.
    "cut_figure": 0.8,
    "cut_amount": 0.4,  # Better than its figure: the next amount may have a minus before its currency.
    "aside": 0.6,  # Hidden, or outside the main content.
    "grouped_options": 0.9,  # On a page's only list of options, so that its options are tried as records first.
    "widget": -0.1,  # Stars, an icon, or a form control, which also holds the text of its chosen option.
    "top_of_scale": 3.0,  # The second 5 of "5 out of 5".
    "tooltip_date": 0.5,
    "image": -0.3,
    "href": -0.2,
    "src": 0.0,
    "datetime": 0.0,
    "content": 0.3,
    "alt": 1.1,
    "value": 1.3,
    "other_attribute": 1.0,
    "short_attribute": 1.0,  # One or two characters are there by chance.
    "address_in_attribute": 0.1,  # data-src, poster
    "address_among_others": 0.5,  # srcset, style
    "page_title": 0.8,
    "part_of_stated": 1.8,
    "other_stated_character": 0.005,
    "stated_amount": 1.0,  # Data for programs spells amounts in its own way, which only now and then is the page's.
    "linked_data": -0.7,  # JSON-LD
    "linked_data_step": 0.15,
    "linked_data_aside": 1.2,  # About the site, or about a thing that the page only mentions.
    "linked_data_of_page": 0.6,  # About the page, and not about what it shows.
    "linked_data_in_other_script": 1.0,
    "other_json": 0.9,
    "other_json_step": 0.1,
    "missing": 99.0,  # In choosing an example's page.
}

# Of a location as part of one record (placement.py).
PLACEMENT: dict[str, float] = {
    "part": 1.0,
    "off_page": 4.0,  # A record of a list is hardly in the page's head, or in a script.
    "height": 0.3,  # For each level up to the ancestor that it shares with the record's rarest value.
    "record_size": 0.4,  # For each doubling of the smallest record that holds both.
    "in_other_record": 3.0,
    "part_of_other_value": 3.0,
    "taken": 3.0,  # By another value of the record.
    "before_previous_item": 0.9,
    "equal_values_swapped": 0.05,  # They stand in another order than their names.
    # Between the placements of two examples.
    "path_difference": 0.5,  # For each tag.
    "other_attribute": 1.0,
    "order_difference": 0.5,  # For each value that is out of order.
    "same_record": 6.0,
}

# Of a location from which a rule is learnt, once its record is known (options.py).
OPTION: dict[str, float] = {
    "not_as_placed": 0.25,
    "stated_beside_shown": 4.0,  # An alt or a hidden field, where the record shows the value.
    "other_column": 3.0,  # Another cell of the placed one's row, whose heading is not the value's name.
    "taken_in_record": 8.0,  # The record has another, equal value there.
    "taken_in_every_record": 200.0,  # No example tells the two apart, and a fuller column is no reason to take it.
    "taken_on_page": 0.8,  # On a single-record page, labels and names know better.
    "item_cut_differently": 2.0,  # In tags of path difference.
}

PLAIN_LOCATION = 1.6  # One that costs less is surely meant, rather than a part of some text.

# A dearer placement of the examples must make a better list (examples/lists.py).
PLACEMENT_MARGIN = 1.5  # One that costs this much more is tried only while no list is found.
PLACEMENT_DISCOUNT = 0.6  # Its records count less by this share, for each unit of cost.
PLACEMENT_GAIN = 1.3  # It needs so many times the records.
