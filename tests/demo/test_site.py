import pytest
import requests

from studio.demo.site import SampleSite
from studio.page import Page


@pytest.fixture
def site():
    with SampleSite() as site:
        yield site


def tree(url, client=requests):
    return Page(client.get(url).content).document


def test_five_pages_hold_sixty_books_and_the_last_has_no_next_link(site):
    pages = [tree(f"{site.url}books?page={number}") for number in range(1, 6)]
    assert len({link.attr("href") for page in pages for link in page.select("li.book a")}) == 60
    assert [bool(page.select("a.next")) for page in pages] == [True] * 4 + [False]


def test_a_search_gives_a_list_a_book_or_nothing_and_echoes_only_text(site):
    assert len(tree(f"{site.url}search?q=salt").select("li.book")) == 3
    assert tree(f"{site.url}search?q=lichen").select_one("h1").text == "Notes on Lichen"
    nothing = tree(f'{site.url}search?q="><b>x')
    assert nothing.select(".no-results") and not nothing.select("b")


def test_members_must_sign_in(site):
    with requests.Session() as client:
        assert tree(f"{site.url}members/offers", client).select("form.login")
        client.post(f"{site.url}login", {"user": "reader", "password": "reader"})
        assert len(tree(f"{site.url}members/offers?page=2", client).select("li.book")) == 12


def test_the_redesign_keeps_the_books(site):
    before = [title.text for title in tree(f"{site.url}books").select(".title")]
    site.redesigned = True
    after = tree(f"{site.url}books")
    assert not after.select(".title") and [name.text for name in after.select(".name")] == before


@pytest.mark.parametrize("path", ["", "shelves", "stock", "catalogue.txt", "sitemap.xml", "cover/3.svg", "style.css"])
def test_every_page_is_served(site, path):
    assert requests.get(site.url + path).status_code == 200
