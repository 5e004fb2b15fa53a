"""Rules rely on the marks that last, and not on generated, layout or state classes."""

import pytest

from tests.learn.cases import case, check, column, rows


def renamed(name, template, before, after):
    """The same list under the class names of two builds."""
    sample = template.format(*before.split(), a="Fern", b="$4", c="Ivy", d="$6")
    page = template.format(*after.split(), a="Aloe", b="$5", c="Sage", d="$2")
    return case(
        name, sample, rows("name price", ("Aloe", "$5"), ("Sage", "$2")), rows("name price", ("Fern", "$4")), page
    )


CARDS = "<div class='{0}'><div class='{1}'><div class='{2}'>{a}</div><div class='{3}'>{b}</div></div><div class='{1}'><div class='{2}'>{c}</div><div class='{3}'>{d}</div></div></div>"

CASES = [
    renamed("styled components", CARDS, "sc-bdVaJa sc-htpNat kHjdWe gZMQBo", "sc-ifAKCX sc-EHOje fPqRzt bXwLkn"),
    renamed(
        "CSS modules",
        CARDS,
        "List_root__3xYz1 Card_root__a8Kq2 Card_name__Zp0w1 Card_price__9fLm3",
        "List_root__77bQe Card_root__Uu1x9 Card_name__k2J8d Card_price__Xc4v7",
    ),
    renamed("bare hashes", CARDS, "_1a2b3c _3kLm9 x1lliihq a8f3e2", "_9z8y7x _2pQr4 x78zum5 c41d9b"),
    renamed("short hashes", CARDS, "Nv2PK hfpxzc qBF1Pd e4rVHe", "Ua6XE lcr4fd W4Efsd UY7F9"),
    renamed("numbered", CARDS, "jss12 jss14 jss15 jss16", "jss31 jss33 jss34 jss35"),
    renamed(
        "hashes of letters",
        CARDS,
        "css-qwzxkv css-ptrlmn css-bdfghj css-vcxzlk",
        "css-mnbvcx css-lkjhgf css-poiuyt css-trewqs",
    ),
    case(
        "a hash beside a name",
        "<div class='svelte-1x2y3z item'><b class='svelte-1x2y3z n'>Fern</b></div><div class='svelte-1x2y3z item'><b class='svelte-1x2y3z n'>Ivy</b></div>",
        column("name", "Aloe"),
        column("name", "Fern"),
        "<div class='item svelte-9q8w7e'><b class='n svelte-9q8w7e'>Aloe</b></div>",
    ),
    case(
        "utility classes change",
        "<ul class='mt-4 grid'><li class='p-2 flex'><h3 class=text-lg>Fern</h3><li class='p-2 flex'><h3 class=text-lg>Ivy</h3></ul>",
        column("name", "Aloe"),
        column("name", "Fern"),
        "<ul class='mt-8'><li class='p-4'><h3 class=text-xl>Aloe</h3></ul>",
    ),
    case(
        "test ids",
        "<div data-testid=card class=a1b2c3><p data-testid=name>Fern</p></div><div data-testid=card class=a1b2c3><p data-testid=name>Ivy</p></div>",
        column("name", "Aloe"),
        column("name", "Fern"),
        "<div><p>Ad</p></div><section data-testid=card><p>New</p><h3 data-testid=name>Aloe</h3></section>",
    ),
    case(
        "numbered ids",
        "<div id=post-1><h2>Fern</h2></div><div id=post-2><h2>Ivy</h2></div><div id=about><h2>About us</h2></div>",
        column("name", "Aloe"),
        column("name", "Fern"),
        "<div id=post-77><h2>Aloe</h2></div><div id=about><h2>About us</h2></div>",
    ),
    case(
        "the example is marked out",
        "<ul><li class='item first active'>Fern<li class=item>Ivy<li class='item last'>Aloe</ul>",
        column("name", "Fern", "Ivy", "Aloe"),
    ),
    case(
        "classes of the record's own",
        "<div class='post sticky cat-news'><h2>Fern</h2></div><div class='post cat-tips'><h2>Ivy</h2></div><div class='post cat-news'><h2>Aloe</h2></div>",
        column("name", "Fern", "Ivy", "Aloe"),
    ),
    case(
        "odd names",
        "<ul><li class='md:w-1/2 2col'><o:p>Alder</o:p><x-y>9</x-y><li class='md:w-1/2 2col'><o:p>Birch</o:p><x-y>12</x-y></ul>",
        rows("name height", ("Alder", "9"), ("Birch", "12")),
    ),
]


@pytest.mark.parametrize("given", CASES)
def test_gives_the_records(given):
    check(given)
