"""The job pane: the one place that tells the state of the job and carries messages, beside the page.

pane.py lays it out. facts.py draws the standing lines, summary.py words those on rows, cards.py draws a message
with its buttons, and flow.py wraps a row of buttons.
"""
