import subprocess
import sys

import studio
from tests.crawl.site import PRICE, TITLE, lines, listing, rules, saved


def changes(*arguments):
    command = [sys.executable, "-m", "studio", "changes", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True)


def test_changes_between_any_two_runs_ignore_dates_read_from_ages(serve, tmp_path):
    site = serve()
    posted = {"name": "posted", "css": "i", "type": "date"}
    wrapper = saved(tmp_path, rules(TITLE, PRICE, posted, start=[site.url + "/"]))
    news = []
    for numbers, age in [([1, 2], "2 minutes"), ([3, 1, 2], "an hour"), ([3, 2], "5 hours")]:
        site.pages["/"] = listing(numbers).replace("</li>", f"<i>{age} ago</i></li>")
        news.append(len(list(studio.run(wrapper, only_new=True))))
    assert news == [2, 1, 0]
    done = changes(wrapper, "--from", 1, "--save-identity")
    found = [(line["change"], line["record"]["title"]) for line in lines(done.stdout)]
    assert found == [("added", "Item 3"), ("removed", "Item 1")]
    assert studio.load(wrapper).options.identity == ("title",)
    assert len(changes(wrapper, "--list").stdout.splitlines()) == 3
    changes(wrapper, "--clear")
    assert studio.versions(wrapper) == []


def test_a_damaged_history_does_not_fail_the_run(serve, tmp_path, studio_home, recwarn):
    (studio_home / "datasets.sqlite").write_text("not a database" * 20)
    run = studio.run(saved(tmp_path, rules(start=[serve({"/": listing([1])}).url + "/"])))
    assert (len(list(run)), run.outcome.complete) == (1, True)
    assert any("not in the history" in str(warning.message) for warning in recwarn)
