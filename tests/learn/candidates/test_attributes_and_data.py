"""A value is read from an attribute, an address or JSON."""

import pytest

from tests.learn.cases import case, check, column, rows, single

SITE = "https://shop.example"

CASES = [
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
    case(
        "an image link before the text link",
        "<div class=c><a href=/1><img src=/1.jpg alt=Cap></a><a href=/1>Cap</a></div><div class=c><a href=/2>Hat</a></div>",
        rows("name link", ("Cap", f"{SITE}/1"), ("Hat", f"{SITE}/2")),
    ),
    single(
        "nested microdata",
        "<div itemscope><div itemprop=brand itemscope><span itemprop=name>Acme</span></div><h1 itemprop=name>Desk</h1></div>",
        {"title": "Desk", "maker": "Acme"},
        "<div itemscope><h1 itemprop=name>Stool</h1></div>",
        {"title": "Stool"},
    ),
]


@pytest.mark.parametrize("given", CASES)
def test_gives_the_records(given):
    check(given)
