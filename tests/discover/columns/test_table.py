import pytest

import studio
from tests.discover.pages import PLACES, PLANTS, column, columns, each, framed, records


def listed(*items):
    return framed("<ul>" + "".join(f"<li>{item}</li>" for item in items) + "</ul>")


def link(n):
    return f'<a href="/p/{n}">{PLANTS[n]}</a>'


def test_columns_are_named_and_typed():
    card = (
        '<div class="card"><a href="/p/{n}"><img src="/{n}.jpg"></a><h3><a href="/p/{n}">{plant}</a></h3>'
        '<span itemprop="brand">{place}</span><b>€{price}</b><p>Stock: {n}2</p><p><b>Height:</b> 0.{n}5</p>'
        '<time>{n} May 2024</time><img src="/basket.png"><button>Add to basket</button></div>'
    )
    assert records(framed(each(card)))[1] == {
        "title": "Lady fern", "brand": "Bath", "price": 4.5, "stock": 22, "height": 0.25, "date": "2024-05-02",
        "link": "https://shop.example/p/2", "image": "https://shop.example/2.jpg",
    }  # fmt: skip


def test_a_table_is_named_by_its_headings():
    rows = each("<tr><td>{plant}<td>{place}<td>{n}0")
    found = records(framed(f"<table><tr><th>Plant<th>Grown in<th>Left{rows}</table>"))
    assert found[0] == {"plant": "Sweet cicely", "grown in": "Leeds", "left": 10}


def test_a_missing_value_shifts_nothing():
    grower, note = "<span class=grower>{}</span>", "<span class=note>{}</span>"
    page = listed(
        link(0) + note.format("Rare"),
        link(1) + grower.format("Ely") + note.format("New"),
        link(2) + grower.format("Hull"),
        link(3),
    )
    found = records(page)
    assert (column(found, "grower"), column(found, "note")) == (
        [None, "Ely", "Hull", None],
        ["Rare", "New", None, None],
    )


def test_labels_keep_values_apart_where_the_tags_cannot():
    soil, light = "<p>Soil: {}</p>", "<p>Light: {}</p>"
    page = listed(
        link(0) + soil.format("clay") + light.format("sun"),
        link(1) + light.format("shade"),
        link(2) + soil.format("peat"),
        link(3) + soil.format("sand") + light.format("any"),
    )
    found = records(page)
    assert (column(found, "soil"), column(found, "light")) == (
        ["clay", None, "peat", "sand"],
        ["sun", "shade", None, "any"],
    )


def test_marked_hits_stay_in_their_text():
    texts = [
        "A <b>fern</b> for shade",
        "<b>Fern</b> of the hills",
        "No hit at all",
        "Both <b>fern</b> and <b>ferns</b> here",
    ]
    found = records(
        listed(*(f'<a href="/p/{n}">{text}</a><p>See: {text}, page {n}</p>' for n, text in enumerate(texts)))
    )
    assert column(found, "title") == [
        "A fern for shade",
        "Fern of the hills",
        "No hit at all",
        "Both fern and ferns here",
    ]
    assert len(found[0]) == 3


def test_a_bare_text_is_split_at_its_separators():
    found = records(listed(*(f"{link(n)} by {PLACES[n]} - {n + 2} seeds - May {n + 1}, 2024" for n in range(5))))
    assert [PLACES[:5], [2, 3, 4, 5, 6], [f"2024-05-0{n}" for n in range(1, 6)]] == columns(found)[1:4]


def test_a_text_that_lacks_the_separator_is_kept_whole():
    [wrapper] = studio.discover([listed(*(f"{link(n)} {PLACES[n]} | {PLACES[n + 5]}" for n in range(5)))])
    assert list(wrapper.extract(listed(f"{link(0)} Nowhere")).records[0].values())[1:3] == ["Nowhere", None]


def test_a_labelled_value_that_does_not_vary_is_kept():
    assert (
        column(records(listed(*(f"{link(n)} Kind: <b>Perennial</b>" for n in range(4)))), "kind") == ["Perennial"] * 4
    )


@pytest.mark.parametrize(
    "price",
    ["<span><i>$</i>{price}</span>", "<span>$<b>{n}</b>.<sup>50</sup></span>", "<p><span>$</span><b>{price}</b></p>"],
)
def test_an_amount_in_several_elements_is_one_value(price):
    page = framed("<ul>" + each(f'<li><a href="/p/{{n}}">{{plant}}</a>{price}</li>') + "</ul>")
    [wrapper] = studio.discover([page])
    assert [(child.name, child.value_type) for child in wrapper.buckets[0].children][1:] == [
        ("price", "money"),
        ("link", "link"),
    ]
    assert column(wrapper.extract(page).records, "price")[0] in (1.5, 3.5)


def test_a_cell_that_is_only_sometimes_a_link_is_one_column():
    rows = "".join(f"<tr><td>{link(n) if n % 2 else PLANTS[n]}<td>{PLACES[n]}" for n in range(6))
    assert column(records(framed(f"<table><tr><th>Plant<th>From{rows}</table>")), "plant") == PLANTS[:6]


def test_a_merged_cell_belongs_to_each_of_its_rows():
    rows = "".join(f"<tr>{f'<td rowspan=2>{PLACES[n]}' * (n % 2 == 0)}<td>{PLANTS[n]}<td>{n}" for n in range(6))
    found = records(framed(f"<table><tr><th>From<th>Plant<th>Left{rows}</table>"))
    assert column(found, "from") == ["Leeds", "Leeds", "Derby", "Derby", "Truro", "Truro"]


def test_a_varying_number_of_like_values_is_a_list():
    tags = [PLACES[:2], PLACES[2:3], [], PLACES[3:7]]
    page = listed(*(link(n) + "".join(f"<span class=tag>{tag}</span>" for tag in own) for n, own in enumerate(tags)))
    assert column(records(page), "tag") == tags


def test_free_text_is_one_column():
    start = "It grows in damp shade and seeds itself freely in most gardens"
    texts = [
        f"{start} 1",
        f"{start} 2<br>Hardy to the north",
        f"{start} 3<br>Needs lime<br>Cut back in May",
        f"{start} 4",
    ]
    found = records(listed(*(f"{link(n)}<p>{text}</p>" for n, text in enumerate(texts))))
    assert columns(found)[1] == [text.replace("<br>", " ") for text in texts]
