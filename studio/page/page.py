"""A page: its content, its address, and its tree. That of HTML is the one that a browser would build."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import cached_property

from turbohtml import Document, Element, Node

from studio.errors import PageError
from studio.files import PathLike, read_bytes
from studio.limits import MEGABYTE, PAGE_BYTES
from studio.page.data.embedded import EmbeddedData
from studio.page.data.formats import DATA_SUFFIXES, PageFormat, format_of, is_json_lines
from studio.page.data.json_text import read_json
from studio.page.data.json_tree import json_tree
from studio.page.data.nodes import is_data
from studio.page.data.xml_tree import xml_tree
from studio.page.depth import is_flattened
from studio.page.grids import DivGrid
from studio.page.links import resolve, resolve_all
from studio.page.parsing import decode_data, parse_page
from studio.page.tables import Grid
from studio.page.text import visible_text
from studio.page.xhtml import XHTML_TYPE

_TYPE_OF_SUFFIX = {".xhtml": XHTML_TYPE, ".xht": XHTML_TYPE, **DATA_SUFFIXES}
_BINARY = (b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"PK\x03\x04", b"\x1f\x8b", b"\x7fELF")


class Page:
    """A page's content, parsed on first use.

    `url` is the final address, after redirects, and `content_type` is the HTTP header. `fetched_at` is the time of the
    fetch, with its zone; a saved page has none.
    """

    def __init__(
        self,
        content: bytes | str,
        url: str | None = None,
        content_type: str | None = None,
        fetched_at: datetime | None = None,
    ) -> None:
        self.content = content
        self.url = url
        self.content_type = content_type
        self.fetched_at = fetched_at
        self.name = url or "page"  # How messages call it.
        self.grids: dict[Element, Grid] = {}
        self.div_grids: dict[Element, DivGrid] = {}
        self.too_deep = False  # Once it is parsed: whether the parser's depth limit changed the tree.
        if not isinstance(content, bytes | str):
            raise PageError(f"a page's content is bytes or str, not {type(content).__name__}")
        if len(content) > PAGE_BYTES:
            raise PageError(f"{self.name}: is larger than the limit of {PAGE_BYTES // MEGABYTE} MB")

    @classmethod
    def from_file(cls, path: PathLike, url: str | None = None) -> "Page":
        """Read a saved page. Without `url`, its links stay as they are written."""
        content_type = _TYPE_OF_SUFFIX.get("." + str(path).rpartition(".")[2].lower())
        page = cls(read_bytes(path, PAGE_BYTES), url, content_type)
        page.name = url or str(path)
        return page

    @cached_property
    def format(self) -> PageFormat:
        return format_of(self.content, self.content_type)

    @property
    def is_data(self) -> bool:
        """Whether it is JSON, JSON Lines or XML."""
        return self.format != "html"

    @cached_property
    def document(self) -> Document:
        """The parsed tree. It is shared by all who read this page, so never change it."""
        if isinstance(self.content, bytes) and self.content.startswith(_BINARY):
            raise PageError(f"{self.name}: is not HTML")
        if self.is_data:
            return self._data_tree()
        document = parse_page(self.content, self.content_type)
        self.too_deep = is_flattened(document, self.name)
        return document

    def _data_tree(self) -> Document:
        with self._naming_faults():
            if self.format == "xml":
                return xml_tree(self.source)
            return json_tree(read_json(self.source, is_json_lines(self.content_type)))

    def embedded(self, name: str, within: Node | None = None) -> Document | None:
        """Return the tree of the embedded data of this name, in the page or in one of its elements."""
        with self._naming_faults():
            return self._embedded.tree(name, within or self.document)

    def embedded_pages(self, least_size: int = 0) -> dict[str, "Page"]:
        """Return each embedded data that can be read and has so many characters, by name, as a page of its own."""
        pages = {}
        for name in [] if self.is_data else self._embedded.names(self.document, least_size):
            with suppress(PageError):
                if tree := self.embedded(name):
                    pages[name] = self.derived("", tree)
        return pages

    def derived(self, content: str, tree: Document | None = None) -> "Page":
        """Return a page at this one's address with other HTML, or with a tree that is built already."""
        page = Page(content, self.base, "text/html", self.fetched_at)
        page.name = self.name
        if tree:
            page.format, page.document = "json" if is_data(tree) else "html", tree
        return page

    @property
    def has_read_data(self) -> bool:
        """Whether it is data, or some of its embedded data has been read."""
        return self.is_data or "_embedded" in self.__dict__

    @cached_property
    def _embedded(self) -> EmbeddedData:
        return EmbeddedData()

    @contextmanager
    def _naming_faults(self) -> Iterator[None]:
        try:
            yield
        except PageError as error:
            raise PageError(f"{self.name}: {error}") from None

    @cached_property
    def source(self) -> str:
        """The content as text."""
        if isinstance(self.content, str):
            return self.content.removeprefix("\ufeff") if self.is_data else self.content
        if self.is_data:
            return decode_data(self.content, self.content_type)
        import turbohtml.detect  # noqa: F401 (it registers the codecs of the Encoding Standard)

        return self.content.decode(f"whatwg-{self.document.encoding}", "replace").removeprefix("\ufeff")

    @cached_property
    def base(self) -> str | None:
        """What relative links are resolved against."""
        if self.is_data:
            root = self.document.root
            return resolve(self.url, stated) if root and (stated := root.attr("xml:base")) else self.url
        element = self.document.select_one("base[href]")
        base = resolve(self.url, (element.attr("href") or "").strip()) if element else None
        return base if base and "://" in base else self.url

    @cached_property
    def query_encoding(self) -> str:
        """The encoding in which a browser sends this page's forms and the queries of its links."""
        encoding = (self.document.encoding or "utf-8").lower() if isinstance(self.content, bytes) else "utf-8"
        return "utf-8" if encoding.startswith("utf-") or encoding == "replacement" else encoding

    @property
    def title(self) -> str:
        element = self.document.select_one("title")
        return visible_text(element) if element else ""

    @property
    def text(self) -> str:
        """All that the page says, as it reads on screen."""
        return visible_text(self.document)

    @property
    def language(self) -> str | None:
        root = self.document.root
        return (root.attr("lang") or root.attr("xml:lang") or None) if root else None

    def absolute(self, link: str) -> str:
        """Return the link as an absolute address, or as written where there is no base."""
        return resolve(self.base, link, self.query_encoding)

    def absolute_all(self, links: Sequence[str | None]) -> list[str | None]:
        """Return `absolute` of each link. A missing link stays missing."""
        return resolve_all(self.base, links, self.query_encoding)

    def __reduce__(self) -> tuple[object, ...]:
        return Page, (self.content, self.url, self.content_type, self.fetched_at), {"name": self.name}

    def __repr__(self) -> str:
        return f"<Page {self.name}>"
