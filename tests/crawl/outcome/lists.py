"""A shop whose pages can state their size, and a run over it."""

import warnings

import studio
from tests.crawl.site import PRICE, TITLE, numbers, wrapper

EACH = 10


def page(number, last=5, *, rows=None, heading="", pager=False, following=None, price="b"):
    rows = range((number - 1) * EACH + 1, number * EACH + 1) if rows is None else rows
    items = "".join(f'<li><a href="/item/{n}">Item {n}</a> <{price}>${1000 + n}.50</{price}></li>' for n in rows)
    links = [f"<b>{n}</b>" if n == number else f'<a href="/list/{n}">{n}</a>' for n in range(1, last + 1) if pager]
    if following or number < last:
        links.append(f'<a class="next" href="{following or f"/list/{number + 1}"}">Next</a>')
    body = f'<h1>Shop</h1><p>{heading}</p><ul class="items">{items}</ul><nav class="pager">{" ".join(links)}</nav>'
    return f'<!doctype html><html lang="en"><title>Shop</title><body>{body}</body></html>'


def pages(last=5, **more):
    return {f"/list/{number}": page(number, last, **more) for number in range(1, last + 1)}


def ran(site, path="/list/1", rules=None, **options):
    """The finished run, with its records as `records` and their numbers as `numbers`."""
    run = studio.run(rules or wrapper(TITLE, PRICE), site.url + path, retries=0, **options)
    with warnings.catch_warnings(action="ignore"):
        run.records = list(run)
    run.numbers = numbers(run.records)
    return run


def up_to(last):
    return list(range(1, last + 1))
