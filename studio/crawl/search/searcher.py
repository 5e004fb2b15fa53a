"""From one row of keywords to the first page of results."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from urllib.parse import quote

from studio.crawl.frontier.tasks import Task
from studio.crawl.search.forms import choices_of, controls_of, fields_of
from studio.crawl.search.submission import submission
from studio.errors import PageError
from studio.extract import finder
from studio.fetch import Request, Snapshot
from studio.model import PLACE, Search, Wrapper, walk
from studio.page import Element, encoded

_QUERY_NAMES = ("q", "query", "search", "keyword", "keywords", "words")


def filled_address(template: str, keywords: Mapping[str, str], encoding: str | None = None) -> str:
    """Return the template with each keyword in its place, quoted so that it stays one value."""
    return PLACE.sub(lambda place: quote(encoded(keywords.get(place[1], ""), encoding or "utf-8"), safe=""), template)


class Searcher:
    """Makes one search. A form's page is fetched for each, so that its tokens and cookies are fresh."""

    def __init__(self, task: Task, request: Request, fetch: Callable[[Request], Sequence[Snapshot]]) -> None:
        self._task, self._fetch = task, fetch
        self._wrapper = request.wrapper or Wrapper()
        self._search = self._wrapper.search or Search(url=task.url)
        self._request = replace(request, url=filled_address(task.url, task.keywords, self._search.encoding))
        self._fields = {keyword.name: keyword.field or keyword.name for keyword in self._search.keywords}
        self.needs_form = bool(self._search.form) or not PLACE.search(task.url)

    def options(self) -> list[Task]:
        """Return a search for each option of the first drop-down that is to be run through, if there is one."""
        task = self._task
        keyword = next((one for one in self._search.keywords if one.each and one.name not in task.keywords), None)
        if not (keyword and self.needs_form):
            return []
        page = self._snapshot.page
        field = fields_of(controls_of(self._form, page)).get(self._fields[keyword.name], [])
        values = list(dict.fromkeys(choice.value for choice in choices_of(field, page) if choice.value))
        if not values:
            raise PageError(f"its form has no drop-down {self._fields[keyword.name]!r} with options")
        rows = (task.keywords | {keyword.name: value} for value in values)
        return [replace(task, keywords=row, via="listed", chain=ascii(row), attempts=0) for row in rows]

    def results(self) -> Sequence[Snapshot]:
        """Fetch the first page of results."""
        return self._fetch(self.results_request())

    def results_request(self) -> Request:
        """The request for the first page of results. Where that takes a form, the form's page is fetched first."""
        if not self.needs_form:
            return self._request
        form, snapshot, request = self._form, self._snapshot, self._request
        placed = {*PLACE.findall(self._task.url), *(action.keyword for action in self._wrapper.sequence)}
        typed = {
            name: value for name, value in self._task.keywords.items() if name in self._fields or name not in placed
        }
        values = {self._fields.get(name, name): value for name, value in typed.items()}
        button = finder(self._search.button).first(form) if self._search.button else None
        request = replace(request, policy=request.policy.tightened()) if snapshot.public else request
        return submission(form, snapshot.page, values, request, button if isinstance(button, Element) else None)

    @cached_property
    def _snapshot(self) -> Snapshot:
        if self._task.saved:
            raise PageError("a saved page cannot be searched; give the address of the page with the form")
        return self._fetch(replace(self._request, wrapper=None, start=False))[0]

    @cached_property
    def _form(self) -> Element:
        rule, page = self._search.form, self._snapshot.page
        found = finder(rule).first(page.document) if rule and rule.expression else None
        form = found.closest("form") if isinstance(found, Element) else None
        return form or self._form_by_fields()

    def _form_by_fields(self) -> Element:
        """Where no rule finds the form, the fields' names do. One keyword may also stand for the search box."""
        from studio.discover import search_forms

        page, names = self._snapshot.page, list(self._task.keywords)
        searches = search_forms(page)
        forms = [*(search.element for search in searches), *page.document.select("form")]
        wanted = set(self._fields.values()) or set(names)
        for form in forms:
            if wanted <= fields_of(controls_of(form, page)).keys():
                return form
        general = {*_QUERY_NAMES, *(prop.name.casefold() for _, prop in walk(self._wrapper.buckets))}
        if searches and not self._fields and len(names) == 1 and names[0].casefold() in general:
            self._fields[names[0]] = searches[0].query_field
            return searches[0].element
        offered = ", ".join(dict.fromkeys(name for form in forms for name in fields_of(controls_of(form, page))))
        fault = f"has no form with the fields {', '.join(sorted(wanted))}"
        raise PageError(f"{fault}; it has: {offered}" if offered else fault)
