"""Values by their label, as parts of a text, in attributes and data, and with their types."""

import datetime

import pytest

from tests.learn.cases import case, check, column, rows, single

SITE = "https://shop.example"
LABELS = [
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
]
PARTS = [
    case(
        "after a word",
        "<ul><li><b>Up</b><i>by Ann Lee</i><li><b>Wren</b><i>by Cy</i></ul>",
        rows("title author", ("Up", "Ann Lee"), ("Wren", "Cy")),
    ),
    case(
        "bars",
        "<ul><li>Cook | Oslo | Full time<li>Head clerk | New York | Part time</ul>",
        rows("job city term", ("Cook", "Oslo", "Full time"), ("Head clerk", "New York", "Part time")),
    ),
    case(
        "address",
        "<ul><li>Salem, OR 97301<li>Salt Lake City, UT 84101<li>St. Paul, MN 55101</ul>",
        rows(
            "city state zip", ("Salem", "OR", "97301"), ("Salt Lake City", "UT", "84101"), ("St. Paul", "MN", "55101")
        ),
    ),
    case(
        "count in brackets",
        "<ul><li>Tea (12)<li>Top 10 gifts (3)<li>Mugs (large) (1,204)</ul>",
        rows("name count", ("Tea", 12), ("Top 10 gifts", 3), ("Mugs (large)", 1204)),
    ),
    case(
        "optional year",
        "<ul><li>Up (2009)<li>Untitled<li>Blade 2 (2002)</ul>",
        rows("title year", ("Up", "2009"), ("Untitled",), ("Blade 2", "2002")),
    ),
    case(
        "rank",
        "<ul><li>1. Up<li>2. Dr. No<li>10. 12 Angry Men</ul>",
        rows("rank title", (1, "Up"), (2, "Dr. No"), (10, "12 Angry Men")),
    ),
    case(
        "rating",
        "<ul><li><b>Up</b><i>4.5 out of 5 (12 reviews)</i><li><b>Wren</b><i>3 out of 5 (1 review)</i></ul>",
        rows("title stars reviews", ("Up", 4.5, 12), ("Wren", 3, 1)),
    ),
    case(
        "dimensions",
        "<ul><li>120 x 60 x 75 cm<li>35 x 35 x 45.5 cm</ul>",
        rows("w d h", ("120", "60", "75"), ("35", "35", "45.5")),
    ),
    case(
        "range",
        "<ul><li><b>Cook</b><i>$30,000 - $40,000</i><li><b>Clerk</b><i>$9,500 - $12,000</i></ul>",
        rows("job low high", ("Cook", 30000, 40000), ("Clerk", 9500, 12000)),
    ),
    case(
        "score",
        "<ul><li>Rovers 2-1 City<li>West Town 10-0 Old Boys</ul>",
        rows("home a b away", ("Rovers", "2", "1", "City"), ("West Town", "10", "0", "Old Boys")),
    ),
    case(
        "posted by and on",
        "<p class=m>Posted by Ann on 3 May 2020</p><p class=m>Posted by Bo Jones on 12 June 2021</p>",
        rows("who day", ("Ann", "3 May 2020"), ("Bo Jones", "12 June 2021")),
    ),
    case(
        "name and mail",
        "<ul><li>Ann Lee &lt;ann@x.example&gt;<li>Bo &lt;bo.b@y.example&gt;</ul>",
        rows("name mail", ("Ann Lee", "ann@x.example"), ("Bo", "bo.b@y.example")),
    ),
    case(
        "stock in a sentence",
        "<div class=c><h3>Cap</h3><p>In stock (22 available)</p></div><div class=c><h3>Hat</h3><p>Out of stock</p></div><div class=c><h3>Bag</h3><p>In stock (3 available)</p></div>",
        rows("name left", ("Cap", 22), ("Hat",), ("Bag", 3)),
    ),
    case(
        "a dash in the title",
        "<ul><li>Salt - Ann<li>Jean-Luc - Bo<li>Up - Mary-Jo Lee</ul>",
        rows("title author", ("Salt", "Ann"), ("Jean-Luc", "Bo"), ("Up", "Mary-Jo Lee")),
    ),
    case(
        "own text",
        "<ul><li><h3>Cap <span class=badge>New</span></h3><li><h3>Hat</h3><li><h3><span class=badge>Sale</span> Bag</h3></ul>",
        column("name", "Cap", "Hat", "Bag"),
    ),
    case(
        "text after an old price",
        "<p class=price><del>$9</del> $7</p><p class=price>$5</p><p class=price><del>$4</del> $3</p>",
        column("price", "$7", "$5", "$3"),
    ),
    case(
        "comments in a text",
        "<ul><li><b>Cap</b><i>$<!-- -->5</i><li><b>Hat</b><i>$<!-- -->6</i></ul>",
        rows("name price", ("Cap", "$5"), ("Hat", "$6")),
    ),
    case(
        "highlighted words",
        "<ul><li><a href=/1><b>Tea</b></a><li><a href=/2>Green <b>tea</b> cups</a><li><a href=/3>Kettle</a></ul>",
        column("title", "Tea", "Green tea cups", "Kettle"),
    ),
    case(
        "breaks are spaces",
        "<div class=a><p>1 High St<br>Oslo</p></div><div class=a><p>2 Low Rd<br>Flat 3<br>Rome</p></div>",
        column("address", "1 High St Oslo", "2 Low Rd Flat 3 Rome"),
    ),
    case(
        "typed on a keyboard",
        "<ul><li>Ann’s – tea<li>Bo’s pie</ul>",
        column("name", "Ann’s – tea", "Bo’s pie"),
        column("name", "ann's - tea"),
    ),
    case("no spaces in the script", "<ul><li>价格：120元<li>价格：8元</ul>", column("price", "120", "8")),
    case(
        "code after a sign",
        "<ul><li><b>Cap</b><i>SKU: 1234</i><li><b>Hat</b><i>SKU: AB-77</i></ul>",
        rows("name sku", ("Cap", "1234"), ("Hat", "AB-77")),
    ),
    single(
        "site name in the title",
        "<title>Oak desk | Shop</title><p>x",
        {"name": "Oak desk"},
        "<title>Pine stool, small | Shop</title><p>y",
        {"name": "Pine stool, small"},
    ),
]
STATED = [
    case(
        "data attributes",
        "<ul><li data-sku=A1 data-cost=5>Cap<li data-sku=B2>Hat<li data-sku=C3 data-cost=7>Bag</ul>",
        rows("sku cost name", ("A1", 5, "Cap"), ("B2", None, "Hat"), ("C3", 7, "Bag")),
    ),
    case(
        "full title in an attribute",
        "<h3><a href=/1 title='A Light in the Attic'>A Light in ...</a></h3><h3><a href=/2 title=Olio>Olio</a></h3>",
        column("title", "A Light in the Attic", "Olio"),
    ),
    case(
        "short title first",
        "<h3><a href=/2 title=Olio>Olio</a></h3><h3><a href=/1 title='A Light in the Attic'>A Light in ...</a></h3>",
        column("title", "Olio", "A Light in the Attic"),
        2,
    ),
    case(
        "rating in a class",
        "<article><h3>Up</h3><p class='star-rating Three'></p></article><article><h3>Wren</h3><p class='star-rating One'></p></article>",
        rows("title stars", ("Up", "Three"), ("Wren", "One")),
    ),
    case(
        "rating in a label",
        "<div class=c><h3>Up</h3><span aria-label='Rated 4.5 of 5'></span></div><div class=c><h3>Wren</h3><span aria-label='Rated 3 of 5'></span></div>",
        rows("title stars", ("Up", 4.5), ("Wren", 3)),
    ),
    case(
        "id in a link",
        "<ul><li><a href='/p?id=17&ref=a'>Cap</a><li><a href='/p?id=204&ref=b'>Hat</a></ul>",
        rows("name id", ("Cap", "17"), ("Hat", "204")),
    ),
    case(
        "address in a mail link",
        "<ul><li><a href=mailto:a@x.example>Ann</a><li><a href=mailto:bo@y.example>Bo</a></ul>",
        rows("name mail", ("Ann", "a@x.example"), ("Bo", "bo@y.example")),
    ),
    case(
        "time element",
        "<article><h2>Flood</h2><time datetime=2020-05-03>Sunday</time></article><article><h2>Fair</h2><time datetime=2021-06-12>Today</time></article>",
        rows("title day", ("Flood", "2020-05-03"), ("Fair", "2021-06-12")),
    ),
    case(
        "base element",
        "<base href=/shop/><ul><li><a href=a>Cap</a><li><a href='//cdn.example/b'>Hat</a><li><a href='?p=2#x'>Bag</a></ul>",
        column("link", f"{SITE}/shop/a", "https://cdn.example/b", f"{SITE}/shop/?p=2#x"),
    ),
    case(
        "first link is absolute",
        f"<ul><li><a href={SITE}/a>Cap</a><li><a href=/b>Hat</a></ul>",
        column("link", f"{SITE}/a", f"{SITE}/b"),
    ),
    case("links as written", "<ul><li><a href=/a>Cap</a><li><a href=/b>Hat</a></ul>", column("link", "/a", "/b")),
    case(
        "lazy example",
        "<ul><li><img src=/blank.gif data-src=/a.jpg><li><img src=/b.jpg><li><img src=/blank.gif data-original=/c.jpg></ul>",
        column("image", f"{SITE}/a.jpg", f"{SITE}/b.jpg", f"{SITE}/c.jpg"),
    ),
    case(
        "only a source set",
        "<ul><li><img srcset='/a-s.jpg 1x, /a.jpg 2x'><li><img srcset='/b.jpg 900w, /b-s.jpg 300w'></ul>",
        column("image", f"{SITE}/a.jpg", f"{SITE}/b.jpg"),
    ),
    case(
        "largest of a source set",
        "<ul><li><img src=/a-s.jpg srcset='/a-s.jpg 300w, /a.jpg 900w'><li><img src=/b-s.jpg srcset='/b-s.jpg 300w, /b-m.jpg 600w, /b.jpg 1200w'></ul>",
        column("image", f"{SITE}/a.jpg", f"{SITE}/b.jpg"),
    ),
    case(
        "picture",
        "<figure><picture><source srcset=/a.webp><img src=/a.jpg></picture></figure><figure><picture><source srcset=/b.webp><img src=/b.jpg></picture></figure>",
        column("image", f"{SITE}/a.webp", f"{SITE}/b.webp"),
    ),
    case(
        "background image",
        "<div class=t style=\"background:url('/a.jpg')\">Cap</div><div class=t style='color:red;background:url(/b.jpg)'>Hat</div>",
        rows("name image", ("Cap", f"{SITE}/a.jpg"), ("Hat", f"{SITE}/b.jpg")),
    ),
    case(
        "an icon before the photo",
        "<div class=c><img class=photo src=/a.jpg><b>Cap</b></div><div class=c><img class=flag src=/new.png><img class=photo src=/b.jpg><b>Hat</b></div>",
        rows("image name", (f"{SITE}/a.jpg", "Cap"), (f"{SITE}/b.jpg", "Hat")),
    ),
    case(
        "microdata",
        "<div itemscope><span itemprop=name>Cap</span><meta itemprop=price content=5.50></div><div itemscope><meta itemprop=sku content=9><meta itemprop=price content=6><span itemprop=name>Hat</span></div>",
        rows("name price", ("Cap", 5.5), ("Hat", 6)),
    ),
    case(
        "JSON in each record",
        """<div class=c><h3>Cap</h3><script type=application/ld+json>{"@type":"Product","sku":"A1"}</script></div><div class=c><h3>Hat</h3><script type=application/ld+json>{"@type":"Product","sku":"B2"}</script></div>""",
        rows("name sku", ("Cap", "A1"), ("Hat", "B2")),
    ),
    case(
        "JSON in an attribute",
        """<div class=c data-p='{"id":"A1","stock":4}'>Cap</div><div class=c data-p='{"stock":12,"id":"B2"}'>Hat</div>""",
        rows("name id stock", ("Cap", "A1", 4), ("Hat", "B2", 12)),
    ),
    single(
        "meta tags",
        "<meta name=author content=Ann><meta property=og:image content=/a.jpg><h1>Up</h1>",
        {"by": "Ann", "image": f"{SITE}/a.jpg"},
        "<meta name=robots content=all><meta property=og:image content=/b.jpg><meta name=author content=Bo><h1>Wren</h1>",
        {"by": "Bo", "image": f"{SITE}/b.jpg"},
    ),
    single(
        "canonical link",
        "<link rel=icon href=/i.png><link rel=canonical href=/up><h1>Up</h1>",
        {"url": f"{SITE}/up"},
        "<link rel=canonical href=/wren><h1>Wren</h1>",
        {"url": f"{SITE}/wren"},
    ),
    single(
        "JSON-LD",
        """<script type=application/ld+json>{"@type":"Product","sku":"A1","offers":{"@type":"Offer","price":12.5}}</script><h1>Cap</h1>""",
        {"sku": "A1", "price": 12.5},
        """<script type=application/ld+json>{"@type":"WebSite","sku":"no"}</script><script type=application/ld+json>{"@graph":[{"@type":"Product","offers":[{"price":"1299.00"}],"sku":"B2"}]}</script><h1>Hat</h1>""",
        {"sku": "B2", "price": 1299},
    ),
    single(
        "JSON-LD list",
        """<script type=application/ld+json>{"@type":"Recipe","recipeIngredient":["Egg","Salt"]}</script>""",
        {"needs": ["Egg", "Salt"]},
        """<script type=application/ld+json>{"@type":"Recipe","recipeIngredient":["Tea"]}</script>""",
        {"needs": ["Tea"]},
    ),
    single(
        "the screen and JSON-LD differ later",
        """<script type=application/ld+json>{"@type":"Product","name":"Oak writing desk"}</script><h1>Oak writing desk</h1>""",
        {"name": "Oak writing desk"},
        "<h1>Stool</h1>",
        {"name": "Stool"},
    ),
    single(
        "application state",
        """<script id=__NEXT_DATA__ type=application/json>{"props":{"item":{"stock":41}}}</script><h1>Cap</h1>""",
        {"stock": 41},
        """<script id=__NEXT_DATA__ type=application/json>{"props":{"x":1,"item":{"stock":7}}}</script><h1>Hat</h1>""",
        {"stock": 7},
    ),
    single(
        "a script's variable",
        "<script>var a=1</script><script>var sku = 'AB-123'; go()</script><h1>Cap</h1>",
        {"code": "AB-123"},
        "<script>var n = 'x'; var sku = 'Z9'; go()</script><h1>Hat</h1>",
        {"code": "Z9"},
    ),
]
TYPES = [
    case(
        "as a spreadsheet saves it",
        "<ul><li>$7.50<li>$9.99</ul>",
        column("price", "$7.50", "$9.99"),
        column("price", "7.5"),
    ),
    case(
        "accents set apart", "<ul><li>Émile<li>Zoë</ul>", column("name", "Émile", "Zoë"), column("name", "E\u0301mile")
    ),
    case("thousands", "<ul><li>$1,299.50<li>$1,299<li>$0.99<li>-$5.00</ul>", column("price", 1299.5, 1299, 0.99, -5)),
    case(
        "the example settles the separator", "<ul><li>1.299 €<li>2.500 €<li>15 €</ul>", column("price", 1299, 2500, 15)
    ),
    case("three decimals", "<ul><li>0.125 kg<li>1.250 kg<li>2 kg</ul>", column("mass", 0.125, 1.25, 2)),
    case("the column settles it", "<ul><li>15 €<li>1.299 €<li>7,50 €</ul>", column("price", 15, 1299, 7.5)),
    case("the language settles it", "<html lang=de><ul><li>15 €<li>1.299 €</ul>", column("price", 15, 1299)),
    case(
        "it stays settled",
        "<ul><li>12,50 €<li>3,00 €</ul>",
        column("price", 1299),
        column("price", 12.5),
        "<ul><li>1.299 €</ul>",
    ),
    case("spaces and apostrophes", "<ul><li>1 299,50 kr<li>12\u202f000 kr</ul>", column("price", 1299.5, 12000)),
    case("Swiss", "<ul><li>CHF 1'299.50<li>CHF 12.–</ul>", column("price", 1299.5, 12)),
    case("Indian", "<ul><li>₹1,29,999<li>₹499</ul>", column("price", 129999, 499)),
    case(
        "signs",
        "<table><tr><td>A<td>+1.5%<tr><td>B<td>−0.25%<tr><td>C<td>-3%</table>",
        rows("name change", ("A", 1.5), ("B", -0.25), ("C", -3)),
    ),
    case(
        "negative example",
        "<table><tr><td>Oslo<td>-3 °C<tr><td>Rome<td>14 °C</table>",
        rows("city heat", ("Oslo", -3), ("Rome", 14)),
    ),
    case(
        "a fraction on the next page",
        "<ul><li>12 kg<li>3 kg</ul>",
        column("mass", 2.5),
        column("mass", 12),
        "<ul><li>2.5 kg</ul>",
    ),
    case(
        "cents set apart",
        "<div class=c><b>Cap</b><p class=price>$<span>12</span><sup>.50</sup></p></div><div class=c><b>Hat</b><p class=price>$<span>7</span><sup>.05</sup></p></div>",
        rows("name price", ("Cap", 12.5), ("Hat", 7.05)),
    ),
    case(
        "no number there",
        "<ul><li><b>Cap</b><i>$5</i><li><b>Hat</b><i>Ask</i></ul>",
        rows("name price", ("Cap", 5), ("Hat",)),
    ),
    case(
        "the number is in the name too",
        "<ul><li><b>Pack of 5</b><i>$5</i><li><b>Box of 9</b><i>$12</i></ul>",
        rows("name price", ("Pack of 5", 5), ("Box of 9", 12)),
    ),
    case("codes stay text", "<ul><li>00420<li>10115</ul>", column("zip", "00420", "10115")),
    case("dates in words", "<ul><li>March 3, 2020<li>Dec 25, 2021</ul>", column("day", "2020-03-03", "2021-12-25")),
    case(
        "German dates",
        "<html lang=de><ul><li>3. März 2020<li>25. Dezember 2021</ul>",
        column("day", "2020-03-03", "2021-12-25"),
        column("day", datetime.date(2020, 3, 3)),
    ),
    case(
        "the example settles day and month",
        "<ul><li>03/04/2020<li>01/02/2021</ul>",
        column("day", "2020-04-03", "2021-02-01"),
    ),
    case("month first", "<ul><li>03/04/2020<li>01/02/2021</ul>", column("day", "2020-03-04", "2021-01-02")),
    case(
        "the column settles day and month",
        "<ul><li>04/04/2020<li>01/02/2021<li>25/12/2021</ul>",
        column("day", "2020-04-04", "2021-02-01", "2021-12-25"),
    ),
    case(
        "a date in a sentence",
        "<ul><li><b>Up</b><i>Added on 3 May 2020 by Ann</i><li><b>Wren</b><i>Added on 12 June 2021 by Bo</i></ul>",
        rows("title day", ("Up", "2020-05-03"), ("Wren", "2021-06-12")),
    ),
    case(
        "two dates",
        "<ul><li>3 May 2020 to 9 May 2020<li>12 June 2021 to 1 July 2021</ul>",
        rows("start end", ("2020-05-03", "2020-05-09"), ("2021-06-12", "2021-07-01")),
    ),
    case(
        "dates as they are written", "<ul><li>03/04/2020<li>01/02/2021</ul>", column("day", "03/04/2020", "01/02/2021")
    ),
]


@pytest.mark.parametrize("given", LABELS + PARTS + STATED + TYPES)
def test_gives_the_records(given):
    check(given)
