import json

import pytest
from click.testing import CliRunner

from studio import storage
from studio.cli.entry import studio
from tests.verify.shop import CARD, WRAPPER, books, html_of


def call(*arguments, **more):
    return CliRunner().invoke(studio, list(map(str, arguments)), catch_exceptions=False, **more)


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    storage.save(WRAPPER, "books.json")
    (tmp_path / "good.html").write_text(html_of(books(1)))
    (tmp_path / "new.html").write_text(html_of(books(2), CARD.replace('"price"', '"cost"')))
    return tmp_path


def test_the_exit_status_follows_the_verdict(files):
    assert call("check", "books.json").exit_code == 3
    assert call("run", "books.json", "good.html").exit_code == 0
    assert call("check", "books.json").exit_code == 0
    changed = call("check", "books.json", "new.html")
    assert changed.exit_code == 1
    assert "'price' is filled in 0% of records" in changed.output
    assert call("check").exit_code == 1
    assert call("check", "books.json", "--accept").exit_code == 0


def test_a_run_warns_of_a_change(files):
    assert "has changed" not in call("run", "books.json", "good.html").stderr
    assert "has changed" in call("run", "books.json", "new.html").stderr


def test_the_history_can_be_seen_and_cleared(files):
    call("check", "books.json", "good.html")
    assert "12 records  recognised 100" in call("check", "--history").output
    assert json.loads(call("check", "books.json", "--records").output)["records"] == books(1)
    assert "deleted: 1" in call("check", "--clear").output
    assert "Stored runs: 0" in call("check", "--history").output


def test_settings_are_kept_and_a_webhooks_secret_is_not_shown(files):
    call("check", "--configure", "webhook=https://hooks.example/s3cret", "--configure", "Keep-Days=5")
    shown = call("check", "books.json", "--settings").output
    assert "keep_days=5" in shown and "hooks.example" in shown and "s3cret" not in shown


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--configure", "rules"], "NAME=VALUE"),
        (["--configure", "rules=fill > 3"], "no condition"),
        (["--run"], "name the wrapper"),
        (["books.json", "--run"], "nothing to read"),
        (["books.json", "--accept"], "no records"),
        (["gone.json"], "cannot be read"),
    ],
)
def test_a_wrong_call_is_explained(files, arguments, cause):
    result = call("check", *arguments)
    assert (result.exit_code, cause in result.stderr) == (2, True)
