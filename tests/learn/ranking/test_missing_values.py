"""A missing value is None, never its neighbour's."""

import pytest

from tests.learn.cases import case, check, column, rows, single

CASES = [
    case(
        "first value missing",
        "<div class=c><b class=tag>New</b><h3>Fern</h3></div><div class=c><h3>Ivy</h3></div><div class=c><b class=tag>Sale</b><h3>Aloe</h3></div>",
        rows("tag name", ("New", "Fern"), (None, "Ivy"), ("Sale", "Aloe")),
    ),
    case(
        "last record bare",
        "<ul><li><b>Fern</b><i>$3</i><u>pot</u><li><b>Ivy</b><i>$4</i><u>bag</u><li><b>Aloe</b></ul>",
        rows("name price pack", ("Fern", "$3", "pot"), ("Ivy", "$4", "bag"), ("Aloe",)),
    ),
    case(
        "no title",
        "<div class=c><h3>Fern</h3><i class=p>$3</i></div><div class=c><i class=p>$4</i></div><div class=c><h3>Aloe</h3><i class=p>$5</i></div>",
        rows("name price", ("Fern", "$3"), (None, "$4"), ("Aloe", "$5")),
    ),
    case(
        "empty cell",
        "<table><tr><td>Ann<td>Oslo<td>31<tr><td>Bo<td><td>44<tr><td>Cy<td>Rome<td></table>",
        rows("name city age", ("Ann", "Oslo", "31"), ("Bo", None, "44"), ("Cy", "Rome")),
    ),
    case(
        "bare spans shift",
        "<ul><li><b>Cap</b><span>red</span><span>$5</span><li><b>Hat</b><span>$6</span><li><b>Bag</b><span>blue</span><span>$7</span></ul>",
        rows("name colour price", ("Cap", "red", "$5"), ("Hat", None, "$6"), ("Bag", "blue", "$7")),
    ),
    case(
        "either span missing",
        "<ul><li><b>Cap</b><span>red</span><span>$5</span><li><b>Hat</b><span>$6</span><li><b>Bag</b><span>blue</span></ul>",
        rows("name colour price", ("Cap", "red", "$5"), ("Hat", None, "$6"), ("Bag", "blue")),
    ),
    case(
        "units tell",
        "<div class=h><h2>Mill</h2><ul><li>3 beds<li>2 baths<li>90 m²</ul></div><div class=h><h2>Loft</h2><ul><li>1 bath<li>40 m²</ul></div><div class=h><h2>Barn</h2><ul><li>5 beds<li>200 m²</ul></div>",
        rows(
            "name beds baths area",
            ("Mill", "3 beds", "2 baths", "90 m²"),
            ("Loft", None, "1 bath", "40 m²"),
            ("Barn", "5 beds", None, "200 m²"),
        ),
    ),
    case(
        "labels in records",
        "<div class=p><h3>Ann</h3><p><b>Phone:</b> 555-1<p><b>Fax:</b> 555-2</div><div class=p><h3>Bo</h3><p><b>Fax:</b> 555-3</div><div class=p><h3>Cy</h3><p><b>Phone:</b> 555-4</div>",
        rows("name phone fax", ("Ann", "555-1", "555-2"), ("Bo", None, "555-3"), ("Cy", "555-4")),
    ),
    case(
        "labels inside texts",
        "<article><h3>Cap</h3><p>Colour: red<p>Size: L</article><article><h3>Hat</h3><p>Size: M</article><article><h3>Bag</h3><p>Colour: tan</article>",
        rows("name a b", ("Cap", "red", "L"), ("Hat", None, "M"), ("Bag", "tan")),
    ),
    case(
        "labelled lines",
        "<p><b>Ann</b><br>Tel: 12<br>Room: 4</p><p><b>Bo</b><br>Room: 7</p><p><b>Cy</b><br>Tel: 15</p>",
        rows("name phone place", ("Ann", "12", "4"), ("Bo", None, "7"), ("Cy", "15")),
    ),
    case(
        "definitions in records",
        "<section><h2>Oak</h2><dl><dt>Height<dd>30<dt>Age<dd>200</dl></section><section><h2>Elm</h2><dl><dt>Age<dd>90</dl></section><section><h2>Ash</h2><dl><dt>Age<dd>80<dt>Height<dd>25</dl></section>",
        rows("tree h y", ("Oak", "30", "200"), ("Elm", None, "90"), ("Ash", "25", "80")),
    ),
    case(
        "label pairs of spans",
        "<div class=j><h3>Cook</h3><div><span>Place</span><span>Oslo</span></div><div><span>Term</span><span>Fixed</span></div></div><div class=j><h3>Clerk</h3><div><span>Term</span><span>Open</span></div></div><div class=j><h3>Smith</h3><div><span>Place</span><span>Rome</span></div><div><span>Term</span><span>Open</span></div></div>",
        rows("job city kind", ("Cook", "Oslo", "Fixed"), ("Clerk", None, "Open"), ("Smith", "Rome", "Open")),
    ),
    case(
        "icons tell",
        "<ul><li><b>Ann</b><p><i class=icon-phone></i> 12-34<p><i class=icon-fax></i> 56-78<li><b>Bo</b><p><i class=icon-fax></i> 90-12<li><b>Cy</b><p><i class=icon-phone></i> 34-56</ul>",
        rows("name a b", ("Ann", "12-34", "56-78"), ("Bo", None, "90-12"), ("Cy", "34-56")),
    ),
    case(
        "missing only on the next page",
        "<div class=c><h3>Fern</h3><span class=was>$9</span><span class=now>$7</span></div><div class=c><h3>Ivy</h3><span class=was>$5</span><span class=now>$4</span></div>",
        rows("name old new", ("Aloe", None, "$3")),
        rows("name old new", ("Fern", "$9", "$7")),
        "<div class=c><h3>Aloe</h3><span class=now>$3</span></div>",
    ),
    case(
        "equal values in one record",
        "<table><tr><td>Rovers<td>2<td>2<tr><td>City<td>3<td>1<tr><td>Town<td>0<td>4</table>",
        rows("team won lost", ("Rovers", "2", "2"), ("City", "3", "1"), ("Town", "0", "4")),
    ),
    case(
        "equal values with classes",
        "<div class=c><h3>Fern</h3><s class=was>$9</s><b class=now>$9</b></div><div class=c><h3>Ivy</h3><s class=was>$5</s><b class=now>$4</b></div>",
        rows("name before after", ("Fern", "$9", "$9"), ("Ivy", "$5", "$4")),
    ),
    case("equal records", "<ul><li>Tea<li>Tea<li>Rum<li>Tea</ul>", column("drink", "Tea", "Tea", "Rum", "Tea"), 2),
    case(
        "zero is a value",
        "<ul><li><b>Cap</b><i>3</i><li><b>Hat</b><i>0</i><li><b>Bag</b></ul>",
        rows("name stock", ("Cap", 3), ("Hat", 0), ("Bag",)),
    ),
    case(
        "words in a price",
        "<div class=c><h3>Fern</h3><p class=price>$9</p></div><div class=c><h3>Ivy</h3><p class=price>Sold out</p></div><div class=c><h3>1984</h3><p class=price>$2</p></div>",
        rows("name price", ("Fern", "$9"), ("Ivy", "Sold out"), ("1984", "$2")),
    ),
    case(
        "second example brings a field",
        "<ul><li><b>Cap</b><li><b>Hat</b><em>new</em><li><b>Bag</b><li><b>Tie</b><em>rare</em></ul>",
        rows("name note", ("Cap",), ("Hat", "new"), ("Bag",), ("Tie", "rare")),
        2,
    ),
    case(
        "another class in the same place",
        "<div class=c><h3>Fern</h3><p class=price>$9</p></div><div class=c><h3>Ivy</h3><p class=note>Ask us</p></div><div class=c><h3>Aloe</h3><p class=price>$2</p></div>",
        rows("name price", ("Fern", "$9"), ("Ivy",), ("Aloe", "$2")),
    ),
    case(
        "None is meant",
        "<ul><li><b>Cap</b><i>$5</i><li><b>Hat</b><i class=old>$6</i><li><b>Bag</b><i>$7</i><li><b>Tie</b><i class=old>$8</i></ul>",
        rows("name price", ("Cap", "$5"), ("Hat",), ("Bag", "$7"), ("Tie",)),
        [{"name": "Cap", "price": "$5"}, {"name": "Hat", "price": None}],
    ),
    case(
        "mail and site links",
        "<div class=p><h3>Ann</h3><a href=https://ann.example/>Site</a><a href=mailto:a@x.example>Mail</a></div><div class=p><h3>Bo</h3><a href=mailto:b@x.example>Mail</a></div><div class=p><h3>Cy</h3><a href=https://cy.example/>Site</a></div>",
        rows(
            "name site mail",
            ("Ann", "https://ann.example/", "mailto:a@x.example"),
            ("Bo", None, "mailto:b@x.example"),
            ("Cy", "https://cy.example/"),
        ),
    ),
    single(
        "label without value",
        "<h1>Desk</h1><dl><dt>Wood<dd>Oak<dt>Legs<dd>4</dl>",
        {"name": "Desk", "wood": "Oak", "legs": "4"},
        "<h1>Stool</h1><dl><dt>Wood<dt>Legs<dd>3</dl>",
        {"name": "Stool", "legs": "3"},
    ),
    single(
        "equal values on a detail page",
        "<h1>Cube</h1><table><tr><th>Width<td>60 cm<tr><th>Depth<td>60 cm</table>",
        {"width": "60 cm", "depth": "60 cm"},
        "<h1>Rod</h1><table><tr><th>Width<td>5 cm</table>",
        {"width": "5 cm"},
    ),
    single(
        "price of a related product",
        "<div class=product><h1>Desk</h1><p class=price>$90</p></div><div class=related><a href=/l>Lamp</a><p class=price>$12</p></div>",
        {"name": "Desk", "price": "$90"},
        "<div class=product><h1>Stool</h1></div><div class=related><a href=/l>Lamp</a><p class=price>$12</p></div>",
        {"name": "Stool"},
    ),
    single(
        "related product appears",
        "<div class=product><h1>Desk</h1><p class=price>$90</p></div>",
        {"name": "Desk", "price": "$90"},
        "<div class=offer><p class=price>$12</p></div><div class=product><h1>Stool</h1><p class=price>$30</p></div>",
        {"name": "Stool", "price": "$30"},
    ),
    case(
        "numbers are told apart by their units",
        "<div class=f><h3>Flat</h3><span>2 beds</span><span>1 bath</span><span>50 m²</span></div><div class=f><h3>Loft</h3><span>2 baths</span><span>80 m²</span></div><div class=f><h3>Plot</h3><span>900 m²</span></div>",
        rows("n b t a", ("Flat", 2, 1, 50), ("Loft", None, 2, 80), ("Plot", None, None, 900)),
    ),
]


@pytest.mark.parametrize("given", CASES)
def test_gives_the_records(given):
    check(given)
