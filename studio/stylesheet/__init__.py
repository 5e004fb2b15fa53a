"""Runs another tool's XSLT 1.0 stylesheet in place of a wrapper."""

from studio.stylesheet.transforming import Stylesheet
from studio.stylesheet.xml_names import xml_name

__all__ = ["Stylesheet", "xml_name"]
