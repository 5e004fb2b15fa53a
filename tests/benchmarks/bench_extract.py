"""Bytes to records, and records to files."""

import csv
from urllib.parse import urljoin

import studio
from studio.model import Property as P
from studio.output import write_file
from tests.benchmarks.harness import benchmark

URL = "https://shop.example/list/"
ROW = "<li class=item><a href=/p/{0}><b class=name>Part {0}</b></a> <i class=price>${0}.50</i></li>\n"
BUCKET = P(
    name="item",
    css="li.item",
    many=True,
    children=(
        P(name="name", css=".name"),
        P(name="price", css=".price"),
        P(name="link", css="a", attribute="href", url=True),
    ),
)


def listing(size):
    return "".join(map(ROW.format, range(size)))


@benchmark("Extract", "Python", 20_000, "rows", peer="frostwork")
def extract(size, folder):
    import frostwork

    body, wrapper = listing(size).encode(), studio.Wrapper(buckets=(BUCKET,))
    schema = frostwork.Page().many(
        "rows", "li.item", {"name": ".name::text", "price": ".price::text", "link": "a::attr(href)"}
    )

    def theirs():
        rows = schema.extract(body, encoding="utf-8").value("rows")
        return [
            {name: urljoin(URL, text) if name == "link" else " ".join(text.split()) for name, text in row.items()}
            for row in rows
        ]

    assert wrapper.extract(studio.Page(body, URL)).records == theirs()
    yield lambda: wrapper.extract(studio.Page(body, URL)), theirs


@benchmark("Marked-up text", "Python", 2_000, "records")
def markup(size, folder):
    marked = "(((BEGIN)))<li class=item>(((link)))<a href=/p><b class=name>(((name)))x</b></a> <i class=price>(((price)))$1</i></li>(((END)))"
    wrapper, body = studio.markup(marked), listing(size)
    assert len(wrapper.extract(studio.Page(body)).records) == size
    yield lambda: wrapper.extract(studio.Page(body))


@benchmark("Next link", "Python", 2_000, "links")
def next_link(size, folder):
    body = listing(size) + "<a href=?page=2>Next</a>"
    yield lambda: studio.next_link(studio.Page(body, URL))


@benchmark("Write CSV", "Python", 20_000, "records", peer="csv.DictWriter")
def write_csv(size, folder):
    records = studio.Wrapper(buckets=(BUCKET,)).extract(studio.Page(listing(size), URL)).records

    def theirs():
        with (folder / "theirs.csv").open("w", newline="") as file:
            csv.DictWriter(file, records[0]).writerows(records)

    yield lambda: write_file(records, BUCKET, folder / "ours.csv"), theirs


@benchmark("Write XLSX", "Python", 5_000, "records")
def write_xlsx(size, folder):
    records = studio.Wrapper(buckets=(BUCKET,)).extract(studio.Page(listing(size), URL)).records
    yield lambda: write_file(records, BUCKET, folder / "ours.xlsx")
