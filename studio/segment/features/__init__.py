"""The named features of segmentations. weights.py says how much each counts."""
