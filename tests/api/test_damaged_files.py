"""However a file is damaged, it is read or refused with a message. Both must happen, or the damage proves nothing."""

import pytest

import studio
from studio.crawl.plan.address_lists import read_addresses
from studio.learn.examples.files import from_file
from studio.stylesheet.transforming import Stylesheet
from studio.values.sheets import read_sheet
from tests.damage import damaged
from tests.exchange.test_stylesheet import FORUM, NESTED, source

MARKED = """<ul>(((BEGIN)))<li><b>(((plant)))Moss</b> {{{costs}}} (((nodump)))just(((/nodump))) (((price)))4 [[[EUR]]]
</li>(((END)))<li><b>Fern</b> costs only 9 EUR</li></ul>"""


def marked_records(path):
    page = studio.Page.from_file(path)
    return studio.markup(page).extract(page)


@pytest.mark.parametrize(
    ("text", "read"),
    [
        (MARKED, marked_records),
        ('Searches\ntown;max price\n"Köln; Nord";5\nBath;\n', lambda path: read_sheet(path, ["town"])),
        ('name,url\nOne,"https://a.example/1,2"\nTwo,https://b.example/[1-3]\n', read_addresses),
        ('[{"title": "Dune", "tags": ["epic", {"a": 1}]}]', from_file),
        (source(NESTED), lambda path: Stylesheet.read(path).extract(studio.Page(FORUM))),
    ],
    ids=["markup", "keywords", "addresses", "examples", "stylesheet"],
)
def test_a_damaged_file_is_read_or_refused(tmp_path, text, read):
    path, refused, seeds = tmp_path / "file", 0, range(400)
    for seed in seeds:
        path.write_bytes(damaged(text.encode(), seed))
        try:
            read(path)
        except studio.StudioError:
            refused += 1
    assert 0 < refused < len(seeds)
