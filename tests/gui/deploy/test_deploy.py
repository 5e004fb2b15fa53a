"""Deploying from the real window to a real server, and opening from it."""

import pytest

from studio import model
from studio.repository.client import Client
from tests.server.running import PASSWORD, running
from tests.server.site import books


@pytest.fixture
def server(tmp_path):
    with running(tmp_path, work=False) as started:
        started.user("ann")
        yield started


def sign_in(driver, server, password, button):
    for field, text in {"Server": server.url, "User name": "ann", "Password": password}.items():
        driver.type(text, into=field)
    driver.press(button)


def test_what_was_clicked_is_deployed_with_its_memory(driver, shop, server):
    driver.trigger("Deploy to server…")
    assert "nothing to deploy" in driver.banners()[-1]
    driver.load(f"{shop.url}books")
    driver.studio.browser.set_picking(True)
    driver.click("h3.title")
    driver.trigger("Deploy to server…")
    driver.type("my books", into="Wrapper's name")
    sign_in(driver, server, "not the password", "Deploy")
    assert "password is wrong" in driver.top.fault.text()
    sign_in(driver, server, PASSWORD, "Deploy")
    assert any("Deployed “my books” as version 1" in banner for banner in driver.banners())
    client = Client.remembered()
    deployed = client.pull(client.find("my books"))
    assert (deployed.start, driver.wrapper.name) == ((f"{shop.url}books",), "my books")
    assert deployed.buckets[0].children[0].memory.traits

    driver.click(".price")
    driver.trigger("Deploy to server…")
    assert driver.top.signed_in
    driver.press("Deploy")
    assert client.find("my books")["version"] == 2


def test_a_wrapper_is_found_and_opened_after_the_token_has_ended(driver, shop, server):
    for name in ("first", "second"):
        server.api("ann").deploy(books(shop, name))
    Client(server.url, "a revoked token").remember()
    driver.trigger("Open from server…")
    assert "Sign in again" in driver.top.fault.text()
    sign_in(driver, server, PASSWORD, "Sign in")
    assert driver.top.entries.topLevelItemCount() == 2
    driver.type("first", into="Find")
    driver.press("Open")
    assert driver.wrapper == model.from_json(books(shop, "first"))
    assert len(driver.wait(driver.records)) == 12
