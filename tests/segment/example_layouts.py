"""Records without an element of their own, shared values, grids, tables and nesting."""

from tests.learn.cases import case, column, rows

RANGES = [
    case(
        "terms and definitions",
        "<dl><dt>Cat<dd>Purrs<dt>Fish<dt>Dog<dd>Barks</dl>",
        rows("term means", ("Cat", "Purrs"), ("Fish",), ("Dog", "Barks")),
    ),
    case(
        "several definitions",
        "<dl><dt>Bank<dd>Shore<dd>Lender<dt>Bat<dd>Club<dt>Bow<dd>Knot<dd>Weapon<dd>Prow</dl>",
        rows("term senses", ("Bank", ["Shore", "Lender"]), ("Bat", ["Club"]), ("Bow", ["Knot", "Weapon", "Prow"])),
    ),
    case(
        "two glossaries",
        "<h2>A</h2><dl><dt>Ant<dd>Small<dt>Ape<dd>Big</dl><h2>B</h2><dl><dt>Bee<dd>Busy</dl>",
        rows("term means", ("Ant", "Small"), ("Ape", "Big"), ("Bee", "Busy")),
    ),
    case(
        "plain row pairs",
        "<table><tr><td><a href=/1>Tides</a><tr><td>By the sea<tr><td><a href=/2>Moss</a><tr><td>In the woods<tr><td><a href=/3>Dunes</a><tr><td>Sand</table>",
        rows("title text", ("Tides", "By the sea"), ("Moss", "In the woods"), ("Dunes", "Sand")),
    ),
    case(
        "rows that look alike",
        "<table><tr><td>Ann<tr><td>Oslo<tr><td>Bo<tr><td>Rome<tr><td>Cy<tr><td>Bern</table>",
        rows("name city", ("Ann", "Oslo"), ("Bo", "Rome"), ("Cy", "Bern")),
        2,
    ),
    case(
        "paragraph triples",
        "<div><p>Cap<p>$5<p>Wool<p>Hat<p>$6<p>Felt<p>Bag<p>$7<p>Jute</div>",
        rows("name price", ("Cap", "$5"), ("Hat", "$6"), ("Bag", "$7")),
    ),
    case(
        "heading, date and text",
        "<div id=news><h3>Flood</h3><span class=when>May</span><p>Wet.</p><h3>Fair</h3><p>Fun.</p><h3>Vote</h3><span class=when>June</span><p>Close.</p></div>",
        rows("title when text", ("Flood", "May", "Wet."), ("Fair", None, "Fun."), ("Vote", "June", "Close.")),
    ),
    case(
        "footer after the last run",
        "<h2>Spring</h2><p>Sow<h2>Autumn</h2><p>Reap<p>Store</p><footer><p>Imprint</footer>",
        rows("season jobs", ("Spring", ["Sow"]), ("Autumn", ["Reap", "Store"])),
    ),
    case(
        "small print after the last run",
        "<main><h2>Spring</h2><p>Sow<p>Weed<h2>Autumn</h2><p>Reap</p><p class=legal>All rights reserved</main>",
        rows("season jobs", ("Spring", ["Sow", "Weed"]), ("Autumn", ["Reap"])),
    ),
    case(
        "heading and its list",
        "<h1>Menu</h1><h2>Soup</h2><ul><li>Leek<li>Pea</ul><h2>Cake</h2><ul><li>Plum</ul><h2>Fish</h2>",
        rows("course dishes", ("Soup", ["Leek", "Pea"]), ("Cake", ["Plum"]), ("Fish",)),
    ),
    case(
        "heading and bare text",
        "<div><h4>Mon</h4>Closed<h4>Tue</h4>9 to 5<h4>Wed</h4>9 to 1</div>",
        rows("day hours", ("Mon", "Closed"), ("Tue", "9 to 5"), ("Wed", "9 to 1")),
    ),
    case(
        "paragraphs as one text",
        "<div><h3>Why?</h3><p>Because.</p><p>Really.</p><h3>How?</h3><p>So.</p><h3>When?</h3><p>Now.</p><p>Or later.</p></div>",
        rows("question answer", ("Why?", "Because. Really."), ("How?", "So."), ("When?", "Now. Or later.")),
    ),
    case(
        "between rules",
        "<div><b>Ann</b><br>Oslo<hr><b>Bo</b><br>Rome<hr><b>Cy</b><br>Bern</div>",
        rows("name city", ("Ann", "Oslo"), ("Bo", "Rome"), ("Cy", "Bern")),
    ),
    case(
        "bare text between rules",
        "<div>Ann<br>Oslo<hr>Bo<br>Rome<hr>Cy<hr>Di<br>Bern</div>",
        rows("name city", ("Ann", "Oslo"), ("Bo", "Rome"), ("Cy",), ("Di", "Bern")),
    ),
    case("rules in the body", "Red sky<hr>Blue moon<hr>Green sea", column("line", "Red sky", "Blue moon", "Green sea")),
    case(
        "title before the rules",
        "<h1>Staff</h1><hr>Ann, Oslo<hr>Bo, Rome<hr>Cy, Bern<hr>",
        rows("name city", ("Ann", "Oslo"), ("Bo", "Rome"), ("Cy", "Bern")),
    ),
    case(
        "lines",
        "<p class=stock>Bolts<br>Nuts<br>Pins</p><p>Call us<br>any day</p>",
        column("part", "Bolts", "Nuts", "Pins"),
    ),
    case(
        "lines with parts",
        "<p>Bolts - 12<br>Hex nuts - 7<br>Pins - 130</p>",
        rows("part count", ("Bolts", "12"), ("Hex nuts", "7"), ("Pins", "130")),
        2,
    ),
    case(
        "lines that end in a link",
        "<div>1998 <a href=/a>Salt</a><br>2004 <a href=/b>Up</a><br>2011 <a href=/c>Wren</a><br></div>",
        rows("year title", ("1998", "Salt"), ("2004", "Up"), ("2011", "Wren")),
    ),
    case(
        "lines that start with a link",
        "<div><a href=/a>Salt</a> by Ann<br><a href=/b>Up</a><br><a href=/c>Wren</a> by Cy<br></div>",
        rows("title author", ("Salt", "Ann"), ("Up",), ("Wren", "Cy")),
    ),
    case(
        "blank lines",
        "<div>Ann<br>1 High St<br><br>Bo<br>2 Low Rd<br><br>Cy<br>3 Mid Way</div>",
        rows("name street", ("Ann", "1 High St"), ("Bo", "2 Low Rd"), ("Cy", "3 Mid Way")),
    ),
    case(
        "bold names and their text",
        "<p><b>Ann:</b> hello<br><b>Bo:</b> hi <i>there</i> you<br><b>Cy:</b> bye</p>",
        rows("who said", ("Ann", "hello"), ("Bo", "hi there you"), ("Cy", "bye")),
    ),
    case(
        "flat grid of classes",
        "<div class=g><div class=n>Cap</div><div class=p>$5</div><div class=n>Hat</div><div class=n>Bag</div><div class=p>$7</div></div>",
        rows("name price", ("Cap", "$5"), ("Hat",), ("Bag", "$7")),
    ),
    case(
        "image first",
        "<div><img src=/a.jpg><h3>Cap</h3><img src=/b.jpg><h3>Hat</h3></div>",
        rows("image name", ("https://shop.example/a.jpg", "Cap"), ("https://shop.example/b.jpg", "Hat")),
    ),
    case(
        "one run on the next page",
        "<dl class=faq><dt>Cat<dd>Purrs<dt>Dog<dd>Barks</dl>",
        rows("term means", ("Owl", "Hoots")),
        rows("term means", ("Cat", "Purrs")),
        "<dl class=faq><dt>Owl<dd>Hoots</dl>",
    ),
    case(
        "one line on the next page",
        "<p class=stock>Bolts<br>Nuts</p>",
        column("part", "Pins"),
        column("part", "Bolts"),
        "<p class=stock>Pins</p>",
    ),
]
SHARED = [
    case(
        "group heading",
        "<h2>Tea</h2><ul><li>Green<li>Black</ul><h2>Juice</h2><ul><li>Pear</ul>",
        rows("group name", ("Tea", "Green"), ("Tea", "Black"), ("Juice", "Pear")),
    ),
    case(
        "section heading",
        "<section><h2>Tea</h2><div class=i><b>Green</b><i>3</i></div><div class=i><b>Black</b><i>2</i></div></section><section><h2>Juice</h2><div class=i><b>Pear</b><i>4</i></div></section>",
        rows("group name cost", ("Tea", "Green", "3"), ("Tea", "Black", "2"), ("Juice", "Pear", "4")),
    ),
    case(
        "an example from each group",
        "<section><h2>Tea</h2><ul><li>Green<li>Black</ul></section><section><h2>Juice</h2><ul><li>Pear<li>Plum</ul></section>",
        rows("group name", ("Tea", "Green"), ("Tea", "Black"), ("Juice", "Pear"), ("Juice", "Plum")),
        rows("group name", ("Tea", "Green"), ("Juice", "Pear")),
    ),
    case(
        "flat headings",
        "<div><h3>Monday</h3><p>Yoga</p><p>Judo</p><h3>Friday</h3><p>Polo</p></div>",
        rows("day sport", ("Monday", "Yoga"), ("Monday", "Judo"), ("Friday", "Polo")),
        2,
    ),
    case(
        "flat headings, one example",
        "<div><h3>Monday</h3><p>Yoga</p><p>Judo</p><h3>Friday</h3><p>Polo</p></div>",
        rows("day sport", ("Monday", "Yoga"), ("Monday", "Judo"), ("Friday", "Polo")),
    ),
    case(
        "heading rows",
        "<table><tr><th colspan=2>Fruit<tr><td>Fig<td>3<tr><td>Plum<td>2<tr><th colspan=2>Nuts<tr><td>Pecan<td>9</table>",
        rows("kind name cost", ("Fruit", "Fig", "3"), ("Fruit", "Plum", "2"), ("Nuts", "Pecan", "9")),
    ),
    case(
        "date rows",
        "<table><tr class=day><td colspan=2>1 May<tr class=m><td>Rovers<td>2:1<tr class=m><td>City<td>0:0<tr class=day><td colspan=2>2 May<tr class=m><td>Town<td>1:3</table>",
        rows("day team score", ("1 May", "Rovers", "2:1"), ("1 May", "City", "0:0"), ("2 May", "Town", "1:3")),
    ),
    case(
        "page title",
        "<h1>Tools</h1><ul><li><b>Saw</b><i>$9</i><li><b>Awl</b><i>$2</i></ul>",
        rows("shelf name price", ("Tools", "Saw", "$9"), ("Tools", "Awl", "$2")),
    ),
    case(
        "caption",
        "<table><caption>North</caption><tr><td>Mill<td>08:10<tr><td>Quay<td>08:25</table><table><caption>South</caption><tr><td>Park<td>09:00</table>",
        rows("line stop time", ("North", "Mill", "08:10"), ("North", "Quay", "08:25"), ("South", "Park", "09:00")),
    ),
    case(
        "two levels",
        "<h2>Europe</h2><h3>Norway</h3><ul><li>Oslo<li>Bergen</ul><h3>Italy</h3><ul><li>Rome</ul><h2>Asia</h2><h3>Japan</h3><ul><li>Kobe</ul>",
        rows(
            "part land city",
            ("Europe", "Norway", "Oslo"),
            ("Europe", "Norway", "Bergen"),
            ("Europe", "Italy", "Rome"),
            ("Asia", "Japan", "Kobe"),
        ),
    ),
    case(
        "shared by runs",
        "<h2>Pets</h2><dl><dt>Cat<dd>Purrs<dt>Dog<dd>Barks</dl><h2>Birds</h2><dl><dt>Owl<dd>Hoots</dl>",
        rows("group term means", ("Pets", "Cat", "Purrs"), ("Pets", "Dog", "Barks"), ("Birds", "Owl", "Hoots")),
    ),
    case(
        "group in an attribute",
        "<select><optgroup label=Fruit><option>Fig<option>Plum</optgroup><optgroup label=Nuts><option>Pecan</optgroup></select>",
        rows("kind name", ("Fruit", "Fig"), ("Fruit", "Plum"), ("Nuts", "Pecan")),
    ),
    case(
        "a card's first paragraph is its own",
        "<div class=c><h3>Fern</h3><p>Likes shade</p><p>Water weekly</p></div><div class=c><h3>Ivy</h3><p>Climbs walls</p><p>Hardy plant</p></div>",
        rows("name text", ("Fern", "Likes shade"), ("Ivy", "Climbs walls")),
    ),
]
TABLES = [
    case(
        "grid of cells",
        "<table><tr><td><b>Cap</b><i>$5</i><td><b>Hat</b><i>$6</i><tr><td><b>Bag</b><i>$7</i><td></table>",
        rows("name price", ("Cap", "$5"), ("Hat", "$6"), ("Bag", "$7")),
    ),
    case(
        "grid of rows",
        "<div class=row><div class=col><h3>Cap</h3></div><div class=col><h3>Hat</h3></div></div><div class=row><div class=col><h3>Bag</h3></div></div>",
        column("name", "Cap", "Hat", "Bag"),
    ),
    case(
        "grid, examples in one column",
        "<table><tr><td><b>Cap</b><i>$5</i><td><b>Hat</b><i>$6</i><tr><td><b>Bag</b><i>$7</i><td><b>Tie</b><i>$8</i></table>",
        rows("name price", ("Cap", "$5"), ("Hat", "$6"), ("Bag", "$7"), ("Tie", "$8")),
        rows("name price", ("Cap", "$5"), ("Bag", "$7")),
    ),
    case(
        "grid of names",
        "<table><tr><td>Ann<td>Bo<td>Cy<tr><td>Di<td>Ed<td>Flo</table>",
        column("name", "Ann", "Bo", "Cy", "Di", "Ed", "Flo"),
        2,
    ),
    case(
        "two records in each row",
        "<table><tr><td>Cap<td>$5<td>Hat<td>$6<tr><td>Bag<td>$7<td>Tie<td>$8</table>",
        rows("name price", ("Cap", "$5"), ("Hat", "$6"), ("Bag", "$7"), ("Tie", "$8")),
        2,
    ),
    case(
        "one column",
        "<table><tr><td>Ann<td>Oslo<tr><td>Bo<td>Rome<tr><td>Cy<td>Bern</table>",
        column("city", "Oslo", "Rome", "Bern"),
    ),
    case(
        "columns move",
        "<table><tr><th>Name<th>Price<tr><td>Cap<td>$5<tr><td>Hat<td>$6</table>",
        rows("name price", ("Bag", "$7")),
        rows("name price", ("Cap", "$5")),
        "<table><tr><th>Code<th>Price<th>Name<tr><td>B1<td>$7<td>Bag</table>",
    ),
    case(
        "column gone",
        "<table><thead><tr><th>Name<th>Colour<th>Price<tbody><tr><td>Cap<td>red<td>$5<tr><td>Hat<td>tan<td>$6</table>",
        rows("name colour price", ("Bag", None, "$7")),
        rows("name colour price", ("Cap", "red", "$5")),
        "<table><thead><tr><th>Name<th>Price<tbody><tr><td>Bag<td>$7</table>",
    ),
    case(
        "plain heading row",
        "<table><tr><td>Name<td>Price<tr><td>Cap<td>$5<tr><td>Hat<td>$6</table>",
        rows("name price", ("Cap", "$5"), ("Hat", "$6")),
    ),
    case(
        "plain headings over words",
        "<table><tr><td>Name<td>City<tr><td>Ann<td>Oslo<tr><td>Bo<td>Rome</table>",
        rows("name city", ("Ann", "Oslo"), ("Bo", "Rome")),
    ),
    case(
        "bold heading row",
        "<table><tr><td><b>Who</b><td><b>Where</b><tr><td>Ann<td>Oslo<tr><td>Bo<td>Rome</table>",
        rows("name city", ("Ann", "Oslo"), ("Bo", "Rome")),
    ),
    case(
        "headings repeat, totals follow",
        "<table><thead><tr><th>Name<th>Sum<tbody><tr><td>Cap<td>5<tr><th>Name<th>Sum<tr><td>Hat<td>6<tfoot><tr><td>Total<td>11</table>",
        rows("name sum", ("Cap", "5"), ("Hat", "6")),
    ),
    case(
        "total row with a class",
        "<table><tr><th>Name<th>Sum<tr><td>Cap<td>5<tr><td>Hat<td>6<tr class=total><td>Total<td>11</table>",
        rows("name sum", ("Cap", "5"), ("Hat", "6")),
    ),
    case(
        "note across the table",
        "<table><tr><th>Name<th>Sum<tr><td>Cap<td>5<tr><td colspan=2>Prices may change<tr><td>Hat<td>6</table>",
        rows("name sum", ("Cap", "5"), ("Hat", "6")),
    ),
    case(
        "row headings",
        "<table><tr><th>Land<th>People<tr><th>Norway<td>5<tr><th>Italy<td>59</table>",
        rows("land people", ("Norway", "5"), ("Italy", "59")),
    ),
    case(
        "striped rows",
        "<table><tr class=odd><td>Cap<td>5<tr class=even><td>Hat<td>6<tr class=odd><td>Bag<td>7</table>",
        rows("name sum", ("Cap", "5"), ("Hat", "6"), ("Bag", "7")),
    ),
    case(
        "light and dark rows",
        "<table><tr class=light><td>Cap<td>5<tr class=dark><td>Hat<td>6<tr class=light><td>Bag<td>7<tr class=dark><td>Tie<td>8</table>",
        rows("name sum", ("Cap", "5"), ("Hat", "6"), ("Bag", "7"), ("Tie", "8")),
    ),
    case(
        "another table beside it",
        "<table><tr><th>Name<th>Sum<tr><td>Cap<td>5<tr><td>Hat<td>6</table><table><tr><th>Shop<th>Floor<tr><td>Mall<td>2</table>",
        rows("name sum", ("Cap", "5"), ("Hat", "6")),
    ),
    case(
        "merged in the middle",
        "<table><tr><td>Mill<td rowspan=2>North<td>08:10<tr><td>Quay<td>08:25<tr><td>Park<td>South<td>09:00</table>",
        rows("stop line time", ("Mill", "North", "08:10"), ("Quay", "North", "08:25"), ("Park", "South", "09:00")),
    ),
    case(
        "example under a merged cell",
        "<table><tr><th>Line<th>Stop<tr><td rowspan=3>North<td>Mill<tr><td>Quay<tr><td>Dock<tr><td>South<td>Park</table>",
        rows("line stop", ("North", "Mill"), ("North", "Quay"), ("North", "Dock"), ("South", "Park")),
        rows("line stop", ("North", "Quay")),
    ),
    case(
        "merged across",
        "<table><tr><th>Day<th>Am<th>Pm<tr><td>Mon<td>Art<td>Gym<tr><td>Tue<td colspan=2>Trip<tr><td colspan=2>Off<td>Choir</table>",
        rows("day am pm", ("Mon", "Art", "Gym"), ("Tue", "Trip", "Trip"), ("Off", "Off", "Choir")),
    ),
    case(
        "stacked headings",
        "<table><tr><th rowspan=2>Team<th colspan=2>Goals<tr><th>For<th>Against<tr><td>City<td>9<td>4<tr><td>Town<td>3<td>8</table>",
        rows("team for against", ("City", "9", "4"), ("Town", "3", "8")),
    ),
    case(
        "a table in a cell",
        "<table class=o><tr><td>Cap<td><table><tr><td>S<td>M</table><td>$5<tr><td>Hat<td><table><tr><td>L<td>XL</table><td>$6</table>",
        rows("name price", ("Cap", "$5"), ("Hat", "$6")),
    ),
    case(
        "table of divs",
        "<div class=t><div class='r head'><div>Name</div><div>Sum</div></div><div class=r><div>Cap</div><div>5</div></div><div class=r><div>Hat</div><div>6</div></div></div>",
        rows("name sum", ("Cap", "5"), ("Hat", "6")),
    ),
]
NESTED = [
    case(
        "tags",
        "<div class=q><p>Be brief</p><a class=tag>wit</a><a class=tag>art</a></div><div class=q><p>Go on</p></div><div class=q><p>Stay</p><a class=tag>home</a></div>",
        rows("text tags", ("Be brief", ["wit", "art"]), ("Go on",), ("Stay", ["home"])),
    ),
    case(
        "a list of one",
        "<div class=q><p>Stay</p><ul><li>home</ul></div><div class=q><p>Be brief</p><ul><li>wit<li>art</ul></div>",
        rows("text tags", ("Stay", ["home"]), ("Be brief", ["wit", "art"])),
    ),
    case(
        "two lists",
        "<article><h2>Soup</h2><ul><li>Leek<li>Salt</ul><ol><li>Chop<li>Boil</ol></article><article><h2>Tea</h2><ul><li>Leaves</ul><ol><li>Steep</ol></article>",
        rows("dish needs steps", ("Soup", ["Leek", "Salt"], ["Chop", "Boil"]), ("Tea", ["Leaves"], ["Steep"])),
    ),
    case(
        "a list in one text",
        "<ul><li><b>Up</b><i>Drama, Comedy</i><li><b>Wren</b><i>Nature</i><li><b>Salt</b><i>War, Sea, Epic</i></ul>",
        rows("title genres", ("Up", ["Drama", "Comedy"]), ("Wren", ["Nature"]), ("Salt", ["War", "Sea", "Epic"])),
    ),
    case(
        "a list of lines",
        "<div class=a><b>Ann</b><p>1 High St<br>Oslo</p></div><div class=a><b>Bo</b><p>Flat 2<br>Low Rd<br>Rome</p></div>",
        rows("name address", ("Ann", ["1 High St", "Oslo"]), ("Bo", ["Flat 2", "Low Rd", "Rome"])),
    ),
    case(
        "links but the title",
        "<ul><li><a href=/1>Up</a> by <a href=/a>Ann</a>, <a href=/b>Bo</a><li><a href=/2>Wren</a> by <a href=/c>Cy</a></ul>",
        rows("title authors", ("Up", ["Ann", "Bo"]), ("Wren", ["Cy"])),
    ),
    case(
        "a list of numbers",
        "<ul><li><b>Ann</b><i>3</i><i>5</i><li><b>Bo</b><i>1,200</i></ul>",
        rows("name scores", ("Ann", [3, 5]), ("Bo", [1200])),
    ),
    case(
        "a list of images",
        "<div class=c><h3>Cap</h3><img src=/1.jpg><img src=/2.jpg></div><div class=c><h3>Hat</h3><img data-src=/3.jpg></div>",
        rows(
            "name images",
            ("Cap", ["https://shop.example/1.jpg", "https://shop.example/2.jpg"]),
            ("Hat", ["https://shop.example/3.jpg"]),
        ),
    ),
    case(
        "some of the items",
        "<div class=q><p>Be brief</p><ul><li>wit<li>art<li>life</ul></div><div class=q><p>Stay</p><ul><li>home</ul></div>",
        rows("text tags", ("Be brief", ["wit", "art", "life"]), ("Stay", ["home"])),
        [{"text": "Be brief", "tags": ["wit", "art"]}],
    ),
    case(
        "records under headings",
        "<h2>Tea</h2><p><b>Green</b><i>3</i><p><b>Black</b><h2>Juice</h2><p><b>Pear</b><i>4</i>",
        [
            {"group": "Tea", "drinks": rows("name cost", ("Green", "3"), ("Black",))},
            {"group": "Juice", "drinks": rows("name cost", ("Pear", "4"))},
        ],
    ),
    case(
        "runs in records",
        "<section><h2>Pets</h2><dl><dt>Cat<dd>Purrs<dt>Dog<dd>Barks</dl></section><section><h2>None</h2></section><section><h2>Birds</h2><dl><dt>Owl<dd>Hoots</dl></section>",
        [
            {"group": "Pets", "kinds": rows("term means", ("Cat", "Purrs"), ("Dog", "Barks"))},
            {"group": "None"},
            {"group": "Birds", "kinds": rows("term means", ("Owl", "Hoots"))},
        ],
    ),
    case(
        "one inner record in the example",
        "<div class=s><h2>Juice</h2><table><tr><td>Pear<td>4</table></div><div class=s><h2>Tea</h2><table><tr><td>Green<td>3<tr><td>Black<td>2</table></div>",
        [
            {"group": "Juice", "drinks": rows("name cost", ("Pear", 4))},
            {"group": "Tea", "drinks": rows("name cost", ("Green", 3), ("Black", 2))},
        ],
    ),
    case(
        "three levels",
        "<div class=a><h1>Europe</h1><div class=b><h2>Norway</h2><p>Oslo<p>Bergen</div><div class=b><h2>Italy</h2><p>Rome</div></div><div class=a><h1>Asia</h1><div class=b><h2>Japan</h2><p>Kobe</div></div>",
        [
            {
                "part": "Europe",
                "lands": [
                    {"land": "Norway", "towns": column("town", "Oslo", "Bergen")},
                    {"land": "Italy", "towns": column("town", "Rome")},
                ],
            },
            {"part": "Asia", "lands": [{"land": "Japan", "towns": column("town", "Kobe")}]},
        ],
    ),
    case(
        "lists in lists",
        "<ul><li>Fruit<ul><li>Fig<li>Plum</ul><li>Nuts<ul><li>Pecan</ul></ul>",
        rows("kind items", ("Fruit", ["Fig", "Plum"]), ("Nuts", ["Pecan"])),
    ),
    case(
        "replies",
        "<div class=c><b>Ann</b><p>Hi</p><div class=c><b>Bo</b><p>Hello</p></div></div><div class=c><b>Cy</b><p>Bye</p></div>",
        rows("who said", ("Ann", "Hi"), ("Bo", "Hello"), ("Cy", "Bye")),
    ),
    case(
        "a record in a record",
        "<div class=b><h3>Up</h3><p class=by><a href=/a>Ann</a><i>Oslo</i></p></div><div class=b><h3>Wren</h3><p class=by><a href=/c>Cy</a><i>Bern</i></p></div>",
        [
            {"title": "Up", "author": {"name": "Ann", "city": "Oslo"}},
            {"title": "Wren", "author": {"name": "Cy", "city": "Bern"}},
        ],
    ),
    case(
        "reviews on a detail page",
        "<h1>Desk</h1><div class=r><b>Ann</b><p>Solid</p></div><div class=r><b>Bo</b><p>Heavy</p></div>",
        [{"name": "Desk", "reviews": rows("who said", ("Ann", "Solid"), ("Bo", "Heavy"))}],
        [{"name": "Desk", "reviews": rows("who said", ("Ann", "Solid"))}],
        many=False,
    ),
    case(
        "the same name at two levels",
        "<section><h2>Tea</h2><ul><li>Green<li>Black</ul></section><section><h2>Juice</h2><ul><li>Pear</ul></section>",
        [
            {"group": "Tea", "drinks": column("name", "Green", "Black")},
            {"group": "Juice", "drinks": column("name", "Pear")},
        ],
        2,
    ),
]
