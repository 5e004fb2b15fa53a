"""The line that says which way runs take, with the links that change it."""

from functools import partial

from studio.gui.job.facts import Fact
from studio.gui.parts import Studio
from studio.gui.scripted.finder import RequestFinder
from studio.gui.widgets import Slot
from studio.model import Wrapper, replays
from studio.wording import counted


class RouteLine:
    def __init__(self, studio: Studio, finder: RequestFinder) -> None:
        self._studio, self._finder = studio, finder
        studio.document.changed.connect(lambda: self._tell())
        finder.changed.connect(lambda: self._tell())

    def _tell(self) -> None:
        wrapper, tell = self._studio.document.wrapper, partial(self._studio.shell.job.tell, Fact.ROUTE)
        if not wrapper.buckets:
            tell("")
        elif replays(wrapper):
            self._studio.shell.dismiss("browser")
            tell(
                _by_request(wrapper), *self._further_fields(), ("Use a browser", self._finder.use_browser), tone="good"
            )
        elif not wrapper.browser:
            tell("Plain download (fast)")
        elif self._finder.is_looking:
            tell("A browser (slower). Looking for a faster way…")
        else:
            self._tell_browser(wrapper)

    def _tell_browser(self, wrapper: Wrapper) -> None:
        route, is_pinned = self._finder.route, wrapper.browsing and wrapper.browsing.pinned
        why = ", as you chose" if is_pinned else f", because {route.reason}" if route and route.reason else ""
        choices = [("Look for a faster way", self._finder.look_again)] if wrapper.buckets[0].many else []
        self._studio.shell.job.tell(Fact.ROUTE, f"A browser (slower){why}", *choices)

    def _further_fields(self) -> list[tuple[str, Slot]]:
        from studio.gui.scripted.fields import FieldsDialog

        read = {child.response for child in self._studio.document.wrapper.buckets[0].children}
        route = self._finder.route
        fields = [field for field in route.unshown if field[0].response not in read] if route else []
        if not fields:
            return []
        return [(f"{counted(len(fields), 'more field')}…", lambda: FieldsDialog(self._studio, fields).open())]


def _by_request(wrapper: Wrapper) -> str:
    from studio.scripted import source_of

    source = source_of(wrapper)
    return f"{source[0].upper()}{source[1:]}, with no browser (fast)"
