"""The bounds on repair."""

REPAIR_ELEMENTS = 20_000  # Elements of a page in which values are sought.
REPAIR_RECORD_ELEMENTS = 1000  # Elements of a record in which values are sought.
REPAIR_RECORDS = 300  # Records of a list that are studied; the new rules then cover all.
REPAIR_VALUE = 200  # Elements inside the largest value that repair considers.
REPAIR_DEPTH = 80  # Levels below a page or a record in which values are sought.
