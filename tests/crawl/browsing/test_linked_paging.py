from dataclasses import replace

import pytest

from studio.model import Clue, Paging, Property, Wrapper
from tests.crawl.browsing.wrappers import records, tools


@pytest.mark.parametrize(
    ("path", "way"),
    [
        ("/more", {"paging": Paging(do="more", css="#more", seconds=0.6)}),
        ("/scroll", {"paging": Paging(do="scroll", seconds=0.6)}),
        ("/next", {"next": Clue(css="#on")}),
    ],
)
def test_a_linked_list_goes_on_in_the_browser(site, pool, path, way):
    site.pages["/shelves"] = f'<p class="shelf"><a href="{path}">Tools</a></p>'
    listed = replace(tools().buckets[0], name="tools")
    link = Property(name="link", css="a", follow=(listed,), **way)
    shelf = Property(name="shelf", css="p.shelf", many=True, children=(Property(name="title", css="a"), link))
    [record] = records(Wrapper(start=(site.url + "/shelves",), browser=True, buckets=(shelf,)), pool)
    assert (record["title"], record["tools"]) == ("Tools", site.items)
