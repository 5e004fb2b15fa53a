"""How one wrapper, or all, are verified. Every setting is a text, as the user typed it."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from studio.errors import StudioError
from studio.verify.limits import SETTING_CHARACTERS
from studio.verify.rules import AlarmRule, parse_rules

ALL = "*"  # The key of the settings that hold for every wrapper.
DEFAULTS = {
    "rules": "recognised < 60; recognised < 90 for 3; results < 50 for 3; count < 50 for 3 and fill < 80; "
    "fill < 50; shape < 30; agreement < 50; paging < 10; paging < 40 for 2; "
    "fill < 80 and layout < 40; shape < 60 and layout < 40; count < 50 and layout < 40; sameness < 80 and layout < 40",
    "off": "",
    "extra": "",
    "ignore": "",
    "keep_days": "30",
    "email": "",
    "webhook": "",
}
HELP = {
    "rules": "The site has changed if one of these holds, such as: count < 50 for 3 and fill < 80; shape < 30",
    "off": "Tests to leave out, with commas between them",
    "extra": "Installed tests to score as well; those that a rule names are scored anyway",
    "ignore": "Properties whose values are not tested",
    "keep_days": "Days for which a run is kept; 0 keeps none",
    "email": "Addresses to tell of a change",
    "webhook": "An address to which a change is posted as JSON",
}


class Settings(NamedTuple):
    rules: tuple[AlarmRule, ...]
    off: tuple[str, ...]
    extra: tuple[str, ...]  # Every test that the settings ask for by name.
    ignore: tuple[str, ...]
    keep_days: int
    email: tuple[str, ...]
    webhook: str


def parse_settings(given: Mapping[str, str]) -> Settings:
    """The settings from their texts. A StudioError names the first wrong one."""
    for name, text in given.items():
        if name not in DEFAULTS:
            raise StudioError(f"there is no setting called {name[:60]!r}; there are {', '.join(DEFAULTS)}")
        if len(text) > SETTING_CHARACTERS:
            raise StudioError(f"{name}: is longer than the limit of {SETTING_CHARACTERS} characters")
    texts = DEFAULTS | {name: text.strip() for name, text in given.items() if text.strip()}
    rules = parse_rules(texts["rules"])
    if not rules:
        raise StudioError("rules: holds no rule")
    return Settings(
        rules=rules,
        off=_listed(texts["off"].lower()),
        extra=(*_listed(texts["extra"]), *(condition.test for rule in rules for condition in rule)),
        ignore=_listed(texts["ignore"]),
        keep_days=int(_checked("keep_days", texts["keep_days"], "[0-9]{1,4}", "a whole number up to 9999")),
        email=tuple(_checked("email", one, r"[^\s@<>]+@[^\s@<>]+", "an address") for one in _listed(texts["email"])),
        webhook=texts["webhook"] and _checked("webhook", texts["webhook"], r"https?://[^\s/]\S*", "an http(s) address"),
    )


def _listed(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.replace(";", ",").split(","))))


def _checked(name: str, text: str, pattern: str, wanted: str) -> str:
    if not re.fullmatch(pattern, text):
        raise StudioError(f"{name}: must be {wanted}, not {text[:60]!r}")
    return text
