"""Learning from clicks. All that is known lies in the wrapper, so nothing here keeps state. Start at clicks.py."""
