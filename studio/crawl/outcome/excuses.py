"""Trouble on a page that need not be a change of the site, so that verification raises no false alarm."""

from studio.crawl.frontier.tasks import Excuse, Task
from studio.errors import ChoiceError
from studio.extract import Obstacle, Result
from studio.fetch import FetchError
from studio.model import Property
from studio.page import BOILERPLATE, Element, Page, Text, is_shown

_REFUSED_INPUT = (400, 404, 410, 422)
_BARE_TEXTS = 6  # A page that has no more different texts than this, outside its menus and footer,
_BARE_CHARACTERS = 300  # and no more characters in them, has no list.


def excuse_of_failure(task: Task, error: Exception) -> Excuse | None:
    """Return "input" where a search failed because the site does not know one of its keywords."""
    is_refused = isinstance(error, ChoiceError) or (isinstance(error, FetchError) and error.status in _REFUSED_INPUT)
    return "input" if task.kind == "search" and is_refused else None


def excuse_of_list(task: Task, bucket: Property, page: Page, result: Result) -> Excuse | None:
    """Return "outage" for a page that stands in for the list, and "input" for a search's "not found".

    <nav>…</nav>
    <h1>We will be back soon</h1>
    <footer>…</footer>
    """
    if result.obstacle is Obstacle.NOT_FOUND and task.kind == "search":
        return "input"
    lacks_its_list = bucket.many and result.status == "unrecognised" and not result.obstacle
    return "outage" if result.obstacle is Obstacle.ERROR or (lacks_its_list and _is_bare(page)) else None


def _is_bare(page: Page) -> bool:
    texts: set[str] = set()
    for node in page.document.descendants:
        if isinstance(node, Text) and node.data.strip() and is_shown(node):
            if not (isinstance(node.parent, Element) and node.parent.closest(BOILERPLATE)):
                texts.add(node.data.strip())
            if len(texts) > _BARE_TEXTS:
                return False
    return sum(map(len, texts)) <= _BARE_CHARACTERS
