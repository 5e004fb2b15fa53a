"""Wrapper Studio: wrappers that turn a site's pages into records. docs/python.md describes this interface."""

import sys
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from studio.errors import StudioError

if TYPE_CHECKING:
    from studio.api.changes import changes, versions
    from studio.api.checking import check
    from studio.api.discovery import discover, with_details
    from studio.api.drafts import discover_site, learn_site
    from studio.api.importing import import_rules
    from studio.api.learning import click, learn
    from studio.api.marking import markup
    from studio.api.outlines import outline
    from studio.api.pages import next_link, search_forms
    from studio.api.repairing import repair, repair_site
    from studio.api.running import run
    from studio.api.scope import Scope
    from studio.api.wrapper import Wrapper, load
    from studio.extract import Result
    from studio.page import Page

_HOMES = {
    "Page": "page",
    "Result": "extract",
    "Scope": "api.scope",
    "Wrapper": "api.wrapper",
    "changes": "api.changes",
    "versions": "api.changes",
    "check": "api.checking",
    "click": "api.learning",
    "discover": "api.discovery",
    "discover_site": "api.drafts",
    "import_rules": "api.importing",
    "learn": "api.learning",
    "learn_site": "api.drafts",
    "load": "api.wrapper",
    "markup": "api.marking",
    "next_link": "api.pages",
    "outline": "api.outlines",
    "repair": "api.repairing",
    "repair_site": "api.repairing",
    "run": "api.running",
    "search_forms": "api.pages",
    "with_details": "api.discovery",
}
__all__ = [
    "Page",
    "Result",
    "Scope",
    "StudioError",
    "Wrapper",
    "changes",
    "check",
    "click",
    "discover",
    "discover_site",
    "import_rules",
    "learn",
    "learn_site",
    "load",
    "markup",
    "next_link",
    "outline",
    "repair",
    "repair_site",
    "run",
    "search_forms",
    "versions",
    "with_details",
]


class _Package(ModuleType):
    """Loads the public names on first use, so that a command pays only for what it needs."""

    def __getattr__(self, name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'studio' has no attribute {name!r}")
        vars(self)[name] = found = getattr(import_module(f"studio.{_HOMES[name]}"), name)
        return found

    def __setattr__(self, name: str, value: Any) -> None:
        # Importing the rooms `learn` and `discover` would otherwise hide the functions of the same names.
        if not (name in __all__ and isinstance(value, ModuleType)):
            super().__setattr__(name, value)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *__all__})


sys.modules[__name__].__class__ = _Package
