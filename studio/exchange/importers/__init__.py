"""Other tools' rules as wrappers."""
