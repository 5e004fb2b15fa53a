"""The files and names that the manual's examples take for granted."""

from dataclasses import replace
from pathlib import Path

import pandas
import regex
import requests
from click.testing import CliRunner

import studio
from studio.cli.entry import studio as cli
from studio.model import Clue


def lay_out(site):
    """Fill the current folder from the sample site, and give the names."""
    paths = ("books?page=1", "books?page=2", "shelves")
    page, other_page, shelves_page = (
        studio.Page(requests.get(site.url + path).content, site.url + path) for path in paths
    )
    wrapper = replace(studio.discover([page])[0], name="books", start=(page.url,), next=Clue(css="a.next"))
    wrapper.save("books.wrapper.json")
    Path("saved-pages").mkdir()
    for path in ("page.html", "saved-pages/1.html"):
        Path(path).write_bytes(page.content)
    for line in ("export books.wrapper.json rules", f"discover {site.url}shelves -n 2 --pattern shelves.regex"):
        result = CliRunner().invoke(cli, line)
        assert result.exit_code == 0, result.output
    modules = {"studio": studio, "pandas": pandas, "regex": regex, "Path": Path}
    return modules | {"page": page, "other_page": other_page, "shelves_page": shelves_page, "wrapper": wrapper}
