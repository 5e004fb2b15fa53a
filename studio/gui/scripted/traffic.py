"""The data that a page in the window has loaded, as traffic.js notes it."""

import json
from collections.abc import Callable
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from PySide6.QtWebEngineCore import QWebEnginePage, QWebEngineProfile, QWebEngineScript

if TYPE_CHECKING:
    from studio.fetch import DataRequest

TRAFFIC = 'window[Symbol.for("wrapperStudio.traffic")]'
_PAGES_WORLD = QWebEngineScript.ScriptWorldId.MainWorld


def note_traffic(profile: QWebEngineProfile) -> None:
    """From now on, each page of this profile notes what it loads."""
    script = QWebEngineScript()
    script.setSourceCode((files("studio.resources") / "scripts" / "traffic.js").read_text("utf-8"))
    script.setInjectionPoint(QWebEngineScript.InjectionPoint.DocumentCreation)
    script.setWorldId(_PAGES_WORLD)
    profile.scripts().insert(script)


def ask_page(page: QWebEnginePage, expression: str, done: Callable[[str], object]) -> None:
    """Give `done` the text that an expression has in the page's own world, or an empty one."""
    page.runJavaScript(expression, _PAGES_WORLD.value, lambda text: done(text if isinstance(text, str) else ""))


def requests_in(notes: str) -> list["DataRequest"]:
    """The requests in the JSON of traffic.js's answers. None if the page has spoilt it."""
    try:
        return list(map(_request, json.loads(notes)))
    except (ValueError, LookupError, TypeError, AttributeError):
        return []


def _request(note: dict[str, Any]) -> "DataRequest":
    from studio.fetch import DataRequest

    sent, answered = ({name: str(text) for name, text in note[key].items()} for key in ("headers", "answerHeaders"))
    return DataRequest(
        str(note["url"]),
        note["sent"].encode(),
        is_answered=True,
        answer=str(note["answer"]),
        method=note["method"].upper(),
        headers=sent,
        answer_headers=answered,
    )
