import html
import re

import pytest
import regex

from studio.discover.proposals import propose
from studio.discover.tag_pattern import group_name
from studio.extract import extract
from tests.discover.nested_pages import generated
from tests.discover.pages import CARD, each, framed
from tests.segment.page_layouts import LISTS


def leaves(record, found=None):
    found = {} if found is None else found
    for name, value in record.items():
        for one in value if isinstance(value, list) else filter(None, [value]):
            leaves(one, found) if isinstance(one, dict) else found.setdefault(group_name(name), []).append(one)
    return found


def captured(match):
    def text(markup):
        return " ".join(html.unescape(re.sub("<[^>]*>", "", markup)).split())

    return {name: list(map(text, values)) for name, values in match.capturesdict().items() if values and name[0] != "_"}


SPLIT = framed(
    "<ul>"
    + each(
        '<li><a href="/p?n={n}&amp;x">{plant} &amp; <b>co</b></a> by {place} - Pots: {n}0<img data-src="/{n}.jpg"></li>'
    )
    + "</ul>"
)


SAMPLES = {f"seed {seed}": [generated(seed)[0]] for seed in range(12)}


SAMPLES |= {
    name: [framed(LISTS[name])]
    for name in ("cards that are links", "pairs of rows", "lines", "grid of cells", "advert among the records")
}


SAMPLES |= {"split text": [SPLIT], "two pages": [framed(f"<ul>{each(CARD, 4, start)}</ul>") for start in (0, 4)]}


@pytest.mark.parametrize("pages", SAMPLES.values(), ids=SAMPLES)
def test_the_pattern_captures_the_wrappers_values(pages):
    [proposal] = propose(pages, limit=1)
    for page in pages:
        matches = regex.finditer(proposal.structure.pattern, page.document.html, timeout=10)
        records = extract(proposal.wrapper, page, raw=True).records
        assert records
        outside = [column.name for column in proposal.table.columns if column.is_group_heading]
        own = [{name: value for name, value in record.items() if name not in outside} for record in records]
        assert list(map(captured, matches)) == list(map(leaves, own))


def test_the_structure_reads_as_an_expression_over_tags():
    items = (
        f"<li><a href=/p/{n}>Plant {n}</a>{f'<i>Pot {n}</i>' * (n % 2)}{f'<b class=tag>t{n}</b>' * (n + 1)}"
        for n in range(4)
    )
    [proposal] = propose([framed(f"<ul>{''.join(items)}</ul>")])
    assert (
        proposal.structure.readable
        == "( <li> <a href={link}> {title} </a> ( <i> {text} </i> )? ( <b> {tag} </b> )+ </li> )+"
    )
