"""Whole pages in the manner of public bodies and of shops. Each shows the same twelve records, in another way."""

TITLES = (
    "Air quality plan", "Allotment rules", "Annual accounts and the auditor's letter", "Bin rounds", "Bridge repairs",
    "Coastal defence", "Dog licences", "Drainage survey of the lower valley", "Dune care", "Ferry times",
    "Flood maps", "Harbour dues",
)  # fmt: skip
OFFICES = ("Planning", "Parks", "Finance", "Waste and Recycling", "Highways", "Environment") * 2
MONTHS = ("January", "March", "April", "June", "July", "October")
RECORDS = [
    {"title": title, "link": f"/files/{300 + 7 * n}", "date": f"{n + 11} {MONTHS[n % 6]} 2024", "office": OFFICES[n]}
    for n, title in enumerate(TITLES)
]
PARTS = (("Current", 0, 3), ("Under review", 3, 4), ("Closed", 4, 9), ("Archive", 9, 12))
LETTERS = (("A", 0, 3), ("B", 3, 5), ("C", 5, 6), ("D", 6, 9), ("F", 9, 11), ("H", 11, 12))

LINK = '<a href="{link}">{title}</a>'
CELLS = f"<td>{LINK}</td><td>{{date}}</td><td>{{office}}</td>"
ROW = f"<tr>{CELLS}</tr>"
HEAD = "<tr><th>Document</th><th>Published</th><th>Office</th></tr>"
ITEM = f"<li>{LINK} <span>{{date}}</span> <em>{{office}}</em></li>"
BARE = f"<li>{LINK}</li>"
CARD = f'<div class="card"><h3>{LINK}</h3><p class="date">{{date}}</p><p class="office">{{office}}</p></div>'
OTHERS = [
    {"title": title, "link": f"/news/{n}", "date": f"{n + 1} May 2023", "office": "Press"}
    for n, title in enumerate(("Mayor opens the fair", "New bus lane", "Library hours", "Open day"))
]


def each(template, start=0, stop=12, records=RECORDS):
    return "".join(template.format(n=n, **records[n]) for n in range(start, min(stop, len(records))))


def others(template):
    return each(template, records=OTHERS)


def parts(around, template, groups=PARTS):
    """`around` is the markup of each group, with its {name}, {slug}, {n} and {items}."""
    return "".join(
        around.format(name=name, slug=name.lower().replace(" ", "-"), n=n, items=each(template, start, stop))
        for n, (name, start, stop) in enumerate(groups)
    )


def site(body, beside=""):
    menu = "".join(f'<li><a href="/{word.lower()}">{word}</a></li>' for word in ("Home", "Services", "Jobs", "Contact"))
    return (
        f'<title>Publications</title><div id="top"><ul>{menu}</ul></div><div id="content"><h1>Publications</h1>'
        f"<p>The council publishes these documents under the law on open government.</p>{body}</div>{beside}"
        f'<div id="bottom"><ul><li><a href="/privacy">Privacy</a></li><li><a href="/cookies">Cookies</a></li></ul></div>'
    )


TABLES = {
    "plain table": f"<table>{HEAD}{each(ROW)}</table>",
    "headings in plain cells": f"<table>{HEAD.replace('th>', 'td>')}{each(ROW)}</table>",
    "tables under headings": parts(f"<h2>{{name}}</h2><table>{HEAD}{{items}}</table>", ROW),
    "tables with ids": parts(f'<h2>{{name}}</h2><table id="{{slug}}"><thead>{HEAD}</thead>{{items}}</table>', ROW),
    "tables in named sections": parts(
        f'<section id="{{slug}}" class="{{slug}}"><h2>{{name}}</h2><div><table>{HEAD}{{items}}</table></div></section>', ROW
    ),
    "tables styled by different editors": f'<table class="data" width="90%">{HEAD}{each(ROW, 0, 5)}</table>'
    f'<h2>Older</h2><div class="scroll"><table class="MsoTable" cellpadding="2">{HEAD}{each(ROW, 5)}</table></div>',
    "tables whose headings are worded differently": f"<table>{HEAD}{each(ROW, 0, 5)}</table><h2>Older</h2>"
    f"<table>{HEAD.replace('Published', 'Date published')}{each(ROW, 5)}</table>",
    "a table of something else below": f"<table>{HEAD}{each(ROW)}</table><h2>Who to ask</h2><table><tr><th>Name<th>Phone"
    "<th>Room<tr><td><a href=/ann>Ann Lee</a><td>555 0101<td>Annexe<tr><td><a href=/bo>Bo Dahl</a><td>555 0102<td>Hall</table>",
    "heading row repeated": f"<table>{parts(HEAD + '{items}', ROW)}</table>",
    "bold heading row repeated": "<table>"
    + parts("<tr><td><b>Document</b></td><td><b>Published</b></td><td><b>Office</b></td></tr>{items}", ROW)
    + "</table>",
    "plain heading row repeated": f"<table>{parts(HEAD.replace('th>', 'td>') + '{items}', ROW)}</table>",
    "rows that head groups": f"<table>{HEAD}{parts('<tr><td colspan=3><b>{name}</b></td></tr>{items}', ROW)}</table>",
    "group rows with empty cells": f"<table>{HEAD}"
    + parts("<tr><td><strong>{name}</strong></td><td>&nbsp;</td><td></td></tr>{items}", ROW)
    + "</table>",
    "a body for each group": f"<table><thead>{HEAD}</thead>"
    + parts('<tbody id="{slug}"><tr><th colspan=3>{name}</th></tr>{items}</tbody>', ROW)
    + "</table>",
    "a spanning cell for each group": f"<table><tr><th>State{HEAD[4:]}"
    + "".join(
        f"<tr><td rowspan={stop - start}>{name}</td>{each(CELLS, start, start + 1)}</tr>{each(ROW, start + 1, stop)}"
        for name, start, stop in PARTS
    )
    + "</table>",
    "row headings": f"<table>{HEAD}" + each(f"<tr><th scope=row>{LINK}</th><td>{{date}}</td><td>{{office}}</td></tr>") + "</table>",
    "cells pasted from a word processor": f"<table>{HEAD}{each(ROW, 0, 4)}"
    + each(f"<tr><td><p><span>{LINK}</span></p></td><td><p>{{date}}</p></td><td><p>{{office}}</p></td></tr>", 4, 8)
    + each(f"<tr><td><div>{LINK}</div></td><td><span>{{date}}</span></td><td>{{office}}</td></tr>", 8)
    + "</table>",
    "rows with a class for their state": f"<table>{HEAD}"
    + "".join(each(f'<tr class="{name.split()[0].lower()}">{CELLS}</tr>', start, stop) for name, start, stop in PARTS)
    + "</table>",
    "tables in accordions": parts(f"<details><summary>{{name}}</summary><table>{HEAD}{{items}}</table></details>", ROW),
    "two heading rows and a total": "<table><tr><th rowspan=2>Document<th colspan=2>Source<tr><th>Published<th>Office"
    f"{each(ROW)}<tr><td><b>Total</b><td><b>12 documents</b><td></table>",
    "empty rows and notes": f"<table>{HEAD}"
    + parts("{items}<tr><td>&nbsp;<td>&nbsp;<td>&nbsp;<tr><td colspan=3><i>{name} items may change</i>", ROW) + "</table>",
    "tables with captions in wrappers": parts(
        f'<div class="block block-{{slug}}"><div class="table-responsive"><table><caption>{{name}}</caption>{HEAD}{{items}}</table></div></div>', ROW
    ),
    "tables with a title row": parts(f'<table id="{{slug}}"><tr><th colspan=3>{{name}}</th></tr>{HEAD}{{items}}</table>', ROW),
    "tables without headings in named blocks": parts('<div id="{slug}"><h3>{name}</h3><table>{items}</table></div>', ROW),
    "tables with an extra column later": f"<table>{HEAD}{each(ROW, 0, 6)}</table><h2>Older</h2>"
    f"<table>{HEAD[:-5]}<th>Notes</th></tr>{each(ROW[:-5] + '<td>None</td></tr>', 6)}</table>",
    "a table within a table for layout": f"<table><tr><td><ul>{others(BARE)}</ul><td><table>{HEAD}{each(ROW)}</table></table>",
    "tables in tabs": parts(f'<div role="tabpanel" id="{{slug}}"><table>{HEAD}{{items}}</table></div>', ROW),
}  # fmt: skip

LISTS = {
    "lists under headings": parts("<h2>{name}</h2><ul>{items}</ul>", ITEM),
    "lists in named sections": parts('<section id="{slug}"><h2>{name}</h2><ul>{items}</ul></section>', ITEM),
    "lists in an accordion": parts(
        '<div class="accordion-item"><h2><button>{name}</button></h2><div id="{slug}" class="collapse">'
        '<div class="accordion-body"><ul>{items}</ul></div></div></div>', ITEM
    ),
    "older years folded away": f"<h2>2024</h2><ul>{each(ITEM, 0, 4)}</ul><details><summary>Earlier</summary>"
    f'<div class="folded"><h3>2023</h3><ul>{each(ITEM, 4, 9)}</ul><h3>2022</h3><ul>{each(ITEM, 9)}</ul></div></details>',
    "definition lists under letters": parts(
        '<h2 id="{slug}">{name}</h2><dl>{items}</dl><p><a href="#top">Back to top</a></p>',
        f"<dt>{LINK}</dt><dd>{{date}}</dd><dd>{{office}}</dd>", LETTERS,
    ),
    "paragraphs under headings": parts("<h2>{name}</h2>{items}", f"<p>{LINK}<br>{{date}}<br><em>{{office}}</em></p>"),
    "an accordion for each record": each(f"<details><summary>{LINK}</summary><p>{{date}}</p><p>{{office}}</p></details>"),
    "links under letters": parts('<div class="group"><h3>{name}</h3><ul>{items}</ul></div>', BARE, LETTERS),
    "links under letters, with an index": "<ul>" + parts('<li><a href="#{slug}">{name}</a></li>', BARE, LETTERS) + "</ul>"
    + parts('<h2 id="{slug}">{name}</h2><ul>{items}</ul>', BARE, LETTERS),
    "links in nested lists": f"<ul>{parts('<li><strong>{name}</strong><ul>{items}</ul></li>', BARE, LETTERS)}</ul>",
    "links in sections, beside a menu": parts('<section id="{slug}"><h2>{name}</h2><ul>{items}</ul></section>', BARE)
    + f'<div id="right"><h4>Quick links</h4><ul>{others(BARE)}</ul></div>',
    "links, then related links": parts("<h2>{name}</h2><ul>{items}</ul>", BARE) + f"<h2>Related links</h2><ul>{others(BARE)}</ul>",
    "links in paragraphs under years": parts("<p><strong>202{n}</strong></p>{items}", f"<p>{LINK}</p>"),
    "links in lines under headings": parts("<h3>{name}</h3><p>{items}</p>", f"{LINK}<br>"),
    "links in hidden panels": parts('<button>{name}</button><div class="panel" id="{slug}" hidden><ul>{items}</ul></div>', BARE),
    "links, some wrapped by an editor": f"<ul>{each(BARE, 0, 4)}{each(f'<li><p>{LINK}</p></li>', 4, 8)}"
    f"{each(f'<li><span><strong>{LINK}</strong></span></li>', 8)}</ul>",
    "items, some wrapped by an editor": f"<ul>{each(ITEM, 0, 6)}{each(ITEM.replace('<li>', '<li><p>'), 6)}</ul>",
    "headed items under years": parts("<h2>202{n}</h2>{items}", f"<h3>{LINK}</h3><p><time>{{date}}</time></p><p>{{office}}</p>"),
    "definitions in wrappers": "<dl>" + each(f"<div><dt>{LINK}</dt><dd>{{date}}</dd><dd>{{office}}</dd></div>") + "</dl>",
    "links in two columns": f'<div class="first-half"><ul>{each(BARE, 0, 6)}</ul></div>'
    f'<div class="second-half"><ul>{each(BARE, 6)}</ul></div>',
}  # fmt: skip

SPONSORED = CARD.replace('"card"', '"card AdHolder"').replace(
    "<h3>", '<div class="paid"><span>Sponsored</span></div><h3>'
)
SHOPS = {
    "sponsored records first": f'<div class="results">{each(SPONSORED, 0, 2)}{each(CARD, 2, 8)}{each(SPONSORED, 8, 9)}{each(CARD, 9)}</div>',
    "some records in a further wrapper": '<div class="results">'
    + each(f'<div><div class="sealed"><section>{CARD}</section></div></div>', 0, 4) + each(f"<div>{CARD}</div>", 4)
    + "</div>",
    "featured records, then the rest": f'<div id="featured">{each(CARD, 0, 3)}</div><div class="advert">Buy now</div>'
    f'<div id="overflow" class="more-stories">{each(CARD, 3)}</div>',
    "a carousel of like cards": f'<div class="results">{each(CARD)}</div><h2>Recently viewed</h2>'
    f'<div class="swiper"><div class="swiper-wrapper">{others(CARD)}</div></div>',
    "a carousel among the records": f'<div class="results">{each(CARD, 0, 6)}<div class="carousel">{others(CARD)}</div>{each(CARD, 6)}</div>',
    "a carousel dressed as a record": f'<div class="results">{each(CARD, 0, 6)}<div class="card"><div class="carousel">{others(CARD)}</div></div>{each(CARD, 6)}</div>',
    "related cards": f'<section><div class="grid">{each(CARD)}</div></section>'
    f'<section class="related"><h2>You may also like</h2><div class="grid">{others(CARD)}</div></section>',
    "a sidebar of like cards": f'<div class="col-9"><div class="grid">{each(CARD)}</div></div>'
    f'<div class="col-3 sidebar"><div class="grid">{others(CARD)}</div></div>',
    "one list for phones and one for desktops": f'<div class="md:hidden">{each(CARD)}</div><div class="hidden md:block">{each(CARD)}</div>',
    "each card for phones and for desktops": "<div>"
    + each(CARD.replace('"card"', '"card d-md-none"') + CARD.replace('"card"', '"card d-none d-md-flex"')) + "</div>",
    "a hidden copy of the list": f'<div class="results">{each(CARD)}</div><div class="results" hidden>{each(CARD)}</div>',
}  # fmt: skip

WHOLE_LISTS = {name: site(body) for name, body in (TABLES | LISTS | SHOPS).items()}
# Examples and clicks find these lists, and discovery misses them or splits their columns.
UNDISCOVERED = {
    "items, some wrapped by an editor",
    "links in paragraphs under years",
    "links, some wrapped by an editor",
}


def records_in(name):
    """The records of the page with that name."""
    if name.startswith("links") or "worded differently" in name:
        return [{"title": record["title"], "link": record["link"]} for record in RECORDS]
    return RECORDS
