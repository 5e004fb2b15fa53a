import json
from dataclasses import replace

import pytest

import studio
from studio.model import Property, Wrapper

BOOKS = [
    {"id": 2**60 + n, "title": title, "Title": title.upper(), "price": price, "in stock": n != 1, "note": note,
     "author": {"name": author}, "tags": tags, "url": f"/b/{n}", "blurb": f'<p>On <b>{title}</b></p><img src="/{n}.png">'}
    for n, (title, price, note, author, tags) in enumerate([
        ("Dune", 1.499, None, "Frank Herbert", ["sand", "spice"]),
        ("Emma", 12, "signed", "Jane Austen", ["love"]),
        ("Ulysses", 1e-7, None, "James Joyce", []),
    ])
]  # fmt: skip
FEED = """<rss xmlns:dc="d" xmlns:atom="a"><channel><title>News</title><atom:link rel="next" href="/feed?p=2"/>
<item><title>Road shut</title><dc:creator>Ann</dc:creator><enclosure url="https://a.example/1.mp3"/></item>
<item><title>Pool opens</title><dc:creator>Tom</dc:creator><enclosure url="https://a.example/2.mp3"/></item></channel></rss>"""


def data(value):
    return studio.Page(json.dumps(value), "https://shop.example/api")


def embedding(value, shown=""):
    return studio.Page(f"{shown}<script>window.STATE = {json.dumps(value)}</script>", "https://shop.example/")


def learnt(page, *examples, many=True):
    return studio.learn([(page, list(examples))], many=many)


def column(wrapper, page, name, raw=False):
    return [record[name] for record in wrapper.extract(page, raw=raw).records]


@pytest.mark.parametrize("make", [data, embedding])
def test_values_keep_their_meaning(make, tmp_path):
    page = make({"books": BOOKS})
    example = {"id": 2**60 + 1, "loud": "EMMA", "price": 12, "stock": False, "note": "signed", "tags": ["love"]}
    example |= {"link": "https://shop.example/b/1", "about": "On Emma", "picture": "/1.png"}
    learnt(page, example).save(tmp_path / "w.json")
    wrapper = studio.load(tmp_path / "w.json")
    assert wrapper.extract(page).records[:2] == [
        {"id": 2**60, "loud": "DUNE", "price": 1.499, "stock": True, "note": None, "tags": ["sand", "spice"]}
        | {"link": "https://shop.example/b/0", "about": "On Dune", "picture": "/0.png"},
        example,
    ]
    assert column(wrapper, page, "price")[2] == 1e-7
    assert column(wrapper, page, "price", raw=True) == ["1.499", "12", "1e-07"]
    assert [child.css for child in wrapper.buckets[0].children[:4]] == [
        "> id",
        "> Title",
        "> price",
        '> [key="in stock"]',
    ]


def test_a_number_that_would_lose_digits_is_reported():
    wrapper = learnt(data(BOOKS), {"id": 2**60, "title": "Dune"})
    result = wrapper.extract(data([{"id": 2**70, "title": "Big"}]))
    assert result.records == [{"id": None, "title": "Big"}]
    assert "without loss" in str(result.problems[0])


@pytest.mark.parametrize(
    "value",
    [
        [["Town", "People"], ["Hull", 267], ["York", 202], ["Bath", 94]],
        {"pages": {"11": {"n": "Hull", "p": 267}, "12": {"n": "York", "p": 202}, "13": {"n": "Bath", "p": 94}}},
        {"Town:a": {"n": "Hull", "p": 267}, "Bus:a": {"n": "X1"}, "Town:b": {"n": "York", "p": 202}, "Town:c": {"n": "Bath", "p": 94}},
        [{"in": [{"n": "Hull", "p": 267}, {"n": "York", "p": 202}]}, {"in": [{"n": "Bath", "p": 94}]}],
        [{"@type": "Town", "n": "Hull", "p": 267}, {"@type": "Site", "n": "Towns", "url": "/", "logo": "a"},
         {"@type": "Town", "n": "York", "p": 202}, {"@type": "City", "n": "Bath", "p": 94}],
        [{"n": "Hull", "facts": [{"name": "people", "value": 267}]},
         {"n": "York", "facts": [{"name": "age", "value": 9}, {"name": "people", "value": 202}]},
         {"n": "Bath", "facts": [{"name": "people", "value": 94}, {"name": "age", "value": 7}]}],
        {"html": "<li><b>Hull</b> <i>267</i></li><li><b>York</b> <i>202</i></li><li><b>Bath</b> <i>94</i></li>"},
    ],
    ids=["rows", "by id", "by type and id", "groups", "mixed types", "named facts", "html"],
)  # fmt: skip
def test_lists_of_every_shape_are_learnt_from_one_example(value):
    page = data(value)
    records = learnt(page, {"town": "Hull", "people": 267}).extract(page).records
    assert [tuple(record.values()) for record in records] == [("Hull", 267), ("York", 202), ("Bath", 94)]


def test_a_feed_gives_prefixed_elements_attributes_and_shared_values():
    page = studio.Page(FEED)
    wrapper = learnt(page, {"title": "Road shut", "by": "Ann", "audio": "https://a.example/1.mp3", "feed": "News"})
    assert wrapper.extract(page).records[1] == {
        "title": "Pool opens",
        "by": "Tom",
        "audio": "https://a.example/2.mp3",
        "feed": "News",
    }
    assert wrapper.extract(studio.Page("<rss><channel><title>News</title></channel></rss>")).status == "empty"


def test_a_value_that_is_not_in_the_data_is_named():
    with pytest.raises(studio.StudioError, match="example 2, title: 'Nana' is not in the data"):
        learnt(data(BOOKS), {"title": "Dune"}, {"title": "Nana"})


@pytest.mark.parametrize(
    ("value", "status"),
    [
        ({"books": BOOKS[:1]}, "ok"),
        ({"books": []}, "empty"),
        ({"books": [], "error": "slow down"}, "unrecognised"),
        ({"message": "no"}, "unrecognised"),
        ({"data": {"books": BOOKS}}, "unrecognised"),
        ({"books": [{"name": "Dune", "cost": 3}]}, "unrecognised"),
        ({"books": [{"title": "Dune", "cost": 3}]}, "unrecognised"),
        ({"books": [{"title": "Dune", "price": {"amount": 3}}]}, "unrecognised"),
        ({"books": [{"title": "Dune", "price": None}]}, "ok"),
    ],
)
def test_a_response_that_changed_its_shape_is_unrecognised(value, status):
    wrapper = learnt(data({"books": BOOKS}), {"title": "Emma", "price": 12})
    assert wrapper.extract(data(value)).status == status


def test_shown_records_take_columns_from_their_twins():
    def page(titles):
        cards = "".join(f"<li class=book><h3>{title}</h3><i>{len(title)} left</i></li>" for title in titles)
        return embedding({"books": BOOKS}, f"<ul>{cards}</ul>")

    wrapper = learnt(page(["Dune", "Emma", "Ulysses"]), {"title": "Dune", "left": "4 left", "author": "Frank Herbert"})
    assert column(wrapper, page(["Ulysses", "Nana", "Emma"]), "author") == ["James Joyce", None, "Jane Austen"]


def test_clicks_name_and_type_columns_by_their_keys():
    from studio.learn import Click

    page, wrapper = data({"books": BOOKS}), Wrapper()
    for css in ("title", "price", "author > name", "tags > item", '[key="in stock"]', "url", "blurb"):
        wrapper = Click(page, page.document.select_one(css)).collect(wrapper).wrapper
    assert studio.Wrapper.of(wrapper).extract(page).records[1] == {
        "title": "Emma", "price": 12, "name": "Jane Austen", "tags": ["love"], "in stock": False,
        "url": "https://shop.example/b/1", "blurb": "On Emma",
    }  # fmt: skip


@pytest.mark.parametrize("make", [data, embedding])
def test_repair_follows_renamed_keys_and_a_moved_list(make):
    wrapper = learnt(make({"books": BOOKS}), {"title": "Emma", "author": "Jane Austen"})
    moved = [{"node": {"by": book["author"]["name"], "headline": book["title"], "cents": 100}} for book in BOOKS]
    changed = make({"data": {"edges": moved, "menu": [{"label": "Home"}, {"label": "Help"}]}})
    records = studio.repair(wrapper, changed).wrapper.extract(changed).records
    assert records == [{"title": book["title"], "author": book["author"]["name"]} for book in BOOKS]


def test_a_json_path_still_reads_a_json_address():
    bucket = Property(name="item", children=(Property(name="titles", css="body", json="books.title", many=True),))
    wrapper = studio.Wrapper.of(Wrapper(buckets=(bucket,)))
    assert wrapper.extract(data({"books": BOOKS})).records == [{"titles": ["Dune", "Emma", "Ulysses"]}]


def test_the_twins_columns_that_a_list_lacks_are_offered():
    from studio.learn import offered_twin_columns

    cards = "".join(f"<li class=book><a href={book['url']}>Read</a> <i>{book['id']}.</i>" for book in BOOKS[::-1])
    page = embedding({"books": BOOKS}, f"<ul>{cards}</ul>")
    shown = Property(name="book", css="li", many=True, children=(Property(name="link", css="a", attribute="href"),))
    offers = {offer.prop.name: offer.prop for offer in offered_twin_columns(page, shown)}
    assert "url" not in offers
    bucket = replace(shown, children=(offers["price"], offers["tags"]))
    records = studio.Wrapper.of(Wrapper(buckets=(bucket,))).extract(page).records
    assert records == [{"price": book["price"], "tags": book["tags"]} for book in BOOKS[::-1]]


def test_the_key_with_the_columns_name_wins_over_a_fuller_one():
    page = data([{"n": "Dune", "era": ["1965"], "year": ["1965"]}, {"n": "Emma", "era": ["1810s"]}])
    assert column(learnt(page, {"title": "Dune", "year": "1965"}), page, "year") == ["1965", None]


def test_two_typed_objects_about_one_thing_give_one_record():
    names = ["Oak flat", "Elm house", "Ash barn"]
    page = data([{"@graph": [{"@type": kind, "name": name} for kind in ("Home", "Listing")]} for name in names])
    assert column(learnt(page, {"title": "Oak flat"}), page, "title") == names
