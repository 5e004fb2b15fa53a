"""What a property may be called."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import count

# NameStartChar and NameChar of XML 1.0, fifth edition, less the colon.
_START = (
    "A-Z_a-z\xc0-\xd6\xd8-\xf6\xf8-\u02ff\u0370-\u037d\u037f-\u1fff\u200c\u200d\u2070-\u218f"
    "\u2c00-\u2fef\u3001-\ud7ff\uf900-\ufdcf\ufdf0-\ufffd\U00010000-\U000effff"
)
_REST = _START + "\\-.0-9\xb7\u0300-\u036f\u203f\u2040"
_PLAIN = re.compile(r"[A-Za-z_][\w.\- ]*", re.ASCII)


@cache
def _allowed(characters: str) -> re.Pattern[str]:
    """Compiled on first use: these ranges take milliseconds, and most names are plain."""
    return re.compile(f"[{characters}]")


def file_name(name: str) -> str:
    """The spelling in rule files and result files."""
    return name.replace(" ", "_")


def name_fault(name: str) -> str | None:
    """Why this cannot be a name, or None where it can."""
    if not name.strip():
        return "a name cannot be empty"
    if _PLAIN.fullmatch(name):
        return None
    if not _allowed(_START).match(name):
        return f"a name cannot start with {name[0]!r}"
    wrong = _allowed(_REST).sub("", file_name(name))
    return f"a name cannot hold {wrong[0]!r}" if wrong else None


def unique_name(wish: str, taken: Iterable[str] = (), fallback: str = "value") -> str:
    """The valid name nearest to any text that equals none of `taken` in a file."""
    name = " ".join("".join(c if _allowed(_REST).match(c) else " " for c in wish).split()) or fallback
    if name_fault(name):
        name = f"_{name}"
    used = set(map(file_name, taken))
    spellings = (name if number == 1 else f"{name}_{number}" for number in count(1))
    return next(spelling for spelling in spellings if file_name(spelling) not in used)
