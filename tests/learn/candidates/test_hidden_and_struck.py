"""Examples and clicks give what they were, where the page hides text or strikes out prices."""

import pytest

import studio


def shop(*cells):
    names = ("Kettle", "Toaster", "Blender", "Mixer")
    rows = "".join(f"<li><h3>{name}</h3><p class=v>{cell}</p></li>" for name, cell in zip(names, cells, strict=False))
    return studio.Page(f"<html lang=en><h1>Shop</h1><ul>{rows}</ul>")


def learnt(page, first, second):
    examples = [{"name": "Kettle", "value": first}, {"name": "Toaster", "value": second}]
    return [record["value"] for record in studio.learn([(page, examples)]).extract(page).records]


@pytest.mark.parametrize("form", ["Boils {0} very fast", "Boils {0} and {0} safely, very fast", "and {0} safely,"])
def test_an_example_may_skip_include_or_be_hidden_text(form):
    goods = ("water", "bread", "fruit")
    page = shop(*(f"Boils {good} <span hidden>and {good} safely, </span>very fast" for good in goods))
    wanted = [form.format(good) for good in goods]
    assert learnt(page, *wanted[:2]) == wanted


def test_raised_cents_are_learnt_from_a_number():
    assert learnt(shop("$12<sup>99</sup>", "$7<sup>50</sup>", "$1,200<sup>00</sup>"), 12.99, 7.5) == [12.99, 7.5, 1200]


def test_either_price_of_a_sale_can_be_the_example():
    page = shop(*(f"<del><b>${old}</b></del> <b>${new}</b>" for old, new in ((42, 22), (35, 18), (60, 51))))
    assert (learnt(page, 42, 35), learnt(page, 22, 18)) == ([42, 35, 60], [22, 18, 51])


def test_an_example_on_sale_also_teaches_the_usual_price():
    page = shop("<del><b>$42</b></del> <ins><b>$22</b></ins>", "<b>$18</b>", "<b>$5</b>")
    wrapper = studio.learn([(page, [{"name": "Kettle", "value": 22}])])
    assert [record["value"] for record in wrapper.extract(page).records] == [22, 18, 5]


def test_a_click_on_a_sale_price_gives_money():
    page = shop("<del>$42.00</del> $22.00", "$18.00", "$5<sup>50</sup>")
    wrapper = studio.click(page, "p.v", "price", studio.click(page, "h3", "name"))
    assert [record["price"] for record in wrapper.extract(page).records] == [22, 18, 5.5]


def test_a_date_is_the_shown_one_where_the_example_is():
    page = shop(*(f'<time datetime="2024-03-0{day + 1}T01:00:00Z">{day} March 2024</time>' for day in (1, 4, 7)))
    assert learnt(page, "2024-03-01", "2024-03-04") == ["2024-03-01", "2024-03-04", "2024-03-07"]
