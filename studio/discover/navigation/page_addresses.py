"""What an address says about its place in a list."""

import re
from collections import Counter
from urllib.parse import unquote_plus

PAGE_IN_ADDRESS = re.compile(
    r"(?:(?:page|pagina|seite|paged|start|offset|skip)\w{0,6}[-=/_]?|\b(?:p|pg|pn)[-=/]|\bp|\bindex[-_]?)\d+",
    re.IGNORECASE,
)
_FIRST_PAGE = re.compile(r"(?:page|pagina|seite|paged|start|offset|skip|\bpg?|\bpn)[-=/_]?[01]\b", re.IGNORECASE)
_TRACKING = re.compile(r"\b(?:utm_\w+|ref\w*|from|source|src|sid|_\w+)=[^&]*", re.IGNORECASE)
_IDLE_WORDS = frozenset({"http", "https", "www", "index", "default", "html", "htm", "php", "asp", "aspx", "jsp"})


def is_page_of(first: str, address: str) -> bool:
    """Return whether the address may be a later page of the list at `first`: it keeps all that names that list.

    /shop/desks/index.html     /shop/desks/page-2.html            is one
    /wiki/Category:Towns       /w?title=Category:Towns&from=Ivy   is one, since only folders were dropped
    /product/12                /product/13                        is none
    /guide/index.html          /guide/installing.html             is none, since it adds a name and no number
    """
    path, _, query = _TRACKING.sub("", _FIRST_PAGE.sub("", first.partition("#")[0])).partition("?")
    folders = [folder for folder in path.split("/")[3:] if _words(folder)]
    names = [folder for folder in folders[:-1] if any(map(str.isdigit, folder))] + folders[-1:]
    later = address.partition("://")[2].partition("/")[2]
    added = _words(later) - _words(first)
    names_an_item = "?" not in later and bool(added) and all(word.isalpha() and len(word) > 1 for word in added)
    return not (names_an_item or _words(" ".join([*names, query])) - _words(later))


def _words(text: str) -> Counter[str]:
    return Counter(word for word in re.findall(r"[^\W_]+", unquote_plus(text).lower()) if word not in _IDLE_WORDS)
