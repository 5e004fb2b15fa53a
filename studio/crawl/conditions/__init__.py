"""The conditions of `--where`: their language, and the comparisons that they make."""
