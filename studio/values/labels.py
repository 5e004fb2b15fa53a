"""The parts of a label such as "Weight:", as texts of regular expressions. `features` finds the labels of values."""

COLON = r"[:：](?!//)"  # Not that of an address.
LABEL_WORD = r"[^\W\d_]+(?:-[^\W\d_]+)?"
WHOLE_LABEL = rf"[^\W\d_][\w .'/-]{{0,30}}{COLON}"
