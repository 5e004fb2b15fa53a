import keyring
import pytest
from keyring.backends import fail


@pytest.fixture(autouse=True)
def no_keyring(monkeypatch):
    """No test touches the user's keyring, in this process or in one that it starts."""
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    monkeypatch.setattr(keyring.core, "_keyring_backend", fail.Keyring())


@pytest.fixture
def move_to_another_computer(monkeypatch, tmp_path_factory):
    return lambda: monkeypatch.setenv("STUDIO_HOME", str(tmp_path_factory.mktemp("other")))
