"""Finds the parameters of a column of links that only track a visit or give a row's position."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from studio.datasets.noise import FRAGMENT, link_cleaner

_PARAMETER = re.compile(r"[?&#]([\w.%\[\]-]+)=([^&#]*)|[;/]([\w-]+)=([^;/?#]*)|#([^=]*)$")
_SUSPECT_NAME = re.compile(
    r"#|ref(err?er|_\w*)?|from|src|source|origin|via|campaign|cmp|spm|sr|qid|trk\w*|track\w*|click\w*|"
    r"\w*(pos|position|rank|index|idx|offset|page)|pg|start|slot|place|row|"
    r"\w*(session|search|request|query|impression)_?(id)?|sid|\w*(token|signature)|(api_?)?key|sig|expires|"
    r"_|t|ts|time(stamp)?|nonce|rand(om)?|rnd|cb|p[df]_rd_\w+",
    re.IGNORECASE,
)
_ID_NAME = re.compile(r"(\w*[_-])?id|(item|product|article|p)id|sku", re.IGNORECASE)
_SHARES = {
    "distinct": 0.9,  # Of the distinct links, that must stay distinct without a parameter.
    "counting": 0.7,  # Of neighbouring rows, whose numbers go up by one.
    "churning": 0.5,  # Of the records in both versions, in which the parameter has changed.
}
_TELLING_ROWS = 3


def noisy_parameters(versions: Sequence[Sequence[str]], pairs: Sequence[tuple[str, str]]) -> frozenset[str]:
    """Return the names of the noisy parameters. `versions` are the column's links in order, in one run or two.

    `pairs` are the old and new link of records that something else shows to be the same.

        /item?id=7&pos=1&utm_source=list      `id` tells the links apart, and stays.
        /item?id=3&pos=2&utm_source=list      `pos` and `utm_source` go.
    """
    noisy = _churning(pairs)
    for links in versions:
        parameters = list(map(_parameters_of, links))
        names = dict.fromkeys(name for found in parameters for name in found)
        for name in sorted(names, key=lambda name: not _SUSPECT_NAME.fullmatch(name)):
            if name not in noisy and _is_noise(name, [found.get(name, "") for found in parameters], links, noisy):
                noisy.add(name)
    return frozenset(noisy)


def counts_rows(values: Sequence[object]) -> bool:
    """Return whether the values' last numbers count rows (1, 2, 3, also anew on each page) or pages (1, 1, 2, 2, 3)."""
    numbers = [int(found[-1]) for value in values if (found := re.findall(r"\d{1,9}", str(value)))]
    if len(numbers) < max(_TELLING_ROWS, len(values) / 2):
        return False
    steps = sum(later == earlier + 1 for earlier, later in pairwise(numbers))
    pages = [(number, len(list(rows))) for number, rows in groupby(numbers)]
    counts_pages = steps == len(pages) - 1 > 1 and len({size for _, size in pages[:-1]}) == 1
    return min(numbers) <= 1 and (counts_pages or steps >= _SHARES["counting"] * (len(numbers) - 1))


def _is_noise(name: str, values: list[str], links: Sequence[str], noisy: set[str]) -> bool:
    is_suspect = bool(_SUSPECT_NAME.fullmatch(name))
    is_position = counts_rows(values) and not _ID_NAME.fullmatch(name)
    if not (is_suspect or is_position):
        return False
    kept, without = (len(set(map(link_cleaner(names), links))) for names in (noisy, {*noisy, name}))
    return without > 1 and (without >= _SHARES["distinct"] * kept or (is_suspect and is_position))


def _churning(pairs: Sequence[tuple[str, str]]) -> set[str]:
    """Return the parameters that have changed in most records, as a token for each visit does."""
    found = [(_parameters_of(old), _parameters_of(new)) for old, new in pairs if old != new]
    changed = Counter(name for old, new in found for name in old.keys() & new.keys() if old[name] != new[name])
    least = max(_TELLING_ROWS, _SHARES["churning"] * len(pairs))
    return {name for name, count in changed.items() if count >= least and not _ID_NAME.fullmatch(name)}


def _parameters_of(link: str) -> dict[str, str]:
    return {
        in_query or in_path or FRAGMENT: query_value or path_value or fragment
        for in_query, query_value, in_path, path_value, fragment in _PARAMETER.findall(link)
    }
