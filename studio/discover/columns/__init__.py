"""From a template's slots to a table of named columns. `table.py` gives the steps."""
