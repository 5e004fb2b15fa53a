import json
import sys

import pytest

from studio.exchange.export import export
from studio.scripted import choose_route
from tests.exchange.bookshop import output_of
from tests.scripted.shop import GRAPHQL, SHAPES, lamps, on_screen, records
from tests.scripted.test_routing import TOKEN, guarded


def learnt(serve, shape):
    site = shape.site(serve, rows := lamps())
    return choose_route(on_screen(site), shape.recording(site, rows)).wrapper, records(site, rows)


@pytest.mark.parametrize(
    "shape",
    [GRAPHQL, SHAPES["fragments that name the next"], guarded("x-csrf", [TOKEN], "<meta name=csrf content=TOKEN>")],
    ids=["GraphQL", "fragments", "token"],
)
def test_a_script_replays_the_request(serve, tmp_path, shape):
    wrapper, expected = learnt(serve, shape)
    (path,), omitted = export(wrapper, tmp_path, "script")
    assert (list(map(json.loads, output_of(sys.executable, path).splitlines())), omitted) == (expected, [])


def test_a_spider_replays_the_request(serve, tmp_path):
    wrapper, expected = learnt(serve, GRAPHQL)
    (path,), omitted = export(wrapper, tmp_path, "scrapy")
    output_of(sys.executable, "-m", "scrapy", "runspider", path, "-O", tmp_path / "out.json")
    assert (json.loads((tmp_path / "out.json").read_text()), omitted) == (expected, [])


def test_rule_files_name_the_request_as_left_out(serve, tmp_path):
    assert [one.name for one in export(learnt(serve, GRAPHQL)[0], tmp_path).omitted] == ["request"]
