"""Values that an element shows without a text: stars, a yes or no icon, a form control. `kinds.py` tells which."""
