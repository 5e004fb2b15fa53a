import pytest

import studio
from studio.crawl import parse_condition
from studio.model import Property
from tests.crawl.site import DETAIL, PRICE, TITLE, Reply, listing, shop, wrapper


@pytest.mark.parametrize(
    ("validator", "condition"),
    [({"ETag": '"1"'}, "If-None-Match"), ({"Last-Modified": "Mon, 01 Jan 2024 00:00:00 GMT"}, "If-Modified-Since")],
)
def test_a_cached_page_serves_only_the_login_that_fetched_it(serve, validator, condition):
    def page(hit):
        is_unchanged = condition in hit.headers
        return Reply("", 304) if is_unchanged else Reply(listing([int(hit.headers["Cookie"][-1])]), 200, validator)

    site = serve({"/": page})
    titles = [row["title"] for user in "121" for row in studio.run(wrapper(), site.url + "/", cookies={"user": user})]
    assert titles == ["Item 1", "Item 2", "Item 1"]
    assert [condition in hit.headers for hit in site.hits if hit.path == "/"] == [False, False, True]


def test_a_quick_run_fetches_the_details_of_changed_rows_alone(serve, tmp_path):
    site = serve(shop(1, 4))
    rules = wrapper(TITLE, PRICE, DETAIL, start=[site.url + "/list/1"])
    first = list(studio.run(rules))
    site.pages["/list/1"] = site.pages["/list/1"].replace("$2.50", "$1.00")
    site.hits.clear()
    run = studio.run(rules, quick=True)
    assert list(run) == [first[0], first[1] | {"price": 1}, *first[2:]]
    assert site.paths == ["/list/1", "/item/2"]
    assert "3 unchanged rows" in str(run.outcome)
    changes = studio.changes(rules, where="price fell by 50%")
    assert [line["before"] for line in changes] == [{"price": 2.5}]
    assert {changes.save(tmp_path / f"out.{one}") for one in ("json", "xml", "csv", "xlsx", "db", "parquet")} == {1}
    assert "changed,Item 2,,1.0,2.5," in (tmp_path / "out.csv").read_text()


def test_both_ends_of_a_range_apply_to_one_value_and_failing_inner_rows_go():
    offers = Property(name="offers", many=True, children=(Property(name="price", type="money"),))
    bucket = Property(children=(offers, Property(name="sizes", many=True, type="integer")))
    records = [{"offers": [{"price": one} for one in some], "sizes": some} for some in ([5, 50], [12, 15, 45], [18])]
    kept = filter(None, map(parse_condition("price >= 10 and price <= 20", bucket).narrow, records))
    assert [offer["price"] for record in kept for offer in record["offers"]] == [12, 15, 18]
    assert list(map(parse_condition("sizes >= 10 and sizes <= 20", bucket), records)) == [False, True, True]
