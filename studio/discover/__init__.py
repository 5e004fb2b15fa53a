"""Records, next links and search forms, found without examples."""
