"""Learning from example values. learning.py gives the steps."""
