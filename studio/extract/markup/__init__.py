"""Reading records by a marked-up sample: tokens in classes, matched to the sample by edit distance."""
