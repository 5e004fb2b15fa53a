"""Other tools' regular expressions as cut steps, which keep the first group that took part."""

import re
from itertools import count

from studio.errors import WrapperError
from studio.exchange.omissions import Unsayable
from studio.model import Step
from studio.values import pattern

_TOKEN = re.compile(r"(?P<back>\\[1-9]\d?)|\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|(?P<group>\((?:\?P?<\w+>|(?!\?)))", re.DOTALL)


def group_cut(source: str, group: int) -> Step:
    """Keep this group, or with 0 the whole match."""
    tokens = list(_TOKEN.finditer(source))
    groups, numbers = sum(bool(token["group"]) for token in tokens), count(1)
    if not 0 <= group <= groups:
        raise Unsayable(f"its pattern has no group {group}")
    if not any(token["back"] for token in tokens) and "(?P=" not in source:
        source = _TOKEN.sub(lambda token: "(?:" if token["group"] and next(numbers) != group else token[0], source)
    elif group == 0:
        source = "({})".format(_TOKEN.sub(lambda t: f"\\{int(t[0][1:]) + 1}" if t["back"] else t[0], source))
    elif group > 1:
        raise Unsayable("its pattern refers back to its groups")
    try:
        pattern(source)
    except WrapperError as error:
        raise Unsayable(str(error)) from None
    return Step(do="cut", pattern=source)


def javascript_cut(source: str) -> Step:
    """The whole match. In JavaScript only ASCII is a word character, and `[^]` is any character."""
    source = re.sub(r"\\k<(\w+)>", r"(?P=\1)", source.replace("[^]", r"[\s\S]"))
    return group_cut(f"(?a){source}" if re.search(r"\\[wWbB]", source) else source, 0)
