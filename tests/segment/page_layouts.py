"""Pages with one list of six plants, and pages whose repeats are no list."""

from tests.discover.pages import CARD, each

CELL = '<td><a href="/p/{n}">{plant}</a><br>{place}</td>'
ROW = '<tr><td><a href="/p/{n}">{plant}</a></td><td>{place}</td></tr>'
BANNER = (
    '<div class="x"><a href="//ads.example"><img src="/b.gif"></a><p>Compost at half price, this week only</p></div>'
)
LISTS = {
    "cards": f"<ul>{each(CARD)}</ul>",
    "cards that are links": each(
        '<a href="/p/{n}"><div><img src="/{n}.jpg"></div><div><h2>{plant}</h2><p>{place}</p></div></a>'
    ),
    "heading and paging rows": f"<table><tr><td><b>Plant</b><td><b>From</b>{each(ROW)}<tr><td colspan=2><a href='?p=2'>2</a> <a href='?p=3'>3</a></table>",
    "pairs of rows": "<table>"
    + each('<tr><td><a href="/p/{n}">{plant}</a></tr><tr><td><i>{place}</i></tr><tr><td>&nbsp;</tr>')
    + "</table>",
    "striped rows": "<table>"
    + "".join(each(ROW.replace("<tr>", f'<tr class="{"odd" if n % 2 else "even"}">'), 1, n) for n in range(6))
    + "</table>",
    "terms and definitions": "<dl>" + each('<dt><a href="/p/{n}">{plant}</a></dt><dd>{place}</dd>') + "</dl>",
    "headings and what follows": "<h1>Plants</h1>"
    + each('<h3><a href="/p/{n}">{plant}</a></h3><p>{place}</p>')
    + "<div><b>Prices</b> include <a href=/v>tax</a></div>",
    "lines": "<p>" + each('<a href="/p/{n}">{plant}</a> {place}<br>') + "</p>",
    "text between rules": each("{plant}<br><i>{place}</i><hr>"),
    "grid of cells": f"<table><tr>{each(CELL, 2)}<tr>{each(CELL, 2, 2)}<tr>{each(CELL, 2, 4)}</table>",
    "grid with a short last row": f'<ul class="row">{each(CARD, 4)}</ul><ul class="row">{each(CARD, 2, 4)}</ul>',
    "banner between two parts": f"<ul>{each(CARD, 3)}</ul>{BANNER}<ul>{each(CARD, 3, 3)}</ul>",
    "advert among the records": f"<ul>{each(CARD, 2)}<li>{BANNER}</li>{each(CARD, 4, 2)}</ul>",
    "advert made like a record": f"<ul>{each(CARD, 2)}{each(CARD.replace('plant', 'plant sponsored', 1), 1, 9)}{each(CARD, 4, 2)}</ul>",
    "unclosed font": "<ol>" + each('<li><a href="/p/{n}">{plant}</a><font><br>{place}') + "</ol>",
    "font left open in paragraphs": each('<p><font><a href="/p/{n}">{plant}</a> {place}'),
    "beside a side list": f'<div class="sidebar"><ul>{each(CARD, 6, 6)}</ul></div><ol>{each(CARD)}</ol>',
    "a fact sheet for each": each(
        "<div><h3>{plant}</h3><dl><dt>From<dd>{place}<dt>Height<dd>{n}0 cm<dt>Stock<dd>{n}</dl></div>"
    ),
    "rows with text boxes": "<table><tr><th>Plant<th>From<th>Count"
    + each("<tr><td>{plant}<td>{place}<td><input>")
    + "</table>",
    "custom elements": each("<x-card><x-name>{plant}</x-name><x-from>{place}</x-from></x-card>"),
}


PARAGRAPH = (
    "<p>{plant} grows well near {place}, in damp shade, and seeds itself once the ground has warmed. Leave it be.</p>"
)
NO_LISTS = {
    "article": f"<h1>Shade</h1>{each(PARAGRAPH)}",
    "article in sections": "<h1>Shade</h1>" + each(f"<h2>{{plant}}</h2>{PARAGRAPH}{PARAGRAPH}"),
    "article with section elements": each(f"<section><h2>{{plant}}</h2>{PARAGRAPH}</section>"),
    "article with links": each(PARAGRAPH.replace("{place}", '<a href="/town/{n}">{place}</a>')),
    "article with bullet points": f"{each(PARAGRAPH)}<ul>{each('<li>Water {plant}</li>', 4)}</ul>",
    "links in a sentence": "<p>" + each('Then try <a href="/p/{n}">{plant}</a>, which likes {place}. ') + "</p>",
    "login form": "<form>"
    + "".join(f"<div><label>{name}</label><input name={name}></div>" for name in ("Name", "Email", "Password"))
    + "<button>Log in</button></form>",
    "form in a table": "<form><table>" + each("<tr><td>{plant}<td><input>", 4) + "</table></form>",
    "error": "<h1>Not found</h1><p>There is no such page.</p><p>Try the search.</p><p><a href=/>Home</a></p>",
    "fact sheet": "<h1>Lady fern</h1><table><tr><th>Height<td>90 cm<tr><th>Soil<td>Damp<tr><th>Light<td>Shade<tr><th>Spread<td>60 cm</table>",
    "theme switch": "<h1>Log in</h1><form><input name=user></form><form>"
    + "".join(
        f'<div class="radio"><input type=radio id={name}><label for={name}><b>{name}</b> <i>colours</i></label></div>'
        for name in ("Automatic", "Light", "Dark")
    )
    + "</form>",
    "row of buttons": "<h1>Log in</h1>"
    + each('<div class="way"><button><b>Go on</b> <i>{plant}</i></button></div>', 4),
    "filter links": "<p>Nothing found.</p><ul>"
    + each('<li><a href="/find?place={n}">{place}</a> ({n}2)</li>')
    + "</ul>",
    "sorting links": "<p>Nothing found.</p><ul>"
    + each('<li><a href="/find?q=x&sort={n}">By {place}</a></li>')
    + "</ul>",
    "page numbers": "<p>Nothing on this page.</p><ul>" + each('<li><a href="?page={n}">{n}</a></li>', 12) + "</ul>",
}
