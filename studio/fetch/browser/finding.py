"""Which browser to drive: one that is installed, before one that would have to be downloaded."""

import os
import shutil
from pathlib import Path

from studio.errors import StudioError

VARIABLE = "STUDIO_BROWSER"
ADVICE = "install Chromium, Chrome or Edge (on Debian: apt install chromium), or run: playwright install chromium"
_COMMANDS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge")
_ON_WINDOWS = ("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe")
_ON_MACOS = ("Google Chrome", "Chromium", "Microsoft Edge")


def installed_browser() -> str | None:
    """Return the path of an installed browser, or None to use Playwright's own download."""
    if chosen := os.environ.get(VARIABLE):
        if not (found := shutil.which(chosen)):
            raise StudioError(f"{VARIABLE} names {chosen}, which is no program")
        return found
    folders = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")))
    places = [Path(folder, program) for folder in folders for program in _ON_WINDOWS]
    places += [Path(f"/Applications/{name}.app/Contents/MacOS/{name}") for name in _ON_MACOS]
    return next(filter(None, map(shutil.which, [*_COMMANDS, *map(str, places)])), None)


def can_sandbox() -> bool:
    """Return whether Chromium can start its sandbox, which it refuses to do as root."""
    return not hasattr(os, "geteuid") or os.geteuid() != 0
