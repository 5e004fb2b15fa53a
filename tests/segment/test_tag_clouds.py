import pytest

from studio.page import Page
from studio.segment import find_lists
from tests.discover.pages import PLANTS

TOPICS = [f"topic{first}{second}" for first in "abcdefg" for second in "abcdefghij"]


@pytest.mark.parametrize(("name", "style"), [("tagcloud", ""), ("topics", "font-size: {}pt")])
def test_a_tag_cloud_is_not_taken_for_a_short_main_list(name, style):
    posts = "".join(
        f"<li><a href=/d/{at}>{plant} this year</a> <time>3 May</time>" for at, plant in enumerate(PLANTS[:4])
    )
    tags = "".join(f"<a href=/tag/{tag} style='{style.format(8 + at % 9)}'>{tag}</a> " for at, tag in enumerate(TOPICS))
    lists = find_lists(Page(f"<ul>{posts}</ul><div class={name}>{tags}</div>"))
    assert [found.count for found in lists] == [4]
