"""Pages whose source stops early, although the server sent them as whole."""

from collections import Counter

from studio.crawl.frontier.tasks import Ending, PageResult
from studio.fetch import front_of

_KEPT_GROUPS = 10_000
_BETTER_SHARE = 2  # So many times as many fellows must end better than the page as do not.


class CutPages:
    """Tells a cut page by its fellows: the earlier pages of one site that the same rules read.

    End tags are optional in HTML, so their lack says nothing until the site is known to write them,
    or at least to go on after its list.

        page 2:  <li>Dune <b>$9.50</b></li></ul><a class=next>…</body></html>
        page 3:  <li>Emma <b>$1
    """

    def __init__(self) -> None:
        self._endings: dict[tuple[str, str], Counter[Ending]] = {}

    def has_fellows(self, page: PageResult, rules: str) -> bool:
        return bool(self._fellows(page, rules))

    def add(self, page: PageResult, rules: str) -> None:
        """Take the page as a fellow of later ones. `rules` names the wrapper or link that read it."""
        if page.facts.ending and page.status == "ok":
            self._fellows(page, rules)[page.facts.ending] += 1

    def is_cut(self, page: PageResult, rules: str) -> bool:
        if page.facts.ending in (None, "closed") or page.status == "unrecognised":
            return False
        if page.facts.has_open_row:
            return True
        fellows = self._fellows(page, rules)
        better = fellows["closed"] + fellows["open"] if page.facts.ending == "mid_list" else fellows["closed"]
        return better > _BETTER_SHARE * (fellows.total() - better)

    def _fellows(self, page: PageResult, rules: str) -> Counter[Ending]:
        if len(self._endings) > _KEPT_GROUPS:
            self._endings.clear()
        return self._endings.setdefault((front_of(page.address), rules), Counter())
