"""Names and texts of a page, in a form that XML can hold."""

import re

from lxml import etree

NOT_XML = re.compile("[\x00-\x08\x0e-\x1b\ud800-\udfff\ufffe\uffff]")
CONTROL_SPACE = re.compile("[\x0b\x0c\x1c-\x1f]")
NOT_IN_NAME = re.compile(r"^[^A-Za-z_]|[^\w.-]", re.ASCII)


def xml_name(name: str) -> str:
    """`o:p` becomes `o_p`."""
    return NOT_IN_NAME.sub("_", name.rpartition("}")[2])


def xml_text(text: str | None) -> str:
    return CONTROL_SPACE.sub(" ", NOT_XML.sub("\ufffd", text or ""))


def xml_comment(text: str | None) -> etree._Element:
    return etree.Comment(re.sub("-(?=-|$)", "- ", xml_text(text)))
