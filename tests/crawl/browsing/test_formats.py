from dataclasses import replace

from studio.model.sequence import Paging
from tests.crawl.browsing.wrappers import records, tools

PAGE = """<!doctype html><h1>Tools</h1><ul id=list><li class=item><h3>Saw</h3><p class=price>1.499</p></li></ul>
<button onclick="list.innerHTML += '<li class=item><h3>Awl</h3><p class=price>9,50</p>'; this.remove()">More</button>"""


def test_a_later_batch_shows_the_separator_of_the_first(serve, pool):
    wrapper = tools(serve({"/": PAGE}).url, paging=Paging(do="more", css="button"))
    name, price = wrapper.buckets[0].children
    bucket = replace(wrapper.buckets[0], children=(name, replace(price, type="number")))
    assert [record["price"] for record in records(replace(wrapper, buckets=(bucket,)), pool)] == [1499, 9.5]
