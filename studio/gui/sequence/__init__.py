"""Sites that need a browser: the recorder, the Steps panel, signing in, and scrolling for more rows."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from studio.gui.action_ids import ActionId
from studio.gui.sequence import choices
from studio.gui.sequence.offers import Offers

if TYPE_CHECKING:
    from studio.gui.parts import Studio
    from studio.gui.sequence.panel import StepsPanel


def install(studio: "Studio") -> None:
    def call(module: str, function: str) -> Callable[[], Any]:
        return lambda: getattr(import_module(f"{__name__}.{module}"), function)(studio)

    def panel() -> "StepsPanel":
        return cast("StepsPanel", shell.show_panel("steps"))

    def restore() -> None:
        if choices.browsing_of(studio.document.wrapper).cookies:
            call("signing_in", "restore")()

    shell = studio.shell
    studio.browser.add_script("record.js")
    shell.add_panel("steps", "Steps", call("panel", "StepsPanel"), icon="format-list-numbered")
    shell.add_action("Wrapper", "Browser steps", panel, icon="format-list-numbered")
    shell.add_action("Wrapper", "Record steps", lambda: panel().record("sequence"), icon="record-circle-outline")
    shell.add_action("Wrapper", "Record the login", lambda: panel().record("login"), icon="form-textbox-password")
    shell.add_action(
        "Wrapper", "Sign in by hand", call("signing_in", "begin"), icon="login", action_id=ActionId.SIGN_IN
    )
    shell.add_action(
        "Wrapper",
        "Scroll for more rows",
        lambda: choices.use_scrolling(studio),
        icon="chevron-double-down",
        action_id=ActionId.SCROLL,
    )
    studio.document.completions.append(lambda before, after: choices.with_plain_details(studio, before, after))
    studio.document.opened.connect(restore)
    Offers(studio, call("signing_in", "keep"))
