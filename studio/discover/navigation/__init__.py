"""Next links and search forms."""
