"""The generators of selectors. Each yields selectors with named features, and weights.py says what those cost."""
