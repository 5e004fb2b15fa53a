"""Each sign of a wrong result is noticed, names its record, and goes once it is answered."""

import warnings

import pytest
from click.testing import CliRunner

import studio
from studio.api.learning import DoubtWarning
from studio.cli.entry import studio as commands
from studio.learn import doubts_about, learn, with_other_reading
from studio.learn.doubts.doubt import Sign
from studio.model import edits
from tests.segment.whole_lists import WHOLE_LISTS, records_in

NAMES = ("Kettle", "Lamp", "Desk", "Chair", "Stool", "Shelf")
PRICE = "<b class=price>${n}</b>"
EXAMPLES = [{"name": "Kettle", "price": "$1"}, {"name": "Lamp", "price": "$2"}]


def shop(usual=PRICE, desk=None):
    """Six cards, of which the desk's may differ."""
    cards = (
        (name, (desk if name == "Desk" and desk is not None else usual).format(n=n)) for n, name in enumerate(NAMES, 1)
    )
    return "<ul>" + "".join(f"<li class=card id={name}><h3>{name}</h3>{rest}</li>" for name, rest in cards) + "</ul>"


def with_rule(wrapper, *names, **rule):
    return edits.change(wrapper, (wrapper.buckets[0].name, *names), **rule)


def only_doubt(wrapper, page):
    [doubt] = doubts_about(wrapper, [page])
    assert "Desk" in doubt.question
    return doubt


def answered(doubt, wrapper):
    """The records after the answer that changes the wrapper."""
    changed = with_other_reading(doubt, wrapper).wrapper
    assert not doubts_about(changed, [doubt.page])
    return {
        record["name"]: record["price"] for record in studio.Wrapper.of(changed).extract(doubt.page, raw=True).records
    }


TWO_PRICES = shop("<p><b>${n}</b> <b>${n}</b></p>", "<p><b>$3</b> <b>$9</b></p>")


@pytest.mark.parametrize(
    ("html", "rule", "sign", "price"),
    [
        (TWO_PRICES, {}, Sign.RIVAL_VALUE, "$9"),
        (shop(desk="<b class='price low'>$3</b> to <b class='price high'>$9</b>"), {}, Sign.SECOND_VALUE, "$9"),
        (shop(desk="<b class='price offer'>$3</b>"), {"css": ".price:not(.offer)"}, Sign.MISSED_VALUE, "$3"),
        (
            shop("<i>${n}</i> <i>steel</i>", "<i class=soon>Coming on the 3rd of May</i>"),
            {"css": "i"},
            Sign.ODD_VALUE,
            None,
        ),
        (
            shop(desk="<b class=price>$3 <i>a month</i></b>"),
            {"css": None, "xpath": "b/text()"},
            Sign.CUT_VALUE,
            "$3 a month",
        ),
    ],
    ids=["rival", "second", "missed", "odd", "cut"],
)
def test_one_answer_settles_a_doubt_about_a_value(html, rule, sign, price):
    page = studio.Page(html)
    wrapper = with_rule(learn([(page, EXAMPLES)]), "price", **rule, otherwise=())
    doubt = only_doubt(wrapper, page)
    assert doubt.sign is sign
    assert answered(doubt, wrapper)["Desk"] == price


def test_a_record_that_is_left_out_is_asked_about():
    page = studio.Page(shop())
    wrapper = with_rule(learn([(page, EXAMPLES)]), css=".card:not(#Desk)")
    doubt = only_doubt(wrapper, page)
    assert doubt.sign is Sign.MISSED_RECORD
    assert tuple(answered(doubt, wrapper)) == NAMES


def test_a_record_that_lacks_most_columns_is_asked_about():
    page = studio.Page(shop(PRICE + "<u>{n} kg</u>", desk=""))
    wrapper = with_rule(learn([(page, [EXAMPLES[0] | {"weight": "1 kg"}])]), css=".card")
    doubt = only_doubt(wrapper, page)
    assert doubt.sign is Sign.ODD_RECORD
    assert "Desk" not in answered(doubt, wrapper)


def test_a_record_that_holds_several_is_asked_about():
    page = studio.Page(shop(desk="<b class=price>$3</b> <h3>Stand</h3><b class=price>$8</b>"))
    wrapper = with_rule(learn([(page, EXAMPLES)]), css=".card")
    doubt = doubts_about(wrapper, [page])[0]
    assert doubt.sign is Sign.CROWDED_RECORD
    assert "Desk" not in answered(doubt, wrapper)


@pytest.mark.parametrize("layout", list(WHOLE_LISTS)[::3])
def test_a_plain_list_raises_no_doubt(layout):
    page = studio.Page(WHOLE_LISTS[layout])
    assert doubts_about(learn([(page, records_in(layout)[:2])]), [page]) == []


def test_python_warns_until_the_row_is_an_example():
    page = studio.Page(TWO_PRICES)
    with pytest.warns(DoubtWarning, match="“Desk”, “price” is “.3”, but “.9”"):
        studio.learn([(page, EXAMPLES)])
    with pytest.warns(DoubtWarning, match="Desk"):
        studio.click(page, "#Lamp b", "price", studio.click(page, "#Lamp h3", "name"))
    with warnings.catch_warnings(action="error"):
        studio.learn([(page, [*EXAMPLES, {"name": "Desk", "price": "$3"}])])


def test_the_command_line_warns_and_still_succeeds(tmp_path):
    (tmp_path / "shop.html").write_text(TWO_PRICES)
    result = CliRunner().invoke(commands, ["learn", str(tmp_path / "shop.html"), "-v", "name=Lamp", "-v", "price=$2"])
    assert result.exit_code == 0
    assert "Unsure: In the row “Desk”" in result.stderr


def test_the_heading_row_of_an_aria_grid_is_no_missed_record():
    def row(role, *texts):
        return "<div role=row>" + "".join(f"<div role={role}>{text}</div>" for text in texts) + "</div>"

    rows = row("gridcell", "Oak", "B4", "Leeds") + row("gridcell", "Elm", "C1", "York")
    page = studio.Page(f"<div role=grid>{row('columnheader', 'Tree', 'Plot', 'Town')}{rows}</div>")
    assert not doubts_about(learn([(page, [{"tree": "Oak", "town": "Leeds"}])], many=True), [page])
