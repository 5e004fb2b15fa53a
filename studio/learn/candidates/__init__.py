"""The rules that might give an example's value: a node to read (source), a selector for it, and a reading of it."""
