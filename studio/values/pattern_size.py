"""How large a regular expression becomes when it is compiled.

The `regex` library writes out a repeat's least count, and once more for the rest. So `((a{1000}){1000}){1000}` takes
gigabytes, as do thirty nested `+`, and compiling has no time limit.
"""

import re

from studio.lazy import lazy_regex

_FLAGS = lazy_regex(r"\(\?([a-zA-Z01-]+)[:)]")
_ESCAPE_OR_SET = r"\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]"
_TOKEN = lazy_regex(rf"\(\?#[^)]*\)|{_ESCAPE_OR_SET}|\{{(?P<least>\d*)(?P<more>,\d*)?\}}[?+]?|[*+?][?+]?|.", re.DOTALL)
_LAYOUT = lazy_regex(rf"({_ESCAPE_OR_SET})|\(\?#[^)]*\)|#[^\n]*|\s+", re.DOTALL)
_FOLDED_SET = 150  # Under full case folding, a set of characters becomes about so many alternatives.


def compiled_size(source: str) -> int:
    """An estimate, in parts of about 250 bytes."""
    flags = "".join(_FLAGS.findall(source))
    set_size = _FOLDED_SET if "i" in flags and ("f" in flags or "V1" in flags) else 1
    size = _size(source, set_size)
    if "x" in flags:  # It may hold for only a part of the pattern, so both readings count.
        size = max(size, _size(_LAYOUT.sub(lambda found: found[1] or "", source), set_size))
    return size


def _size(source: str, set_size: int) -> int:
    totals = [0]  # Of the whole pattern, and of each group that is open.
    last = 0  # Of the part that a repeat would apply to.
    for token in _TOKEN.finditer(source):
        text = token[0]
        if text.startswith("(?#"):
            continue
        if text == "(":
            totals.append(0)
            last = 0
        elif text == ")" and len(totals) > 1:
            last = totals.pop()
            totals[-1] += last
        elif text[0] in "*+?" or token["least"] is not None:
            copies = 1 if text[0] == "+" else int((token["least"] or "0").lstrip("0")[:12] or 0)
            totals[-1] += last * copies
            last = 0
        else:
            last = set_size if text[0] == "[" else 1
            totals[-1] += last
    return sum(totals)
