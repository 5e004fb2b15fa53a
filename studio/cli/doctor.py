"""studio doctor"""

import platform
from collections.abc import Iterator
from importlib.metadata import version
from importlib.util import find_spec

import click

from studio import extras
from studio.errors import StudioError
from studio.files import MOVE_HOME, data_folder

Finding = tuple[str, bool | None, str]  # None: absent, which is no fault.
_PURPOSES = {"gui": "window", "browser": "browser runs", "server": "server", "cluster": "workers", "mcp": "assistants"}
_WORDS = {True: ("ok", "green"), None: ("missing", "yellow"), False: ("broken", "red")}


@click.command()
def command() -> None:
    """Report what is installed, and how to get what is missing. Exit 1 if something installed does not work.

    \b
    Example:
      studio doctor
    """
    works = True
    for name, state, detail in _findings():
        word, colour = _WORDS[state]
        click.echo(f"{click.style(word.ljust(8), fg=colour)} {name:<13} {detail}")
        works &= state is not False
    raise SystemExit(0 if works else 1)


def _findings() -> Iterator[Finding]:
    yield "scraper", True, f"Wrapper Studio {version('wrapper-studio')}, Python {platform.python_version()}"
    yield _folder()
    for extra, module in extras.EXTRAS.items():
        purpose = _PURPOSES.get(extra, extra)
        if not extras.is_installed(extra):
            yield purpose, None, f"in the Wrapper Studio folder, run: {extras.install_line(extra)}"
        else:
            yield _window() if extra == "gui" else (purpose, True, f"{module} {version(module)}")
    if extras.is_installed("browser"):
        yield _chromium()
    yield _keyring()


def _folder() -> Finding:
    import tempfile

    try:
        with tempfile.TemporaryFile(dir=data_folder()):
            return "data folder", True, str(data_folder())
    except OSError as error:
        return "data folder", False, f"{error.strerror}; {MOVE_HOME}"
    except StudioError as error:
        return "data folder", False, str(error)


def _window() -> Finding:
    from importlib import import_module

    try:
        import_module("PySide6.QtWebEngineWidgets")
    except ImportError as error:
        return "window", False, f"{error}; install the system package that holds this library"
    return "window", True, f"PySide6 {version('PySide6')}"


def _chromium() -> Finding:
    from studio.fetch import ADVICE, BrowserPool, can_sandbox, installed_browser

    sandbox = "sandbox on" if can_sandbox() else "sandbox off, as this is root"
    try:
        program = installed_browser() or "Playwright's own"
        with BrowserPool(1) as pool, pool.lease() as chromium:
            return "Chromium", True, f"{chromium.browser.version} ({program}), {sandbox}"
    except StudioError as error:
        return ("Chromium", None, ADVICE) if ADVICE in str(error) else ("Chromium", False, str(error))


def _keyring() -> Finding:
    instead = "secrets come from STUDIO_SECRET_… variables only"
    if not find_spec("keyring"):
        return "keyring", None, f"{instead}; run: pip install keyring"
    import keyring

    store = keyring.get_keyring()
    if store.priority <= 0:
        return "keyring", None, f"{instead}; on Linux, install GNOME Keyring or KWallet"
    return "keyring", True, store.name
