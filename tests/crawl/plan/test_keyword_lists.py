"""No line of a list of keywords is dropped, cut or merged without being named."""

import pytest

from studio import StudioError
from studio.crawl.plan.inputs import read_keywords
from studio.model import Wrapper
from studio.model.search import Search

SEARCH = Wrapper(search=Search(url="https://shop.example/s?q={words}"))


def searches(tmp_path, text, note=None):
    (tmp_path / "words.csv").write_bytes(text.encode())
    return [row["words"] for row in read_keywords(tmp_path / "words.csv", SEARCH, note)]


def test_quotes_and_separators_inside_a_keyword_stay(tmp_path):
    text = 'words,note\n"Paris, France" ,"two\nlines"\n12" pizza\n"""sea salt"" recipes"\n#tag\n'
    assert searches(tmp_path, text) == ["Paris, France", '12" pizza', '"sea salt" recipes', "#tag"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('words\nsea\n"Dune\nsalt\npepper\n', "line 3: a quote is not closed"),
        ('words\nsea\n"Dune\nsalt"\npepper\n', "line 3: a quote joins this line and the next"),
        ('words\n"sea salt" recipes\n', "line 2: a quote is not closed"),
        ("words\nsea\nParis, France\n", "line 3: has more cells"),
    ],
)
def test_a_line_that_would_be_merged_or_cut_is_refused(tmp_path, text, cause):
    with pytest.raises(StudioError, match=cause):
        searches(tmp_path, text)


def test_each_line_that_gives_no_search_is_noted(tmp_path):
    notes = []
    text = "My list\nwords,note\nsea,a\n,later\n\nsea,b\nwords,note\nsalt\n"
    assert searches(tmp_path, text, notes.append) == ["sea", "salt"]
    assert sorted(note.split(", line ")[1][0] for note in notes) == ["1", "4", "6", "7"]
