"""Each of these holds on SQLite and on PostgreSQL."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select, text

from studio import model
from studio.crawl import RunOutcome
from studio.errors import StudioError
from studio.repository import limits
from studio.repository.errors import Conflict, NotFound, NotSignedIn, TooMany
from studio.repository.repository import Repository
from studio.repository.runs import Ask
from studio.repository.tables import Row
from tests.server.site import items

PASSWORD = "a long enough password"


def wrapper(start="https://shop.example/", **more):
    return model.from_json(items(start, **more))


def everything_stored(repository):
    with repository.database.begin() as session:
        return str([session.execute(select(table)).all() for table in Row.metadata.tables.values()])


def test_the_migrations_give_the_schema_and_refuse_a_newer_one(repository, ann):
    repository.database.migrate()
    assert repository.accounts.named("ann")
    with repository.database.engine.begin() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Row.metadata) == []
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StudioError, match="newer"):
        repository.database.migrate()


def test_accounts_and_tokens(repository, ann):
    accounts, tokens = repository.accounts, repository.tokens
    admin, token = accounts.create("admin", PASSWORD, admin=True), tokens.issue(ann, "nul \0 and half \ud800")
    assert accounts.sign_in(" Ann", PASSWORD, "here").id == tokens.user_of_token(token).id == ann.id
    assert PASSWORD not in everything_stored(repository) and token not in everything_stored(repository)
    for name, password, cause in (("ANN", PASSWORD, "taken"), ("cy", "short", "10 to"), ("a/b", PASSWORD, "letters")):
        with pytest.raises(StudioError, match=cause):
            accounts.create(name, password)
    with pytest.raises(Conflict, match="one active administrator"):
        accounts.change(admin.id, admin=False, active=True)
    accounts.change(ann.id, admin=False, active=False)
    assert tokens.user_of_token(token) is None
    with pytest.raises(NotSignedIn):
        accounts.sign_in("ann", PASSWORD, "here")
    accounts.change(ann.id, admin=False, active=True)
    accounts.set_password(ann.id, "another long password")
    assert tokens.user_of_token(token) is None


def test_guessing_locks_out_the_guesser_for_a_while(repository, ann, monkeypatch):
    for _ in range(limits.FAILURES_BY_NAME_AND_ADDRESS):
        with pytest.raises(NotSignedIn):
            repository.accounts.sign_in("ann", "a guess", "there")
    with pytest.raises(TooMany):
        repository.accounts.sign_in("ann", PASSWORD, "there")
    assert repository.accounts.sign_in("ann", PASSWORD, "here")
    monkeypatch.setattr(limits, "THROTTLE_SECONDS", 0)
    assert repository.accounts.sign_in("ann", PASSWORD, "there")


def test_versions_only_ever_grow(repository, ann, bob):
    wrappers, first, second = repository.wrappers, wrapper(), wrapper("https://other.example/")
    entry = wrappers.register(ann, first)
    assert (entry.version, entry.shared, wrappers.register(ann, first).version) == (1, False, 1)
    assert wrappers.register(ann, second, "Moved").sites == ["other.example"]
    assert wrappers.roll_back(ann, entry.id, 1).version == 3
    assert [repository.versions.wrapper(entry.id, number) for number in (1, 2, 3)] == [first, second, first]
    assert wrappers.register(bob, first).id != entry.id
    wrappers.delete(bob, gone := wrappers.search(bob)[0].id)
    assert wrappers.register(bob, first).id > gone


def test_versions_that_arrive_together_are_each_kept_or_refused(repository, ann):
    entry, kept = repository.wrappers.register(ann, wrapper()), {}

    def revise(number):
        with suppress(Conflict):
            new = wrapper(f"https://shop.example/{number}")
            kept[new] = repository.wrappers.revise(ann, entry.id, new).version

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(revise, range(12)))
    assert sorted(kept.values()) == list(range(2, len(kept) + 2))
    assert all(repository.versions.wrapper(entry.id, number) == new for new, number in kept.items())


def test_search_by_name_site_and_property(repository, ann):
    repository.wrappers.register(ann, wrapper("https://shop.example/", name="Bücher 100%"))
    repository.wrappers.register(ann, wrapper("https://news.example/", name="shop news"))

    def found(*words, **fields):
        return sorted(entry.name for entry in repository.wrappers.search(ann, *words, **fields))

    assert found("shop") == found(prop="TITLE") == ["Bücher 100%", "shop news"]
    assert found("BÜCHER title") == found(site="shop") == found("%") == ["Bücher 100%"]
    assert (found(name="shop"), found(prop="shop")) == (["shop news"], [])


def test_a_secret_is_encrypted_and_not_handed_to_a_version_that_its_user_never_saw(repository, url, ann, bob):
    entry = repository.wrappers.change(ann, repository.wrappers.register(ann, wrapper()).id, shared=True)
    for user in (ann, bob):
        repository.secrets.put(user.id, entry.id, "pin", f"the pin of {user.name}")
    assert repository.secrets.values(bob.id, entry.id) == {"pin": "the pin of bob"}
    assert "the pin" not in everything_stored(repository)
    repository.wrappers.revise(ann, entry.id, wrapper("https://other.example/"))
    assert [repository.secrets.names(user.id, entry.id) for user in (ann, bob)] == [{"pin"}, set()]
    other = Repository(url, "another key")
    with pytest.raises(StudioError, match="STUDIO_KEY"):
        other.secrets.values(ann.id, entry.id)
    other.database.close()


def test_a_schedule_survives_a_restart_and_fires_once(repository, url, ann):
    entry = repository.wrappers.register(ann, wrapper())
    due = repository.schedules.create(ann, entry.id, "*/5 * * * *", "UTC", Ask({"q": "salt"})).due
    servers, much_later = [Repository(url, "key") for _ in range(4)], due + 86400
    assert servers[0].schedules.fire(due - 1) == []
    with ThreadPoolExecutor(4) as threads:
        assert sorted(map(len, threads.map(lambda one: one.schedules.fire(much_later), servers))) == [0, 0, 0, 1]
    [run] = repository.runs.of(ann)
    assert (run.keywords, repository.schedules.of(ann)[0].due) == ({"q": "salt"}, much_later + 300)
    assert repository.schedules.fire(much_later + 300) == [], "the last run is still waiting"
    repository.runs.cancel(ann, run.id)
    assert len(repository.schedules.fire(much_later + 600)) == 1
    for one in servers:
        one.database.close()


def test_a_paused_or_unshared_schedule_does_not_fire(repository, ann, bob):
    entry = repository.wrappers.change(ann, repository.wrappers.register(ann, wrapper()).id, shared=True)
    own, _ = (repository.schedules.create(user, entry.id, "@hourly", "UTC", Ask()) for user in (ann, bob))
    repository.schedules.change(ann, own.id, paused=True)
    repository.wrappers.change(ann, entry.id, shared=False, confirmed=True)
    assert repository.schedules.fire(time.time() + 7200) == []


def test_only_the_latest_claim_writes_a_run(repository, ann):
    claims, entry = repository.claims, repository.wrappers.register(ann, wrapper())
    run, records = repository.runs.create(ann, entry, Ask(), "api"), [{"n": n, "text": "\0"} for n in range(2500)]
    first = claims.take(browser=False)
    assert claims.take(browser=False) is None
    assert claims.write(first, records[:10], claimed_until=0)
    second = claims.take(browser=False)
    assert not claims.write(first, records[:1], 10) and claims.write(second, records[10:], 10)
    assert list(repository.runs.records(run.id)) == records
    assert list(repository.runs.records(run.id, 999, 2001)) == records[999:2001]
    claims.finish(second, None, RunOutcome(), 0, "")
    repository.runs.purge(keep_days=0)
    with pytest.raises(NotFound):
        repository.runs.get(ann, run.id)
    assert not list(repository.runs.records(run.id))


def test_one_user_cannot_fill_the_queue(repository, ann, bob):
    entry = repository.wrappers.change(ann, repository.wrappers.register(ann, wrapper()).id, shared=True)
    with pytest.raises(TooMany):
        for _ in range(limits.OPEN_RUNS + 1):
            repository.runs.create(ann, entry, Ask(), "api")
    late = repository.runs.create(bob, entry, Ask(), "api")
    assert [repository.claims.take(browser=False).run_id for _ in range(2)][1] == late.id


def test_a_repair_is_outdated_by_a_new_version_or_a_healthy_run(repository, ann):
    entry = repository.wrappers.register(ann, wrapper())
    for outdate in (
        lambda: repository.wrappers.set_health(entry.id, 1, "healthy"),
        lambda: repository.wrappers.revise(ann, entry.id, wrapper("https://edited.example/")),
    ):
        repository.repairs.propose(entry.id, 1, "", wrapper("https://repaired.example/"), [])
        outdate()
        with pytest.raises(Conflict, match="outdated"):
            repository.repairs.accept(ann, repository.repairs.of(ann)[0].id)
