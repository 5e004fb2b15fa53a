import random

import pytest

from studio.crawl.outcome.shifted_rows import ShiftedRows
from studio.model import Property
from tests.crawl.outcome.lists import page, ran, up_to
from tests.crawl.site import LINK, TITLE, wrapper

BUCKET = Property(many=True, children=(Property(name="title"), Property(name="link", url=True)))


def given(pages, growth=None):
    shifted, kept = ShiftedRows(BUCKET), []
    for records in pages:
        repeats = shifted.repeats(records, growth)
        kept += [record for at, record in enumerate(records) if at not in repeats]
    return kept


def titles(*pages, **more):
    return "".join(one["title"] for one in given([[{"title": title} for title in page] for page in pages], **more))


@pytest.mark.parametrize("seed", range(30))
def test_however_a_list_grows_at_its_top_each_old_row_comes_once(seed):
    chance = random.Random(seed)
    old, size = [{"title": n} for n in range(60)], chance.randint(3, 12)
    rows, served = list(old), []
    while batch := rows[len(served) * size :][:size]:
        served.append(batch)
        added = chance.randint(0, min(size + 2, len(served) * size)) if len(served) in (1, 3, 4) else 0
        rows[:0] = [{"title": f"new {len(rows) + n}"} for n in range(added)]
    assert given(served) == old


def test_true_duplicates_stay():
    assert titles("ABC", "DAE") == "ABCDAE"
    assert titles("AAB", "BCD") == "AABBCD"
    assert titles("ABC", "CDE", growth=0) == "ABCCDE"


def test_a_pinned_row_hides_no_shift():
    assert titles("PABC", "PCDE") == "PABCPDE"


def test_a_row_with_a_new_rank_is_known_by_its_link():
    served = [
        [{"title": f"{at}.", "link": link} for at, link in enumerate(links, start)]
        for start, links in ((1, "abc"), (4, "bcd"))
    ]
    assert [record["link"] for record in given(served)] == list("abcd")


@pytest.mark.parametrize(("path", "rules"), [("/list/1", {}), ("/list/[1-2]", {"next": None})])
def test_a_shifted_list_is_complete_with_each_record_once(serve, path, rules):
    site = serve(
        {"/list/1": page(1, 2, heading="18 results"), "/list/2": page(2, 2, rows=range(9, 19), heading="20 results")}
    )
    run = ran(site, path, wrapper(TITLE, LINK, **rules))
    assert (run.numbers, run.outcome.complete) == (up_to(18), True)
