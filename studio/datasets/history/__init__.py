"""Recording versions, and the store that holds the latest one whole and the earlier ones as differences."""
