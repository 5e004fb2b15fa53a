"""A value is found by its label, wherever that stands and however the rows move."""

import pytest

from tests.learn.cases import case, check, rows, single

CASES = [
    single(
        "rows move",
        "<table><tr><td>Wood<td>Oak<tr><td>Legs<td>4</table>",
        {"a": "Oak", "b": "4"},
        "<table><tr><td>Colour<td>Red<tr><td>Legs<td>3<tr><td>Wood<td>Ash</table>",
        {"a": "Ash", "b": "3"},
    ),
    single(
        "bold labels",
        "<p><b>Wood:</b> Oak<br><b>Legs:</b> 4<br><b>Made in:</b> Peru</p>",
        {"a": "Oak", "b": "4", "c": "Peru"},
        "<p><b>Made in:</b> Chad<br><b>Wood:</b> <a href=/ash>Ash</a></p>",
        {"a": "Ash", "c": "Chad"},
    ),
    single(
        "bold labels without a colon",
        "<ul><li><strong>Wood</strong> Oak<li><strong>Legs</strong> 4</ul>",
        {"a": "Oak", "b": "4"},
        "<ul><li><strong>Legs</strong> 3</ul>",
        {"b": "3"},
    ),
    single(
        "labels in the text",
        "<ul><li>Wood: Oak<li>Legs: 4</ul>",
        {"a": "Oak", "b": "4"},
        "<ul><li>Colour: Red<li>Wood: Black ash</ul>",
        {"a": "Black ash"},
    ),
    single(
        "labelled lines",
        "<div>Wood: Oak<br>Legs: 4<br>Finish: Wax</div>",
        {"a": "Oak", "c": "Wax"},
        "<div>Finish: Raw oil<br>Legs: 3</div>",
        {"c": "Raw oil"},
    ),
    single(
        "labels in one line",
        "<p class=facts>Wood: Oak | Legs: 4 | Finish: Wax</p>",
        {"a": "Oak", "b": "4", "c": "Wax"},
        "<p class=facts>Finish: Raw oil | Wood: Ash</p>",
        {"a": "Ash", "c": "Raw oil"},
    ),
    single(
        "same class for all",
        "<div class=f><span class=k>Wood</span><span class=v>Oak</span></div><div class=f><span class=k>Legs</span><span class=v>4</span></div>",
        {"a": "Oak", "b": "4"},
        "<div class=f><span class=k>Legs</span><span class=v>3</span></div>",
        {"b": "3"},
    ),
    single(
        "a label inside another",
        "<table><tr><th>Net weight<td>3 kg<tr><th>Weight<td>4 kg</table>",
        {"w": "4 kg"},
        "<table><tr><th>Weight limit<td>90 kg<tr><th>Weight<td>7 kg</table>",
        {"w": "7 kg"},
    ),
    single(
        "label with quotes",
        '<dl><dt>Maker\'s "mark"<dd>Swan<dt>Age<dd>9</dl>',
        {"m": "Swan"},
        '<dl><dt>Age<dd>2<dt>Maker\'s "mark"<dd>Lion</dl>',
        {"m": "Lion"},
    ),
    single(
        "label after the value",
        "<ul><li><b>12</b> <span>posts</span><li><b>340</b> <span>followers</span></ul>",
        {"n": "340"},
        "<ul><li><b>7</b> <span>followers</span><li><b>9</b> <span>likes</span></ul>",
        {"n": "7"},
    ),
    single(
        "heading above",
        "<h1>Desk</h1><h3>Care</h3><p>Wipe dry.</p><h3>Delivery</h3><p>Two weeks.</p>",
        {"d": "Two weeks."},
        "<h1>Stool</h1><h3>Delivery</h3><p>One day.</p><h3>Care</h3><p>Oil it.</p>",
        {"d": "One day."},
    ),
    single(
        "list under a heading",
        "<h2>Tools</h2><ul><li>Pan<li>Fork</ul><h2>Needs</h2><ul><li>Egg<li>Salt</ul>",
        {"x": ["Egg", "Salt"]},
        "<h2>Needs</h2><ul><li>Tea</ul><h2>Tools</h2><ul><li>Pot</ul>",
        {"x": ["Tea"]},
    ),
    single(
        "under a column heading",
        "<table><tr><th>Width<th>Depth<tr><td>120<td>60</table>",
        {"d": "60"},
        "<table><tr><th>Depth<th>Height<th>Width<tr><td>35<td>45<td>30</table>",
        {"d": "35"},
    ),
    single(
        "pairs across a row",
        "<table><tr><td>Wood:<td>Oak<td>Legs:<td>4</table>",
        {"b": "4"},
        "<table><tr><td>Legs:<td>3<td>Wood:<td>Ash</table>",
        {"b": "3"},
    ),
    single(
        "not by the example's own text",
        "<div><h2>Desk</h2><p>Solid and wide.</p></div>",
        {"name": "Desk", "text": "Solid and wide."},
        "<div><h2>Stool</h2><p>Small.</p></div>",
        {"name": "Stool", "text": "Small."},
    ),
    single(
        "not by a class of the value",
        "<h1>Desk</h1><p class='oak material'>Oak</p>",
        {"wood": "Oak"},
        "<h1>Stool</h1><p class='ash material'>Ash</p>",
        {"wood": "Ash"},
    ),
    single(
        "not by the record's id",
        "<div id=item-4711><h1 id=t4711>Desk</h1><b class=p>$9</b></div>",
        {"name": "Desk", "price": "$9"},
        "<div id=item-9><h1 id=t9>Stool</h1><b class=p>$3</b></div>",
        {"name": "Stool", "price": "$3"},
    ),
    single(
        "heading before breadcrumb",
        "<title>Desk</title><nav><a href=/>Home</a><span>Desk</span></nav><h1>Desk</h1>",
        {"name": "Desk"},
        "<title>Shop</title><nav><a href=/>Home</a><span>Seats</span><span>Stool</span></nav><h1>Stool</h1>",
        {"name": "Stool"},
    ),
    single(
        "other scripts",
        "<table><tr><th>重量<td>3 kg<tr><th>颜色<td>红色</table>",
        {"颜色": "红色"},
        "<table><tr><th>颜色<td>蓝色</table>",
        {"颜色": "蓝色"},
    ),
    single(
        "form fields",
        "<form><label>Name</label><input name=n value=Ann><label>City</label><input name=c value=Oslo></form>",
        {"city": "Oslo"},
        "<form><label>City</label><input name=c value=Rome></form>",
        {"city": "Rome"},
    ),
    single(
        "all paragraphs",
        "<h1>Flood</h1><div class=body><p>Wet.</p><p>Very wet.</p></div>",
        {"text": "Wet. Very wet."},
        "<h1>Fair</h1><div class=body><p>Fun.</p></div>",
        {"text": "Fun."},
    ),
    case(
        "cells with labels of their own",
        "<table><tr><td data-label=Name>Cap<td data-label=Price>$5<tr><td data-label=Price>$6<td data-label=Name>Hat</table>",
        rows("a b", ("Cap", "$5"), ("Hat", "$6")),
    ),
    single(
        "a label in its own row above",
        "<table><tr><th>Wood<tr><td>Oak<tr><th>Legs<tr><td>4</table>",
        {"n": "4"},
        "<table><tr><th>Legs<tr><td>3<tr><th>Wood<tr><td>Ash</table>",
        {"n": "3"},
    ),
    single(
        "a label in blocks without a class",
        "<div><div>Wood</div><div>Oak</div></div><div><div>Legs</div><div>4</div></div>",
        {"n": "4"},
        "<div><div>Legs</div><div>3</div></div><div><div>Wood</div><div>Ash</div></div>",
        {"n": "3"},
    ),
    single(
        "a labelled list of links",
        "<p><b>Cast:</b> <a>Ann</a>, <a>Bo</a><p><b>Genre:</b> <a>War</a>",
        {"who": ["Ann", "Bo"]},
        "<p><b>Genre:</b> <a>Sea</a>, <a>Epic</a><p><b>Cast:</b> <a>Cy</a>",
        {"who": ["Cy"]},
    ),
]


@pytest.mark.parametrize("given", CASES)
def test_gives_the_records(given):
    check(given)
