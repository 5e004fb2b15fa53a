"""The embedded browser, and how what it shows relates to the tree that rules run on."""
