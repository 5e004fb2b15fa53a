"""Exports a wrapper as one Python file that runs without the studio.

The file has no extractor of its own. `rules` writes the wrapper as a Python expression, `runtime` holds the short
programs that walk a site, and `inlining` copies the studio's own definitions that those programs use. `programs` puts
the three together.
"""
