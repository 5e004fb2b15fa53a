import pytest

from studio.notices import NoticeSettings, tell_of_site_change
from studio.verify import Store
from tests.notices.receivers import mail_server, webhook
from tests.verify.shop import CARD, books, page_of, record_run

BROKEN = page_of(books(2), CARD.replace('class="price"', ""))


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path / "history.sqlite")
    record_run(store, page_of(books(1)))
    return store


def tell(store, page, **settings):
    return tell_of_site_change(store, "books", record_run(store, page), NoticeSettings(**settings).channels)


def test_each_change_is_posted_once(store):
    with webhook() as hook:
        pages = [BROKEN, BROKEN, page_of(books(3)), BROKEN]
        assert [len(tell(store, page, webhook=hook.address)) for page in pages] == [1, 0, 0, 1]
    posts = [(post["wrapper"], post["state"], post["scores"]["fill"]) for post in hook.received]
    assert posts == [("books", "changed", 0)] * 2


def test_a_failed_post_is_tried_again_and_its_address_is_not_shown(store):
    with webhook() as hook:
        hook.status = 500
        [failed] = tell(store, BROKEN, webhook=hook.address)
        assert "500" in failed.fault and "s3cret" not in f"{failed} {failed!r}"
        hook.status = 204
        assert [one.fault for one in tell(store, BROKEN, webhook=hook.address)] == [""]


def test_a_refused_recipient_does_not_make_the_others_hear_twice(store, monkeypatch, tmp_path):
    with mail_server(monkeypatch, tmp_path) as received:
        told = [len(tell(store, BROKEN, email=("bo@example.com", "nobody@example.com"))) for _ in range(2)]
    [(_, message)] = received
    assert told == [1, 0] and "'price' is filled in 0%" in message.get_content()
