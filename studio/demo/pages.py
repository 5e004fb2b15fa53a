"""The pages of the sample site, a small bookshop."""

import json
import tomllib
from collections.abc import Iterable
from datetime import date
from html import escape
from importlib.resources import files
from math import ceil
from string import Template
from typing import Any
from urllib.parse import urlencode

FOLDER = files("studio.resources") / "sample_site"
PAGE_SIZE = 12
Book = dict[str, Any]


class Html(str):
    """Markup, which goes into a template as it is. Every other value is escaped."""


class SamplePages:
    def __init__(self, redesigned: bool = False) -> None:
        templates = tomllib.loads((FOLDER / "templates.toml").read_text("utf-8"))
        self._templates = templates["original"] | (templates["redesigned"] if redesigned else {})
        self.books: list[Book] = json.loads((FOLDER / "books.json").read_bytes())
        self._shelves = sorted({book["shelf"] for book in self.books})

    def fill(self, name: str, **values: object) -> Html:
        safe = {key: value if isinstance(value, Html) else escape(str(value)) for key, value in values.items()}
        return Html(Template(self._templates[name]).substitute(safe))

    def each(self, name: str, books: Iterable[Book], **values: object) -> Html:
        return Html("\n".join(self.fill(name, **self._spelt(book), **values) for book in books))

    def page(self, title: str, content: Html, query: str = "") -> Html:
        options = Html("".join(self.fill("option", shelf=shelf) for shelf in self._shelves))
        return self.fill("page", title=title, content=content, query=query, options=options)

    def listing(self, number: int) -> Html:
        return self.page("All books", self._paged(self.books, number, "/books", {}))

    def search(self, query: str, shelf: str, number: int) -> Html:
        """As on many real sites, one hit shows the book's own page."""
        hits = [b for b in self.books if query.casefold() in b["title"].casefold() and shelf in ("", b["shelf"])]
        if len(hits) == 1:
            return self.detail(hits[0])
        found = self._paged(hits, number, "/search", {"q": query, "shelf": shelf}) if hits else self.fill("no_hits")
        return self.page("Search results", found, query)

    def detail(self, book: Book) -> Html:
        return self.page(book["title"], self.each("detail", [book]))

    def shelves(self) -> Html:
        sections = (
            self.fill(
                "shelf", shelf=shelf, items=self.each("shelf_item", (b for b in self.books if b["shelf"] == shelf))
            )
            for shelf in self._shelves
        )
        return self.page("Shelves", Html("\n".join(sections)))

    def stock(self) -> Html:
        return self.page("Stock", self.fill("stock", items=self.each("stock_row", self.books)))

    def cards(self, books: list[Book], number: int) -> Html:
        return self.each("card", books[(number - 1) * PAGE_SIZE : number * PAGE_SIZE])

    def cover(self, book: Book) -> Html:
        return self.fill("cover", hue=book["id"] * 47 % 360, radius=8 + book["pages"] % 11)

    def catalogue(self) -> str:
        entry = Template(self._templates["catalogue_entry"])
        return "LANTERN BOOKS CATALOGUE\n\n" + "".join(map(entry.substitute, self.books))

    def _paged(self, books: list[Book], number: int, path: str, query: dict[str, str]) -> Html:
        def link(template: str, to: int) -> Html:
            return self.fill(template, href=f"{path}?{urlencode({**query, 'page': to})}", text=to)

        last = ceil(len(books) / PAGE_SIZE)
        links = [link("this_page" if to == number else "page_link", to) for to in range(1, last + 1)]
        links += [link("next_link", number + 1)] if number < last else []
        pager = self.fill("pager", links=Html(" ".join(links))) if last > 1 else ""
        return self.fill("list", items=self.cards(books, number), pager=pager)

    def _spelt(self, book: Book) -> Book:
        day = date.fromisoformat(book["published"])
        stars = self.fill("stars", rating=book["rating"]) if book["rating"] else ""
        return {**book, "stars": stars, "day": f"{day.day} {day:%B %Y}"}
