"""Seeded wrappers and pages, drawn from few enough names that the rules often match."""

import random
from itertools import count

from studio.model import Property, SiblingRangeRule, Step, Wrapper

TEXTS = [
    "a",
    "Price: 12.5 EUR",
    " two\n words ",
    "x,y;z",
    "\xa0",
    "A &amp; B &lt;i&gt;",
    "k: (v) (w)",
    "日本\u3000語",
    "3",
    " ",
]
TAGS = ["div", "div", "p", "span", "b", "ul", "li", "h3", "a", "pre", "section"]
LONERS = [
    "<br>",
    "<hr>",
    "<!--note-->",
    "<script>var a = 1 < 2;</script>",
    "<noscript><b>off</b></noscript>",
    "<template><p class=a>unused</p></template>",
    "<img src=' i.png '>",
    "<img src='data:,' data-src=late.png class=a>",
    "<img srcset='s.png 1x, l,1.png 2x,m.png 1.5x'>",
    "<svg viewBox='0 1'><title>t</title><a href=s>v</a></svg>",
]
ATTRIBUTES = [
    "",
    "",
    " class=a",
    " class=b",
    " class='a\tb'",
    " id=i",
    " href=' /x?a=1&amp;b '",
    " title='t\n \"u\"'",
    " rel=NEXT",
]
CSS = [
    *[
        "div",
        "div",
        "p",
        "span",
        "b",
        "li",
        "h3",
        "a",
        "*",
        "*",
        ".a",
        ".a",
        ".b",
        "#i",
        "img",
        "tr",
        "hr",
        "pre",
        "script",
    ],
    *["> *", "> div", "> p, > b", "div p", "div > .a", ".a ~ *", "b + *", "> * > *", "> div span", "> b + *", "h3, .b"],
    *[
        ":not(.a)",
        "div:has(> b)",
        "*:has(+ p)",
        "p:first-child",
        "div:nth-of-type(2)",
        ".a:nth-child(2n+1)",
        ":scope > *",
    ],
    *["[href]", "[href*=x]", "[rel=next]", "svg a", "DIV:last-child", ":is(p, b)"],
]
XPATHS = [
    *["text()", "text()[2]", ".//text()", "*[2]", ".//b", ".//*[last()]", "node()", "@title", ".//@href", ".", "//h3"],
    *["following-sibling::*[1]", "..", "preceding::b[1]", "(.//p | .//b)[2]", "*/following-sibling::text()[1]"],
    *["descendant::*[2]", "node()[preceding-sibling::b]", "p | b"],
]
COMPUTED = ["count(.//*)", "normalize-space(.//b)", "boolean(.//p)", "number(.//b)", "concat(.//p, '\n-')"]
STEPS = [
    *(
        Step(do="cut", pattern=one)
        for one in (r"Price:\s*(.+)", r"\((.*?)\)", r"\((.+)\)", r"^(.*?)\s*EUR$", r"(\d+)", r"[\d.]+")
    ),
    *(Step(do="split", pattern=one) for one in (",", r"\s*[,;]\s*", " ", r"\n")),
    Step(do="replace", pattern="a", text="' \""),
    Step(do="replace", pattern=r"[.,]", text=""),
    Step(do="default", text="none"),
    Step(do="constant", text=" fixed "),
]
RUNS = [
    SiblingRangeRule(),
    SiblingRangeRule(),
    SiblingRangeRule(size=2),
    SiblingRangeRule(until="hr, .b"),
    SiblingRangeRule(between=True),
    SiblingRangeRule(between=True, size=1, until="p"),
]
HEADINGS = ["Name", "PRICE", "Größe", ""]


def page_html(chance):
    body = _content(chance, 3) + _content(chance, 3) + _table(chance)
    return f"<!doctype html><meta charset=utf-8><title>T</title><body>{body}"


def _content(chance, depth):
    return "".join(_node(chance, depth) for _ in range(chance.randint(2, 5) if depth else 1))


def _node(chance, depth):
    draw = chance.random()
    if not depth or draw < 0.25:
        return chance.choice(TEXTS)
    if draw < 0.4:
        return chance.choice(LONERS)
    tag = chance.choice(TAGS)
    # html5lib 1.1 mends badly nested inline elements by an older standard, so these hold no blocks.
    inside = _content(chance, depth - 1 if tag in ("div", "section", "ul", "pre") else 0)
    return f"<{tag}{chance.choice(ATTRIBUTES)}>{inside}</{tag}>"


def _table(chance):
    def row(tag, texts):
        spans = ["", "", "", "", "", " colspan=2", " rowspan=2", " rowspan=3 colspan='2 x'", " rowspan=0"]
        cells = (f"<{tag}{chance.choice(spans)}>{texts()}</{tag}>" for _ in range(chance.randint(1, 4)))
        return f"<tr>{''.join(cells)}</tr>"

    head = "".join(
        row(chance.choice(["th", "th", "td"]), lambda: chance.choice(HEADINGS)) for _ in range(chance.randint(1, 2))
    )
    body = "".join(row("td", lambda: _node(chance, 1)) for _ in range(4))
    return f"<table>{chance.choice(['<thead>%s</thead>', '%s']) % head}{body}</table>"


def wrapper(chance):
    names = (f"p {number}" for number in count())
    if chance.random() < 0.2:
        columns = [
            _leaf(chance, names, column=chance.choice(["name", "Price", "größe", "Name Price", 1, 2, 4])) for _ in "abc"
        ]
        return Wrapper(buckets=(Property(name="row", css="tr", many=True, children=tuple(columns)),))
    return Wrapper(buckets=(_leaf(chance, names) if chance.random() < 0.1 else _container(chance, names, 2),))


def _rule(chance, computed=()):
    return {"css": chance.choice(CSS)} if chance.random() < 0.65 else {"xpath": chance.choice([*XPATHS, *computed])}


def _container(chance, names, depth):
    children = tuple(
        _container(chance, names, depth - 1) if depth and chance.random() < 0.25 else _leaf(chance, names)
        for _ in range(chance.randint(1, 3))
    )
    many = chance.random() < 0.7
    rule = _rule(chance) if many or chance.random() < 0.6 else {}
    run = chance.choice(RUNS) if rule and chance.random() < 0.2 else None
    others = ()
    if chance.random() < 0.15 and not children[0].children:
        others = (Property(**_rule(chance), many=many, children=(_leaf(chance, iter([children[0].name])),)),)
    key = chance.random() < 0.15
    return Property(name=next(names), **rule, many=many, key=key, run=run, children=children, otherwise=others)


def _leaf(chance, names, **given):
    readings = [
        *[{}] * 6,
        *({"block": one} for one in ("text", "all", "image")),
        {"block": "xpath", "block_xpath": chance.choice(XPATHS + COMPUTED)},
        *({"attribute": one} for one in ("title", "class")),
        {"attribute": "href", "url": True},
        {"url": True},
        {"type": "image"},
        {"type": "number"},
        {"join": True},
        {"run": chance.choice(RUNS)},
    ]
    return Property(
        name=next(names),
        **(_rule(chance, COMPUTED) if chance.random() < (0.3 if given else 0.9) else {}),
        **chance.choice(readings),
        **given,
        many=chance.random() < 0.25,
        key=chance.random() < 0.15,
        lines=chance.random() < 0.2,
        steps=tuple(chance.choices(STEPS, k=chance.choice([0, 0, 0, 1, 1, 2]))),
        otherwise=(_leaf(chance, iter([""])),) if chance.random() < 0.12 else (),
    )


def cases(seeds):
    for seed in seeds:
        chance = random.Random(seed)
        yield seed, wrapper(chance), page_html(chance)
