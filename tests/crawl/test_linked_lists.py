import random

import pytest

import studio
from studio.errors import WrapperError
from studio.model import to_json
from tests.crawl.site import LINK, TITLE, Reply, in_turn, lines, listing, rules, saved, studio_run, wrapper

pytestmark = pytest.mark.filterwarnings("ignore::studio.api.running.RunWarning")
NOTES = {"name": "notes", "css": "ol.notes > li", "many": True, "children": [{"name": "note", "css": "span"}]}
HEADING = {"name": "heading", "css": "h1"}
TAGS = {"name": "tags", "css": "i.tag", "many": True}


def thread(notes, following=None, more=""):
    rows = "".join(f'<li><span>Note {n}</span> <a href="/note/{n}">more</a></li>' for n in notes)
    link = f'<a class="next" href="{following}">Next</a>' if following else ""
    return f'<title>Thread</title>{more}<i class="tag">a</i><i class="tag">b</i><ol class="notes">{rows}</ol>{link}'


def threads(*follow, **link):
    return TITLE, LINK | {"follow": list(follow or [NOTES]), "next": {"css": "a.next"}} | link


def notes_of(records):
    return [[int(note["note"].split()[1]) for note in record["notes"]] for record in records]


def two_threads():
    return {
        "/list": listing([1, 2]),
        "/item/1": thread([1, 2], "/item/1?page=2", "<h1>First</h1>"),
        "/item/1?page=2": thread([3, 4], "/item/1?page=3"),
        "/item/1?page=3": thread([5]),
        "/item/2": thread([], more="<h1>Second</h1>"),
    }


def test_lists_are_joined_and_other_values_come_once(serve):
    site = serve(two_threads())
    records = list(run := studio.run(wrapper(*threads(HEADING, TAGS, NOTES)), site.url + "/list"))
    assert notes_of(records) == [[1, 2, 3, 4, 5], []]
    assert [(one["heading"], one["tags"]) for one in records] == [("First", ["a", "b"]), ("Second", ["a", "b"])]
    assert run.outcome.complete


@pytest.mark.parametrize("seed", range(3))
def test_three_levels_of_any_sizes_keep_their_order(serve, seed):
    chance, pages, expected, count = random.Random(seed), {"/list": listing(range(5))}, [], 0
    for item in range(5):
        sizes, start = [chance.randint(1, 3) for _ in range(chance.randint(1, 4))], count
        for at, size in enumerate(sizes):
            following = f"/item/{item}?page={at + 1}" if at + 1 < len(sizes) else None
            pages[f"/item/{item}?page={at}" if at else f"/item/{item}"] = thread(range(count, count + size), following)
            count += size
        expected.append([f"On {n}" for n in range(start, count)])
    site = serve(pages | {f"/note/{n}": f"<h1>On {n}</h1>" for n in range(count)})
    deeper = NOTES | {"children": [LINK | {"name": "note link", "follow": [HEADING]}]}
    records = studio.run(wrapper(*threads(deeper)), site.url + "/list")
    assert [[note["heading"] for note in record["notes"]] for record in records] == expected


def test_a_site_that_answers_every_page_number_ends(serve):
    def endless(hit):
        return thread([1, 2], f"/item/1?page={int(hit.query.get('page', 1)) + 1}")

    site = serve({"/list": listing([1]), "/item/1": endless})
    assert notes_of(run := studio.run(wrapper(*threads()), site.url + "/list")) == [[1, 2]]
    assert run.outcome.complete
    assert len(site.paths) <= 4


def test_rows_whose_first_pages_agree_each_get_their_later_pages(serve):
    firsts = {f"/item/{n}": thread([0], f"/item/{n}?page=2") for n in (1, 2)}
    site = serve({"/list": listing([1, 2])} | firsts | {f"/item/{n}?page=2": thread([n]) for n in (1, 2)})
    assert notes_of(studio.run(wrapper(*threads()), site.url + "/list")) == [[0, 1], [0, 2]]


@pytest.mark.parametrize(
    ("second", "told"),
    [
        (Reply("", 404), "could not be read"),
        ("<title>News</title><h1>News</h1><p>Another kind of page", "could not be read"),
        (thread([3], "javascript:turn(3)"), "no address"),
        (thread([3], more="<p>Showing 3 to 3 of 9 results</p>"), "3 of the 9 rows"),
    ],
)
def test_a_linked_list_that_breaks_off_makes_the_run_incomplete(serve, second, told):
    site = serve(two_threads() | {"/item/1?page=2": second})
    records = list(run := studio.run(wrapper(*threads()), site.url + "/list"))
    assert notes_of(records)[0][:2] == [1, 2]
    assert not run.outcome.complete
    assert told in " ".join(reason.message for reason in run.outcome.reasons)


def test_resuming_fetches_only_the_linked_list_that_broke_off(serve, tmp_path):
    pages = two_threads()
    site = serve(pages | {"/item/1?page=2": in_turn(Reply("", 404), pages["/item/1?page=2"])})
    arguments = (saved(tmp_path, rules(*threads())), site.url + "/list")
    assert studio_run(*arguments).returncode == 1
    done = studio_run(*arguments, "--resume")
    assert (done.returncode, notes_of(lines(done.stdout))) == (0, [[1, 2, 3, 4, 5], []])
    assert site.paths.count("/list") == site.paths.count("/item/2") == 1


def test_a_limit_of_pages_holds_for_each_linked_list(serve):
    site = serve(two_threads())
    run = studio.run(wrapper(*threads()), site.url + "/list", max_pages=2)
    assert notes_of(run) == [[1, 2, 3, 4], []]
    assert run.outcome.page_limit == 2


def test_a_next_link_found_anew_never_leads_to_the_next_item(serve):
    site = serve(two_threads() | {"/item/1?page=3": thread([5], "/item/2"), "/item/2": thread([9])})
    assert notes_of(studio.run(wrapper(*threads(next={"kind": "auto"})), site.url + "/list")) == [[1, 2, 3, 4, 5], [9]]


def test_next_needs_a_link_and_the_second_format():
    assert to_json(wrapper(*threads()))["format"] == 2
    with pytest.raises(WrapperError, match="only a link"):
        wrapper(NOTES | {"next": {"css": "a"}})
