"""The generators of segmentations. They propose, and never judge."""
