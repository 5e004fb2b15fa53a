from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import studio
from studio.crawl.limits import UNTRUSTED_PAGES
from studio.crawl.plan.planning import plan_job
from studio.model.options import RunOptions
from studio.model.ranges import count_addresses, expand
from tests.crawl.site import LINK, TITLE, rules, saved, wrapper

A, B = "http://shop.example/a", "https://shop.example/b?x=1,2"


@pytest.mark.parametrize(
    ("address", "spelt"),
    [
        ("p[9-11]", ["p9", "p10", "p11"]),
        ("p[000-100:50].html", ["p000.html", "p050.html", "p100.html"]),
        ("[0-10:5]", ["0", "5", "10"]),
        ("[3-1]", ["3", "2", "1"]),
        ("[1-2]/[09-10]", ["1/09", "1/10", "2/09", "2/10"]),
        ("?tag[]=1&a[0]=[a-z]", ["?tag[]=1&a[0]=[a-z]"]),
    ],
)
def test_ranges(address, spelt):
    assert list(expand(address)) == spelt


@given(st.lists(st.sampled_from(["[", "]", "-", ":", "0", "1", "7", "[1-3]", "[08-10:2]"]), max_size=7).map("".join))
def test_a_range_gives_as_many_different_addresses_as_it_counts(address):
    try:
        assert len(set(expand(address))) == count_addresses(address)
    except studio.StudioError as error:
        assert "step of 0" in str(error)


@pytest.mark.parametrize(
    ("sources", "options", "cause"),
    [
        ([], {}, "nothing to read"),
        (["shop.example/books"], {}, "put https:// before it"),
        (["ftp://shop.example/"], {}, "not a web address"),
        ([A + "[1-99999][1-99999]"], {}, "more start addresses than the limit"),
        ([A + f"[1-{'9' * 5000}]"], {}, "at most 18 digits"),
        ([A], {"max_pages": 0}, "max pages must be at least 1"),
        ([A], {"delay": float("nan")}, "delay must be"),
        ([A], {"unique": ("tilte",)}, "there is no 'tilte'"),
        ([A], {"download": ("title",)}, "cannot be downloaded"),
        ([A], {"bucket": "other"}, "choose from item"),
    ],
)
def test_mistakes_are_found_before_any_page_is_read(sources, options, cause):
    with pytest.raises(studio.StudioError, match=cause):
        plan_job(wrapper(), sources, options=RunOptions(**options))


def test_a_runs_options_overrule_the_wrappers():
    job = plan_job(wrapper(options={"delay": 2, "max_pages": 9}), [A], options=RunOptions(delay=0))
    assert (job.options.delay, job.options.max_pages) == (0, 9)


def test_an_untrusted_wrapper_reaches_no_file(tmp_path):
    path = saved(tmp_path, rules())
    for start in (str(path), path.as_uri()):
        for asking in (wrapper(start=[start]), wrapper(search={"url": start, "form": {}})):
            with pytest.raises(studio.StudioError, match="not a web address"):
                plan_job(asking, trusted=False)
    with pytest.raises(studio.StudioError, match="not available here"):
        plan_job(wrapper(clues=[{"css": "a", "wrapper": str(path)}]), [A], trusted=False)
    greedy = RunOptions(download=("link",), only_new=True, robots=False, timeout=9999, max_pages=10**9)
    job = plan_job(replace(wrapper(TITLE, LINK), options=greedy), [A], trusted=False, stylesheet=path)
    assert (job.options, job.downloads, job.stylesheet) == (
        RunOptions(timeout=120, max_pages=UNTRUSTED_PAGES),
        None,
        None,
    )
