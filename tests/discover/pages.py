"""Small pages of our own, and short ways to ask what is found on them."""

import studio

URL = "https://shop.example/list/"
PLANTS = ["Sweet cicely", "Lady fern", "Wood anemone", "Sea thrift", "Ragged robin", "Meadow rue", "Bog myrtle", "Hart's tongue", "Wild thyme", "Marsh marigold", "Corn poppy", "Dog violet"]  # fmt: skip
PLACES = ["Leeds", "Bath", "Derby", "York", "Truro", "Ely", "Ripon", "Wells", "Perth", "Hull", "Bangor", "Newry"]
_MENU = "".join(
    f'<li><a href="/{word.lower()}">{word}</a></li>'
    for word in ("Home", "Plants", "Seeds", "Tools", "About", "Contact")
)


def framed(body, url=URL):
    """With a menu and a footer that no class or tag gives away."""
    frame = f'<div><ul>{_MENU}</ul></div><div>{body}</div><div><a href="/a">Terms</a> | <a href="/b">Privacy</a> | <a href="/c">Jobs</a></div>'
    return studio.Page(f'<!doctype html><html lang="en"><title>Nursery</title><body>{frame}', url=url)


def each(template, count=6, start=0):
    """The template for each plant, with {n}, {plant}, {place} and {price}."""
    return "".join(
        template.format(n=n + 1, plant=PLANTS[n], place=PLACES[n], price=f"{n + 3}.50")
        for n in range(start, start + count)
    )


CARD = '<li class="plant"><h3><a href="/p/{n}">{plant}</a></h3><span class="grower">{place}</span> <span class="price">${price}</span></li>'


def records(page, **options):
    return studio.discover([page], **options)[0].extract(page).records


def column(found, name):
    return [record[name] for record in found]


def columns(found):
    """Whatever they are called."""
    return [column(found, name) for name in found[0]]


def wide_cards():
    """A list with six columns that matter, and two minor ones."""
    card = (
        '<li><img src="/i/{n}.jpg"><h3><a href="/p/{n}">Guide to {place}</a></h3>'
        '<a class="author" href="/authors/{n}">Ann {plant}</a> <b class="price">${n}.50</b>'
        '<p class="rating">4.{n} out of 5</p><a href="/compare?item={n}">Compare</a></li>'
    )
    return framed(f"<ul>{each(card, 6)}</ul>").source
