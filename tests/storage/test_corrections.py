"""A later correction respects the earlier ones of a saved wrapper, with this computer's examples or without them."""

import pytest

import studio
from studio import storage
from studio.learn import ValueLocation
from studio.learn.interactive.operations import exclude, include
from tests.storage.people import NAMES, leaks

KINDS = ["", "paid", "", "", "other"]
PAGE = studio.Page(
    "<div id=people>"
    + "".join(
        f"<div class='{'entry' if kind == 'other' else 'card'} {kind}'><h3>{name}</h3><p>Member</p></div>"
        for name, kind in zip(NAMES, KINDS, strict=True)
    )
    + "</div>"
)


def corrected(how, wrapper, css):
    return how(wrapper, (wrapper.buckets[0].name,), PAGE, ValueLocation(PAGE.document.select_one(css))).wrapper


@pytest.mark.parametrize("computer", ["own", "other"])
def test_a_rejected_record_stays_out_when_another_is_included(computer, tmp_path, move_to_another_computer):
    path = tmp_path / "w.json"
    wrapper = corrected(exclude, studio.click(PAGE, "h3", "name"), ".paid h3")
    storage.save(corrected(exclude, corrected(include, wrapper, ".other h3"), ".other h3"), path)
    assert leaks(path.read_text()) == []
    if computer == "other":
        move_to_another_computer()
    wrapper = studio.Wrapper.of(corrected(include, storage.read(path), ".other h3"))
    assert [record["name"] for record in wrapper.extract(PAGE).records] == [NAMES[0], *NAMES[2:]]
    assert len(wrapper.buckets[0].memory.excluded) == 1
