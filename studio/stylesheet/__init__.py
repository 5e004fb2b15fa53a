"""Runs another tool's XSLT 1.0 stylesheet in place of a wrapper."""

from studio.stylesheet.isolation import IsolatedStylesheet
from studio.stylesheet.transforming import Stylesheet

__all__ = ["IsolatedStylesheet", "Stylesheet"]
