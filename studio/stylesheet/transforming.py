"""Another tool's XSLT 1.0 extraction stylesheet, run as it is on the page's HTML5 tree."""

import threading
from typing import Any

from lxml import etree

from studio.errors import PageError, WrapperError
from studio.extract import Problem, Result
from studio.files import PathLike, read_bytes
from studio.limits import WRAPPER_BYTES
from studio.model import Wrapper, name_after
from studio.page import Element, Page, Text
from studio.stylesheet.result_records import ResultReader
from studio.stylesheet.result_shape import XSL, result_shape
from studio.stylesheet.xml_names import xml_comment, xml_name, xml_text


class Stylesheet:
    """It can read no file and no address. `wrapper` has no rules: its bucket only describes the records."""

    def __init__(self, source: bytes, name: str = "stylesheet") -> None:
        self.source, self.name = source, name
        self._threads = threading.local()  # A transformer's error log is not safe to share.
        self._transformer()
        self._reader = ResultReader(result_shape(self._parsed(), name))
        self.wrapper = Wrapper(name=name_after(name), buckets=(self._reader.bucket,))

    @classmethod
    def read(cls, path: PathLike) -> "Stylesheet":
        return cls(read_bytes(path, WRAPPER_BYTES), str(path))

    def extract(self, page: Page) -> Result:
        transformer = self._transformer()
        try:
            root = transformer(xml_tree(page)).getroot()
        except etree.XSLTApplyError:
            first = ": ".join(entry.message.partition("\n")[0] for entry in list(transformer.error_log)[:2])
            raise PageError(f"{page.name}: {self.name} failed: {first[:300]}") from None
        records, strangers = self._reader.records(root) if root is not None else ([], [])
        cause = "has a name that the stylesheet computes, so only JSON and XML results hold it"
        problems = tuple(Problem(page.name, 1, name, cause) for name in strangers)
        buckets = {self._reader.bucket.name: records}
        if records:
            return Result("ok", records, buckets, problems=problems)
        return Result("unrecognised", [], buckets, reason="the stylesheet gives no item")

    def _transformer(self) -> etree.XSLT:
        if not hasattr(self._threads, "transformer"):
            try:
                made = etree.XSLT(self._parsed(), access_control=etree.XSLTAccessControl.DENY_ALL, regexp=False)
            except etree.XSLTParseError as error:
                raise WrapperError(f"{self.name}: is not an XSLT 1.0 stylesheet: {error}") from None
            self._threads.transformer = made
        transformer: etree.XSLT = self._threads.transformer
        return transformer

    def _parsed(self) -> etree._Element:
        parser = etree.XMLParser(resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True)
        try:
            root = etree.fromstring(self.source.lstrip(b" \t\r\n"), parser)
        except etree.XMLSyntaxError as error:
            raise WrapperError(f"{self.name}: is not well-formed XML: {error.msg}") from None
        # These two are loaded while compiling, before access control applies.
        for part in root.iter(f"{XSL}include", f"{XSL}import"):
            raise WrapperError(f"{self.name}: line {part.sourceline} loads another file; paste that into this one")
        return root

    def __reduce__(self) -> tuple[Any, ...]:
        return Stylesheet, (self.source, self.name)


def xml_tree(page: Page) -> "etree._ElementTree[etree._Element]":
    """The page's own tree, as lxml elements in no namespace."""
    root = etree.Element("html")
    pending = [(page.document.root, root)] if page.document.root else []
    while pending:
        source, copy = pending.pop()
        last = None
        for name in source.attrs:
            copy.set(xml_name(name), xml_text(source.attr(name)))
        for child in source:
            if isinstance(child, Element):
                pending.append((child, last := etree.SubElement(copy, xml_name(child.tag))))
            elif not isinstance(child, Text):
                copy.append(last := xml_comment(getattr(child, "data", "")))
            elif last is None:
                copy.text = (copy.text or "") + xml_text(child.data)
            else:
                last.tail = (last.tail or "") + xml_text(child.data)
    return root.getroottree()
