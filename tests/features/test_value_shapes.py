import pytest

from studio.features import ValueShape, character_pattern


@pytest.mark.parametrize(
    ("known", "same", "other"),
    [("$12.50", "$1,300", "3 kg"), ("2 rooms", "1 room", "Oak desk"), ("/p/12", "/p/7", "mailto:a@b.example")],
)
def test_a_value_of_the_same_form_is_the_more_alike(known, same, other):
    shape = ValueShape.of([known])
    assert shape.likeness(same) == 1
    assert shape.likeness(other) < 0.5


def test_character_patterns():
    assert [character_pattern(text) for text in ("$12.50", "Oak writing desk")] == ["$9.9", "Aa a"]
