"""Where responses hold the rows that a page shows, and the rule that gives each column from them."""
