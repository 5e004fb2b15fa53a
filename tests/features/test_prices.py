import pytest

from studio.features import is_former_amount, prices
from studio.page import Page


def cards(count, title=""):
    rows = (f"<li class={'sale' if n % 2 else 'regular'}>{title}<b>${n}.50</b></li>" for n in range(count))
    return Page(f"<ul>{''.join(rows)}</ul>").document.select("b")


@pytest.mark.parametrize("amount", ["<b>{}</b>", "<a href=/lamp><b>{}</b></a>", "<h5><b>{}</b></h5>"])
@pytest.mark.parametrize("more", ["", "<i>Save $3</i> <i>$1/kg</i> <i>$4.99 shipping</i>"])
def test_a_regular_price_beside_a_sale_price_is_the_former_one(amount, more):
    regular, sale = amount.format("$12"), amount.format("$9")
    page = Page(f"<div><span class=regular>{regular}</span> <span class=sale>{sale}</span> {more}</div>")
    assert list(map(is_former_amount, page.document.select("b"))) == [True, False]


@pytest.mark.parametrize(
    ("count", "title"),
    [(2, "<h3>Lamp</h3>"), (4, "<a href=/lamp>Lamp</a>"), (3, "<span>Lamp</span>"), (6, ""), (20, ""), (50, "")],
)
def test_a_regular_record_in_a_list_with_records_on_sale_has_its_current_price(count, title):
    assert not any(map(is_former_amount, cards(count, title)))


def test_the_work_for_one_amount_does_not_grow_with_its_list(monkeypatch):
    def texts_read(count):
        read = []
        monkeypatch.setattr(prices, "_has_amount", read.append)
        is_former_amount(cards(count)[0])
        return len(read)

    assert 0 < texts_read(1000) == texts_read(100)
