"""Bytes to an HTML5 tree, and what a person sees of it."""

from turbohtml import Document, Element, Node, Text

from studio.page.images import image_address
from studio.page.page import Page
from studio.page.selectors import Finder, Match, css_finder, xpath_finder, xpath_literal
from studio.page.tables import Grid, grid_of
from studio.page.text import BLOCKS, UNSEEN, spaced_text, tidy, visible_text

__all__ = [
    "BLOCKS",
    "UNSEEN",
    "Document",
    "Element",
    "Finder",
    "Grid",
    "Match",
    "Node",
    "Page",
    "Text",
    "css_finder",
    "grid_of",
    "image_address",
    "spaced_text",
    "tidy",
    "visible_text",
    "xpath_finder",
    "xpath_literal",
]
