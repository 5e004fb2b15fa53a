"""Learning through each way in, and the speed of what is learnt."""

import subprocess
import sys

import parsel

import studio
from studio.learn.interactive.operations import exclude, pick
from studio.learn.locations import ValueLocation
from studio.model import Wrapper
from tests.benchmarks.harness import benchmark

URL = "https://shop.example/list/"
EXAMPLE = {"title": "Oak desk 1", "link": "https://shop.example/p/1", "price": "$1.50"}


def shop(size):
    cards = "".join(
        f"<div class='card{' paid' * (n % 9 == 8)}'><h3><a href=/p/{n}>Oak desk {n}</a></h3><p>Solid, and {n} cm wide.</p>"
        f"<span class=price>${n}.50</span></div>"
        for n in range(size)
    )
    return f"<h1>Desks</h1><nav><a href=/>Home</a></nav><div id=results>{cards}</div>".encode()


@benchmark("Learn from values", "Python", 200, "records")
def from_values(size, folder):
    html = shop(size)
    yield lambda: studio.learn([(studio.Page(html, URL), [EXAMPLE])])


@benchmark("Learn from values", "command", 200, "records", rounds=1)
def from_the_command(size, folder):
    (folder / "page.html").write_bytes(shop(size))
    call = [sys.executable, "-m", "studio", "learn", str(folder / "page.html"), "-v", "title=Oak desk 1"]
    yield lambda: subprocess.run([*call, "-v", "price=$1.50"], check=True, capture_output=True)


@benchmark("Learn from two clicks and an exclusion", "Python", 200, "records", rounds=2)
def from_clicks(size, folder):
    page = studio.Page(shop(size), URL)
    title, price, paid = (ValueLocation(page.document.select_one(css)) for css in ("h3 a", ".price", ".paid"))

    def clicks():
        outcome = pick(pick(Wrapper(), page, title).wrapper, page, price)
        return exclude(outcome.wrapper, outcome.trail[:1], page, paid)

    yield clicks


@benchmark("Extract with learnt rules", "Python", 1000, "records", peer="parsel")
def learnt_rules(size, folder):
    from urllib.parse import urljoin

    html, wrapper = shop(size), studio.learn([(studio.Page(shop(20), URL), [EXAMPLE])])

    def with_parsel():
        return [
            {
                "title": card.css("h3").xpath("normalize-space()").get(),
                "link": urljoin(URL, card.css("a::attr(href)").get()),
                "price": card.css(".price").xpath("normalize-space()").get(),
            }
            for card in parsel.Selector(body=html).css("#results .card")
        ]

    def ours():
        return wrapper.extract(studio.Page(html, URL)).records

    assert ours() == with_parsel()
    yield ours, with_parsel
