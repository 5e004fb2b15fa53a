"""`studio.learn`: what it decides by itself, what it keeps, and what it refuses."""

import random
import re

import pytest

import studio
from studio.learn.limits import EXAMPLES
from studio.model import dumps

LIST = "<h1>Trees</h1><ul><li><b>Alder</b><i>9 m</i><li><b>Birch</b><i>12 m</i><li><b>Cedar</b><i>30 m</i></ul>"
DETAIL = "<h1>Oak desk</h1><table><tr><th>Width<td>120 cm<tr><th>Depth<td>60 cm<tr><th>Weight<td>31 kg</table>"


def learnt(html, *records, many=None):
    return studio.learn([(studio.Page(html), list(records))], many=many)


@pytest.mark.parametrize(
    ("html", "example", "count"),
    [
        (LIST, {"name": "Alder", "height": "9 m"}, 3),
        (LIST, {"name": "Birch"}, 3),
        (LIST, {"title": "Trees"}, 1),
        (LIST, {"title": "Trees", "names": ["Alder", "Birch", "Cedar"]}, 1),
        (DETAIL, {"depth": "60 cm"}, 1),
        (DETAIL, {"depth": "60 cm", "weight": "31 kg"}, 1),
        (DETAIL, {"name": "Oak desk", "width": "120 cm"}, 1),
        ("<h1>Desk</h1><p>Solid oak.</p><p>Made to last.</p><p>Oiled.</p>", {"name": "Desk", "text": "Solid oak."}, 1),
        ("<h1>Desk</h1><ul><li>Oak<li>Oiled<li>Heavy</ul>", {"name": "Desk", "wood": "Oak"}, 1),
        ("<dl><dt>Cat<dd>Purrs<dt>Dog<dd>Barks<dt>Owl<dd>Hoots</dl>", {"term": "Cat", "means": "Purrs"}, 3),
    ],
)
def test_decides_whether_a_page_is_a_list(html, example, count):
    wrapper = learnt(html, example)
    assert (wrapper.buckets[0].many, len(wrapper.extract(studio.Page(html)).records)) == (count > 1, count)


def test_examples_may_lie_on_several_pages():
    second = "<h1>Trees</h1><ul><li><b>Elm</b><u>rare</u><li><b>Fir</b><i>40 m</i></ul>"
    pages = [(studio.Page(LIST), [{"name": "Alder"}]), (studio.Page(second), [{"name": "Elm", "note": "rare"}])]
    found = studio.learn(pages, many=True).extract(studio.Page(second)).records
    assert found == [{"name": "Elm", "note": "rare"}, {"name": "Fir", "note": None}]


def test_a_page_without_examples_checks_the_rules():
    sample = studio.Page("<div><span>Wood</span><span>Oak</span><span>Legs</span><span>4</span></div>")
    other = studio.Page("<div><span>Legs</span><span>3</span><span>Wood</span><span>Ash</span></div>")
    assert studio.learn([(sample, [{"n": "4"}]), (other, [])], many=False).extract(other).records == [{"n": "3"}]


def test_each_value_has_the_type_of_its_example():
    html = "<p><b>7</b><i>2.5</i><u>7</u></p><p><b>8</b><i>3</i><u>08</u></p>"
    last = learnt(html, {"a": 7, "b": 2.5, "c": "7"}, many=True).extract(studio.Page(html)).records[-1]
    assert [(value, type(value)) for value in last.values()] == [(8, int), (3.0, float), ("08", str)]


def test_says_when_day_and_month_cannot_be_told_apart():
    html = "<ul><li>04/04/2020<li>01/02/2021</ul>"
    result = learnt(html, {"day": "2020-04-04"}, many=True).extract(studio.Page(html))
    assert result.records == [{"day": "2020-04-04"}]
    assert "day and month cannot be told apart in '01/02/2021'" in str(result.problems[0])


def test_the_wrapper_remembers_its_examples_and_stays_small():
    html = "<ul>" + "".join(f"<li><b>Tree {n}</b><p>{'word ' * 300}{n}</p>" for n in range(500)) + "</ul>"
    wrapper = learnt(html, {"name": "Tree 7", "text": "word " * 300 + "7"})
    assert wrapper.buckets[0].children[0].memory.values == ("Tree 7",)
    assert len(dumps(wrapper)) < 8000


@pytest.mark.parametrize(
    ("records", "many", "message"),
    [
        ([{"name": "Aldr"}], None, "page 1, example 1, name: 'Aldr' is not on the page; the nearest text is 'Alder'"),
        ([{"name": "Alder"}, {"name": "Birch", "height": 77}], None, "example 2, height: 77 is not on the page"),
        (
            [{"name": "Alder"}, {"name": ["Birch"]}],
            None,
            "'name' is a text in page 1, example 1, but a list of texts in",
        ),
        (
            [{"name": "Alder"}, {"name": "Birch"}],
            False,
            "one record, but page 1, example 1 and page 1, example 2 differ",
        ),
        ([{"name": "Alder", "h": "9 m"}, {"name": "Birch", "h": None}], None, "gives '12 m' in page 1, example 2"),
        ([{"name": "Alder", "h": "9 m"}, {"name": "12 m", "h": "Birch"}], None, "contradict each other"),
        ([{"name": "Alder", "h": "9 m"}, {"name": "Alder", "h": "30 m"}], None, "example 1 and page 1, example 2"),
        ([{"name": "Alder", "h": None}], None, "'h' is empty in every example"),
        ([{"a/b": "Alder"}], None, "'a/b' cannot be a name"),
        ([{"name": True}], None, "True is not on the page"),
        ([{"name": float("nan")}], None, "cannot stand on a page"),
        (["Alder"], None, "a record is a mapping"),
        ([], None, "there is no example"),
        ([{"name": "Alder"}] * (EXAMPLES + 1), None, f"limit of {EXAMPLES} examples"),
    ],
)
def test_bad_examples_are_named(records, many, message):
    with pytest.raises(studio.StudioError, match=re.escape(message)):
        learnt(LIST, *records, many=many)


def test_plain_text_is_sent_to_markup():
    with pytest.raises(studio.StudioError, match="studio markup"):
        learnt("<pre>Alder 9\nBirch 12\n</pre>", {"name": "Alder"}, {"name": "Birch"})


def test_a_very_deep_or_long_page_is_learnt():
    deep = "<div>" * 400 + "<p class=a>Alder</p><p class=a>Birch</p>"
    assert len(learnt(deep, {"name": "Alder"}, many=True).extract(studio.Page(deep)).records) == 2
    long = "<table>" + "".join(f"<tr><td>Part {n}<td>{n % 3}" for n in range(5000)) + "</table>"
    found = learnt(long, {"name": "Part 4999", "bin": 1}).extract(studio.Page(long)).records
    assert (len(found), found[2]) == (5000, {"name": "Part 2", "bin": 2})


RECORDS = [
    ("<ul>{}</ul>", "<li>{}</li>"),
    ("<div id=results>{}</div>", "<div class='card {odd}'><div>{}</div></div>"),
    ("<main>{}</main>", "<article>{}</article>"),
    ("<section>{}</section>", "{}<hr>"),
]
FIELDS = [
    "<span class={name}>{value}</span>",
    "<p><b>{name}:</b> {value}</p>",
    "<p>{name}: {value}</p>",
    "<div data-field={name}><em>{value}</em></div>",
]
WORDS = "alder birch cedar elm fir gum hazel ivy juniper larch maple oak pine".split()  # noqa: SIM905


def generated(chance, holder, record, fields):
    data = [{"title": f"{chance.choice(WORDS).title()} {n}"} for n in range(chance.randint(3, 9))]
    for number, values in enumerate(data):
        for name in fields:
            given = not number or chance.random() < 0.7
            values[name] = (
                " ".join(chance.sample(WORDS, chance.randint(1, 3))) + f" {name[0]}{number}" if given else None
            )
    parts = (
        f"<h3>{values['title']}</h3>"
        + "".join(form.format(name=name, value=values[name]) for name, form in fields.items() if values[name])
        for values in data
    )
    records = "".join(record.format(part, odd="odd" * (at % 2)) for at, part in enumerate(parts))
    return "<nav><ul><li><a href=/>Home</a></ul></nav>" + holder.format(records) + "<footer><p>Imprint</footer>", data


@pytest.mark.parametrize("seed", range(60))
def test_generated_records_come_back_on_another_page(seed):
    chance = random.Random(seed)
    template = (*chance.choice(RECORDS), {name: chance.choice(FIELDS) for name in ("soil", "origin", "use")})
    (sample, known), (page, wanted) = generated(chance, *template), generated(chance, *template)
    assert learnt(sample, known[0], many=True).extract(studio.Page(page)).records == wanted
