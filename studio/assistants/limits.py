"""The limits on what an assistant is told."""

ANSWER_BYTES = 4_000  # Of one tool's answer. Texts and lists are shortened to fit; the files are whole.
SHOWN_ROWS = 3  # In one answer.
