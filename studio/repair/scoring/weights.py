"""How much each feature counts in choosing a list on the changed page."""

# Of list_features.py, set by hand. "nothing" is what the best way to cut a list has to reach.
RECORDS = {
    "mean_fit": 3,
    "best_fit": 1,
    "size": 1,
    "enough": 1,
    "sound": 2,
    "record_length": 1,
    "record_marks": 1,
    "list_heading": 1,
    "elements": 0.3,
    "old_rule": 2,
    "discovered": 2,
    "nothing": 5,
}
