"""The rule of a repeating container, once `studio.segment` has decided which nodes are its records."""
