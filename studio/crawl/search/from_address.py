"""A search from the address of a result page and the words that were typed for it."""

import re
from collections.abc import Mapping
from urllib.parse import quote, unquote_to_bytes

from studio.errors import StudioError
from studio.fetch import is_web, without_login
from studio.model import Keyword, Search
from studio.page import encoded

_PIECES = re.compile(r"([/?&=#;])")


def search_from_address(address: str, typed: Mapping[str, str], encoding: str = "utf-8") -> Search:
    """Return a search whose template is the address with each keyword's name in the place of its `typed` words.

    `encoding` is the result page's, and is tried after UTF-8.
    """
    if not is_web(address := without_login(address.strip())):
        raise StudioError("the result page's address starts with https:// or http://")
    if not typed or not all(words.strip() for words in typed.values()):
        raise StudioError("give the words that were typed")
    pieces = _PIECES.split(address.replace("{", "%7B").replace("}", "%7D"))
    used = "utf-8"
    for name, words in typed.items():
        found = (one for one in ("utf-8", encoding) if _place(pieces, name, words.strip(), one))
        if not (fitting := next(found, None)):
            raise StudioError(f"{words!r} is not in that address; if the site sends a form, use the form")
        used = used if fitting == "utf-8" else fitting
    keywords = tuple(Keyword(name=name) for name in typed)
    return Search(url="".join(pieces), keywords=keywords, encoding=None if used == "utf-8" else used)


def _place(pieces: list[str], name: str, words: str, encoding: str) -> bool:
    """Put `{name}` for a whole value of the query, else a whole step of the path, else a part of either."""
    wanted = encoded(words, encoding).lower()
    after_host = [at for at in range(6, len(pieces), 2) if pieces[at + 1 : at + 2] != ["="]]
    whole = [at for at in after_host if unquote_to_bytes(pieces[at].replace("+", " ")).lower() == wanted]
    for at in [at for at in whole if pieces[at - 1] == "="] or whole[-1:]:
        pieces[at] = f"{{{name}}}"
    if whole:
        return True
    spelt = r"(?:\+|%20| )".join(f"(?:{re.escape(quote(encoded(w, encoding)))}|{re.escape(w)})" for w in words.split())
    for at in reversed(after_host):
        if part := re.search(rf"(?i)(?:(?<![\w%{{])|(?<=%[0-7][0-9a-f])){spelt}(?![\w}}])", pieces[at]):
            pieces[at] = f"{pieces[at][: part.start()]}{{{name}}}{pieces[at][part.end() :]}"
            return True
    return False
