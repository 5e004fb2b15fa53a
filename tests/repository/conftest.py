import pytest
from argon2 import PasswordHasher, profiles

from studio.repository.repository import Repository


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'server.sqlite'}"
    return request.getfixturevalue("postgres_server").new_database()


@pytest.fixture
def repository(url, monkeypatch):
    monkeypatch.setattr("studio.repository.accounts.HASHER", PasswordHasher.from_parameters(profiles.CHEAPEST))
    made = Repository(url, "key")
    made.database.migrate()
    yield made
    made.database.close()


@pytest.fixture
def ann(repository):
    return repository.accounts.create("ann", "a long enough password")


@pytest.fixture
def bob(repository):
    return repository.accounts.create("bob", "a long enough password")
