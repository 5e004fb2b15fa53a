from importlib import import_module
from pathlib import Path

import pytest

import studio

ROOMS = sorted(path.parent.name for path in Path(studio.__file__).parent.glob("*/__init__.py"))


@pytest.mark.parametrize("room", ROOMS)
def test_every_name_that_a_room_offers_can_be_imported(room):
    package = import_module(f"studio.{room}")
    assert [name for name in getattr(package, "__all__", ()) if not hasattr(package, name)] == []
