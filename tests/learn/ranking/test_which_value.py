"""Rules that give the right one of several like values, in the manner of public bodies' lists and of shops."""

import pytest

from tests.learn.cases import case, check, rows
from tests.learn.interactive.sessions import Session

TITLES = ["Harbour dues", "Ferry times", "Market stalls", "Bin rounds", "School meals", "Road works", "Flood plan"]


def joined(template, records, around="{}"):
    """The template filled in for each record. A missing value is an empty text."""
    names = {name for record in records for name in record}
    return around.format("".join(template.format(**dict.fromkeys(names, "") | record) for record in records))


def table(records, headings=""):
    names = max(records, key=len)
    head = "<tr>" + "".join(f"<th>{heading}" for heading in headings.split()) if headings else ""
    return joined("<tr>" + "".join(f"<td>{{{name}}}" for name in names), records, f"<table>{head}{{}}</table>")


def titled(names, *records):
    return rows(f"title {names}", *((title, *record) for title, record in zip(TITLES, records, strict=False)))


def only(names, records):
    return [{name: record[name] for name in names.split() if name in record} for record in records]


MAY, JUNE = "2 May 2026", "4 June 2026"
DECISIONS = titled("received decided", (MAY, MAY), (MAY, MAY), (MAY, None), (JUNE, None), (MAY, JUNE))
RANKS = rows("rank before title", *((str(n + 1), "1264357"[n], title) for n, title in enumerate(TITLES)))
DOCUMENTS = titled(
    "size date", ("40 KB", JUNE), ("1.2 MB", JUNE), ("7 KB", None), ("3 MB", "1 September 2026"), ("9 KB", MAY)
)
MEETINGS = titled(
    "agenda minutes", ("/f/1", "/f/2"), (None, "/f/3"), ("/f/4", None), ("/f/5", "/f/6"), ("/f/7", "/f/8")
)
MATCHES = rows("home away", *((f"{one} FC", f"{other} FC") for one, other in map(str.split, TITLES)))
PRICES = titled("price", ("$4.50",), ("$12.00",), ("$9.00",), ("$7.25",), ("$3.00",))
PLACES = titled("place", ("18055 Rostock",), ("18059 Papendorf",), ("18181 Graal-Müritz",), ("18055 Rostock / Mitte",))
TYPES = titled("type", ("PDF",), ("Excel",), ("PDF",), ("Word",))
BRANDS = titled("brand", ("Acme",), ("Zeta",), (None,), ("Acme",), (None,), ("Zeta",))


def spans(record):
    values = (record[name] for name in ("size", "date") if name in record)
    return f"<li><h3>{record['title']}</h3><p>" + ", ".join(f"<span class=about>{value}</span>" for value in values)


def links(record):
    named = (f"<a href={record[name]}>{name.title()} (PDF)</a>" for name in ("agenda", "minutes") if name in record)
    return f"<tr><td>{record['title']}<td>" + " | ".join(named)


def sides(at, record):
    team = "<div class='team {}'><span class=name>{}</span></div>"
    home, away = ("", "victor") if at % 3 != 2 else ("victor", "")
    return f"<li class=match>{team.format(home, record['home'])}{team.format(away, record['away'])}"


def shop(plain, other):
    """The third and fourth products have the other layout."""
    return "".join(
        joined(f"<li><h3>{{title}}</h3>{other if at in (2, 3) else plain}", [one]) for at, one in enumerate(PRICES)
    )


def brand_card(record):
    brand = f"<p class=text-sm>{record['brand']}</p>" if "brand" in record else ""
    return f"<li>{brand}<p class=text-sm><a href=/p>{record['title']}</a></p><p class=text-sm>$5</p>"


CASES = [
    case("equal dates keep their columns", table(DECISIONS), DECISIONS, 2),
    case(
        "equal dates go by their headings",
        table(DECISIONS, "Title Received Decided"),
        DECISIONS,
        only("decided received title", DECISIONS[:2]),
    ),
    case("a column with gaps is not its fuller twin", table(DECISIONS, "Title Received Decided"), only("title decided", DECISIONS), 2),
    case("of two equal columns the first is meant", table(RANKS, "# Prev. Name"), only("rank title", RANKS), 2),
    case("a date is known by its form", "".join(map(spans, DOCUMENTS)), DOCUMENTS, 2),
    case("a link is known by its wording", f"<table>{''.join(map(links, MEETINGS))}</table>", MEETINGS),
    case("the winner's class does not name a side", "".join(map(sides, range(7), MATCHES)), MATCHES, 2),
    case("a title does not fill a missing brand", "".join(map(brand_card, BRANDS)), BRANDS, 2),
    case(
        "old and new price in one element",
        shop("<p class=price>{price}</p>", "<p class=price><i class=old-price>$99.00</i><b>{price}</b></p>"),
        PRICES,
        2,
    ),
    case(
        "the usual class is on the old price",
        shop("<b class=price>{price}</b>", "<b class='price cut-price'>$99.00</b><b class='price promo'>{price}</b>"),
        PRICES,
        2,
    ),
    case(
        "a sale in utility classes",
        shop("<p><span>{price}</span></p>", "<p><span class=line-through>$99.00</span><span>{price}</span></p>"),
        PRICES,
        2,
    ),
    case(
        "a price in another layout",
        shop("<p class=price>{price}</p>", "<div>3 offers from <b class=low-price>{price}</b></div>"),
        PRICES,
        2,
    ),
    case(
        "postage does not fill a missing price",
        shop("<p class=price>{price}</p><i class=post-price>$1.00</i>", "<i class=post-price>$1.00</i>"),
        [{"title": one["title"]} if at in (2, 3) else one for at, one in enumerate(PRICES)],
        2,
    ),
    case("a longer place is not cut short", joined("<li><h3>{title}</h3><p><i>map</i> {place}</p>", PLACES), PLACES, 2),
    case(
        "a shown value comes before a hidden field",
        joined("<li><h3>{title}</h3><p>{place}</p><input type=hidden name=town value='{place}'>", PLACES[:3])
        + joined("<li><h3>{title}</h3><p>{place}</p><input type=hidden name=town value='18055 Rostock'>", PLACES[3:]),
        PLACES,
        2,
    ),
]  # fmt: skip


@pytest.mark.parametrize("given", CASES)
def test_gives_the_records(given):
    check(given)


DAYS = {"1 March 2026": TITLES[:3], "2 March 2026": TITLES[3:4], "9 March 2026": TITLES[4:]}
EVENTS = rows("day title", *((day, title) for day, titles in DAYS.items() for title in titles))
GROUPS = {
    "lists under headings": ("{}", "<h3><b>{}</b></h3><ul>{}</ul>", "<li><i>10:00</i> <a href=/m>{}</a>"),
    "flat blocks": ("{}", "<h3><b>{}</b></h3>{}", "<div class=event><i>10:00</i> <a href=/m>{}</a></div>"),
    "definition list": ("<dl>{}</dl>", "<dt><b>{}</b></dt>{}", "<dd><i>10:00</i> <a href=/m>{}</a></dd>"),
    "rows across a table": ("<table>{}</table>", "<tr><td colspan=2><b>{}</b>{}", "<tr><td>10:00<td><a href=/m>{}</a>"),
}


def grouped(kind):
    around, group, item = GROUPS[kind]
    return around.format("".join(group.format(day, "".join(map(item.format, titles))) for day, titles in DAYS.items()))


@pytest.mark.parametrize("kind", GROUPS)
def test_examples_from_one_group_give_each_row_its_own_heading(kind):
    check((grouped(kind), EVENTS[:2], True, grouped(kind), "ok", EVENTS))


@pytest.mark.parametrize("kind", GROUPS)
def test_a_heading_that_is_clicked_first_is_shared_by_the_rows_under_it(kind):
    second = "li + li a, .event + .event a, dd + dd a, tr:nth-child(3) a"
    records = Session(grouped(kind)).pick("b", second).records
    days = {"1 March 2026": "2026-03-01", "2 March 2026": "2026-03-02", "9 March 2026": "2026-03-09"}
    assert [tuple(one.values()) for one in records] == [(days[one["day"]], one["title"]) for one in EVENTS]


LABELS = [["foia", "urgent"], [], ["needs more info"], ["fraud", "foia"], []]


def issue(at, labels):
    label = "<a href=/l><span class=label><span class=clipped>{}</span></span></a> "
    milestone = "<a class=milestone href=/m><span class=clipped>Spring</span></a>" if at else ""
    return f"<li><h3>{TITLES[at]}</h3><div class=labels>{''.join(map(label.format, labels))}</div><p>{milestone}</p>"


def test_labels_take_no_milestone_and_are_not_split_at_spaces():
    html = "".join(map(issue, range(5), LABELS))
    records = titled("labels", *((labels or None,) for labels in LABELS))
    check((html, records[:1], True, html, "ok", records))
    assert Session(html).pick("h3", ".clipped").values == LABELS


@pytest.mark.parametrize(
    "template",
    [
        "<time datetime='2026-11-{day}T09:30:00'>{n} minutes ago</time>",
        "<span title='{day} Nov 2026, 09:30'>{n} minutes ago</span>",
        "<span data-tooltip='Nov {day}, 2026 9:30 AM'><a href=/x>vor {n} Stunden</a></span>",
        "<time datetime='2026-11-{day}T09:30:00'>{n}h</time>",
    ],
)
def test_a_click_on_a_relative_time_takes_the_exact_one(template):
    html = "".join(f"<li><h3>{TITLES[n]}</h3>{template.format(n=n + 2, day=n + 20)}" for n in range(4))
    session = Session(html).pick("h3", "h3 + :not(:has(a)), a")
    assert session.column(session.outcome.trail[-1]) == [f"2026-11-{n + 20}T09:30:00" for n in range(4)]


def test_a_title_with_a_date_in_its_tooltip_stays_a_text():
    html = "".join(f"<li><a href=/x title='{n + 1} Nov 2026'>{TITLES[n]}</a><i>{n}</i>" for n in range(4))
    session = Session(html).pick("a")
    assert session.column(session.outcome.trail[-1]) == TITLES[:4]


@pytest.mark.parametrize("before", ["{n} June 2026: ", "<b>Note {n}:</b> "], ids=["date", "in a heading"])
def test_a_text_with_a_colon_before_each_title_makes_no_fact_sheet(before):
    holder = "<li>{}</li>" if "June" in before else "<li><h3>{}</h3><p>Open</p></li>"
    html = "".join(holder.format(f"{before.format(n=n + 1)}<a href=/{n}>{title}</a>") for n, title in enumerate(TITLES))
    assert Session(f"<ul>{html}</ul>").pick("a").values == TITLES


def test_a_cut_keeps_to_its_own_brackets():
    remarks = ["", "", " (draft)", " (part 2)"]
    records = [one | {"title": one["title"] + remark} for one, remark in zip(TYPES, remarks, strict=True)]
    html = joined("<li>{title} ({type} 12 KB) 3 pages", records)
    check((html, only("type", records[:2]), True, html, "ok", only("type", records)))


@pytest.mark.parametrize("examples", [slice(0, 2), slice(1, 3), slice(3, 5)])
def test_a_heading_in_a_groups_first_row_holds_for_the_rows_that_follow(examples):
    opening = {titles[0]: f"<h3>{day}</h3>" for day, titles in DAYS.items()}
    items = (f"<li>{opening.get(title, '')}<div><i>10:00</i> <a href=/m>{title}</a></div></li>" for title in TITLES)
    html = f"<ul>{''.join(items)}</ul>"
    check((html, EVENTS[examples], True, html, "ok", EVENTS))


@pytest.mark.parametrize(("first", "second"), [(1, 3), (3, 1), (2, 4), (1, 5)])
def test_only_one_example_may_be_the_row_that_holds_a_spanning_cell(first, second):
    opening = {titles[0]: f"<td rowspan={len(titles)}>{day}" for day, titles in DAYS.items()}
    html = "<table><tr><th>Day<th>Title" + "".join(f"<tr>{opening.get(one, '')}<td>{one}" for one in TITLES)
    check((html, [EVENTS[first], EVENTS[second]], True, html, "ok", EVENTS))
