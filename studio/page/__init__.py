"""Bytes to a tree, whether they are HTML, JSON or XML, and what a person sees of it."""

from turbohtml import Document, Element, Node, Text

from studio.page.controls import adjacent, ellipsis_before, excerpt_of
from studio.page.data.formats import DATA_SUFFIXES
from studio.page.data.json_text import Number
from studio.page.data.nodes import css_string, data_key, data_kind, has_markup, html_of, is_data, key_selector, members
from studio.page.forms import form_controls
from studio.page.grids import DivGrid, div_grid_of
from studio.page.images import image_address
from studio.page.landmarks import BOILERPLATE, BOILERPLATE_ROLES, BOILERPLATE_TAGS, FRAME_TAGS
from studio.page.links import encoded, parse_url, percent_encoded, resolve
from studio.page.page import Page
from studio.page.selectors import Finder, Match, css_finder, xpath_finder, xpath_literal
from studio.page.struck import former_prices, is_former_price, is_struck
from studio.page.tables import Grid, grid_of
from studio.page.text import BLOCKS, spaced_text, text_without, tidy, visible_text
from studio.page.visibility import UNSEEN, hidden_elements, is_hidden, is_shown, left_out

__all__ = [
    "BLOCKS",
    "BOILERPLATE",
    "BOILERPLATE_ROLES",
    "BOILERPLATE_TAGS",
    "DATA_SUFFIXES",
    "FRAME_TAGS",
    "UNSEEN",
    "DivGrid",
    "Document",
    "Element",
    "Finder",
    "Grid",
    "Match",
    "Node",
    "Number",
    "Page",
    "Text",
    "adjacent",
    "css_finder",
    "css_string",
    "data_key",
    "data_kind",
    "div_grid_of",
    "ellipsis_before",
    "encoded",
    "excerpt_of",
    "form_controls",
    "former_prices",
    "grid_of",
    "has_markup",
    "hidden_elements",
    "html_of",
    "image_address",
    "is_data",
    "is_former_price",
    "is_hidden",
    "is_shown",
    "is_struck",
    "key_selector",
    "left_out",
    "members",
    "parse_url",
    "percent_encoded",
    "resolve",
    "spaced_text",
    "text_without",
    "tidy",
    "visible_text",
    "xpath_finder",
    "xpath_literal",
]
