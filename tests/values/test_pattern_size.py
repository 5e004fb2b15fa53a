import pytest

from studio.errors import WrapperError
from studio.values import pattern


@pytest.mark.parametrize(
    "source",
    [
        "((a{1000}){1000}){1000}",
        "a{999999999}",
        "(?:(?:[)(]{999,}?){999}){999}",
        "(" * 30 + "a" + ")+" * 30,
        "(?x)((a{1 000}) # )\n {1 000}) {1 000}",
        "((a{1000})(?#c){1000})(?#c){1000}",
        "(?fi)[a-\uffff]{90000}",
    ],
)
def test_a_pattern_that_would_compile_to_gigabytes_is_refused(source):
    with pytest.raises(WrapperError, match="is too large"):
        pattern(source)


def test_usual_repeats_are_not_refused():
    assert pattern(r"(?:[0-9a-f]{4}-){4}(.{0,100000}){1,5000}?\{999999}").cut("00ff-" * 4 + "x{999999}") == "x"
