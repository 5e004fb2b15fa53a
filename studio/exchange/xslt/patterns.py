"""The parts of regular expressions that XSLT 1.0 can say: fixed text, and small classes of characters."""

import re
import sys
from functools import cache

from studio.exchange.omissions import Unsayable
from studio.model import Step
from studio.values import pattern

FIXED = r"(?:[^\\.^$*+?{}\[\]|()]|\\[^A-Za-z0-9])"
CLASS = r"(?:\\d|\[[^\]\[^][^\]\[]*\])"
_LARGEST_CLASS = 1000  # Its characters are spelt out in the stylesheet.


def members(step: Step, character_class: str) -> str:
    found = "".join(match[0] for match in pattern(f"{character_class}+").matches(characters()))
    if not 0 < len(found) <= _LARGEST_CLASS:
        raise beyond(step)
    return found


@cache
def characters() -> str:
    """All that XML can hold."""
    ranges = (b"\t\n\r", range(0x20, 0xD800), range(0xE000, 0xFFFE), range(0x10000, sys.maxunicode + 1))
    return "".join("".join(map(chr, codes)) for codes in ranges)


def unescaped(fixed: str) -> str:
    return re.sub(r"\\(.)", r"\1", fixed, flags=re.DOTALL)


def beyond(step: Step) -> Unsayable:
    return Unsayable(f'has the {step.do} pattern "{step.pattern}", and XSLT 1.0 has no regular expressions')


@cache
def non_letters() -> str:
    """XPath 1.0 knows no classes of characters, and the others are fewer than the letters."""
    return "".join(match[0] for match in pattern(r"[^\w\p{Cn}\p{Co}]+|\d+").matches(characters()))
