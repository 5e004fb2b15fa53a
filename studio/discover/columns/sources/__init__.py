"""Where columns come from: the template's slots, the parts of their texts, widgets, and the headings of groups."""
