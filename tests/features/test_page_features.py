import gc
import pickle
import weakref

from studio.features import features_of, json_leaves
from studio.page import Page


def stats_by_id(html):
    return {stats.element.attr("id"): stats for stats in features_of(Page(html)).stats.elements}


def test_a_page_is_described_once_and_freed_with_its_description():
    page = Page("<title>Desks</title><p>Oak")
    assert features_of(page).stats is features_of(page).stats
    assert pickle.loads(pickle.dumps(page)).title == "Desks"
    reference = weakref.ref(page)
    del page
    gc.collect()
    assert reference() is None


def test_like_records_have_one_signature_whatever_they_say_or_emphasise():
    stats = stats_by_id(
        "<li id=a class=row1><a href=/1>Tides</a><p>An <b>old</b> tale</p>"
        "<li id=b class=row2><a href=/2>Dunes</a><p>A new tale</p>"
        "<li id=c class=row3><p>Advert</p>"
    )
    assert stats["a"].shape == stats["b"].shape != stats["c"].shape
    assert (stats["b"].size, stats["b"].link_size, stats["b"].links) == (15, 5, 1)


def test_boilerplate_and_hidden_nodes_are_marked():
    stats = stats_by_id(
        "<nav id=a>x</nav><p id=b role=contentinfo>x<p id=c class=side-menu>x<p id=d class=canvas-head>x"
        "<p id=e class=d-none>x"
    )
    assert [name for name, one in stats.items() if one.boilerplate] == ["a", "b", "c"]
    assert [name for name, one in stats.items() if one.hidden] == ["e"]


def test_statements_come_from_linked_data_meta_tags_and_the_title():
    script = '{"@type": "WebPage", "mainEntity": {"@type": "Book", "name": "Tides"}}'
    page = Page(
        f'<title>Shop</title><meta property="og:title" content=" Tides "><script type="application/ld+json">{script}</script>'
    )
    assert {one.address: one.values for one in features_of(page).statements} == {
        "@WebPage.mainEntity.name": ("Tides",),
        "og:title": ("Tides",),
        "<title>": ("Shop",),
    }
    assert (("@Book", "name"), "Tides") in json_leaves(script)


def test_broken_or_very_deep_json_has_no_leaves():
    assert list(json_leaves('{"a": ')) == list(json_leaves('{"a":' * 50 + '"x"' + "}" * 50)) == []
