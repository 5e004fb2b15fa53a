"""Rule files, and other tools' formats."""
