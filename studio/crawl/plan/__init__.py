"""From what the user asked to a checked job and its first pages."""
