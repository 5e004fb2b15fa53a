import studio
from tests.crawl.site import Site, wrapper
from tests.crawl.test_linked_lists import HEADING, NOTES, TAGS, notes_of, thread, threads, two_threads
from tests.exchange.test_code import loaded


def test_the_script_reads_linked_lists_as_a_run_does():
    circling = {"/item/1?page=3": thread([5], "/item/1?page=4"), "/item/1?page=4": thread([5], "/item/1?page=5")}
    made = wrapper(*threads(HEADING, TAGS, NOTES, next={"kind": "auto"}))
    script, omitted = loaded(made)
    with Site(two_threads() | circling) as site:
        records = list(script.Scraper(script.Site(script.site_rules())).records([site.url + "/list"]))
        assert (records, omitted) == (list(studio.run(made, site.url + "/list")), [])
    assert notes_of(records) == [[1, 2, 3, 4, 5], []]
