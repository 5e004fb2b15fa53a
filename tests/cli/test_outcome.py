import pytest
from click.testing import CliRunner

import studio
from studio.api.running import RunWarning
from studio.cli.entry import studio as commands
from tests.crawl.outcome.lists import pages
from tests.crawl.site import lines, rules, saved, studio_run, wrapper


@pytest.mark.parametrize("making", [["discover"], ["learn", "-v", "title=Item 1", "-v", "title=Item 2"]])
def test_a_saved_wrapper_reads_every_page(serve, tmp_path, making):
    site, file = serve(pages(heading="50 results")), str(tmp_path / "shop.wrapper.json")
    assert CliRunner().invoke(commands, [*making, site.url + "/list/1", "-o", file]).exit_code == 0
    done = studio_run(file)
    assert (done.returncode, len(lines(done.stdout))) == (0, 50)
    assert "50 of 50 rows." in done.stderr


def test_an_incomplete_run_says_what_is_missing_even_when_quiet(serve, tmp_path):
    file = saved(tmp_path, rules(start=[serve(pages(2, heading="237 results")).url + "/list/1"]))
    done = studio_run(file, "-q")
    assert (done.returncode, len(lines(done.stdout))) == (1, 20)
    assert "20 of the 237 rows" in done.stderr and '"accept_first": 20' in done.stderr
    assert studio_run(file, "--accept-first", 20).returncode == 0


def test_python_warns_of_every_incomplete_run(serve, recwarn):
    site = serve(pages(2, heading="237 results"))
    for _ in range(2):
        list(studio.run(wrapper(), site.url + "/list/1"))
    assert ["237" in str(one.message) for one in recwarn if one.category is RunWarning] == [True, True]
