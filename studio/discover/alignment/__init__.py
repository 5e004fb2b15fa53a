"""From a list's records to the template that they were made from. `template.py` gives the steps."""
