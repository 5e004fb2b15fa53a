import pytest

from studio.verify.store import Store


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "history.sqlite")
