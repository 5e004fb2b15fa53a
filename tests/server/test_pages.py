"""The pages, without a browser."""

import json
import re
import zipfile
from io import BytesIO

import pytest

from tests.server.running import PASSWORD
from tests.server.site import items


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8-sig", "\r\n"), ("utf-16", "\n")])
def test_a_file_as_windows_saves_it_is_the_same_version(server, name, encoding, line_end):
    wrapper = items("https://shop.example/bücher", name=name)
    api, pages = server.api("ann"), server.pages("ann")
    home = f"/wrappers/{api.deploy(wrapper)}"
    content = json.dumps(wrapper, indent=1, ensure_ascii=False).replace("\n", line_end).encode(encoding)
    assert pages.submit("/wrappers", files={"file": ("w.json", content)}).headers["location"] == home
    assert api.call("POST", "/wrappers", content=content)["version"] == 1


def test_a_diff_and_a_roll_back(server, name):
    api, pages = server.api("ann"), server.pages("ann")
    home = f"/wrappers/{api.deploy(items('https://shop.example/1', name=name))}"
    api.deploy(items("https://shop.example/2", name=name))
    changed = re.findall(r'class="(added|removed)">.*?example/(\d)', pages.get(f"{home}/versions/2/diff").text)
    assert changed == [("removed", "1"), ("added", "2")]
    pages.submit(f"{home}/versions/1/rollback")
    assert api.get(f"{home}/diff", params={"old": 1, "new": 3}).text == ""


def test_a_mistake_is_shown_with_the_form_as_it_was_typed(server, name):
    home = f"/wrappers/{server.api('ann').deploy(items('https://shop.example/', name=name))}"
    for path, fields, cause in (
        ("/schedules", {"cron": "every day"}, "is not a cron expression"),
        ("/runs", {"where": "colour = red"}, "choose from title, number"),
        ("/search", {"from.number": "ten"}, "is a number"),
        ("/health/rules", {"keep_days": "soon"}, "whole number"),
    ):
        response = server.pages("ann").submit(home + path, fields)
        assert response.status_code == 422 and cause in response.text
        assert all(f'value="{value}"' in response.text for value in fields.values())


def test_a_wrapper_without_a_start_asks_for_addresses(server, site, name):
    api, pages = server.api("ann"), server.pages("ann")
    search = f"/wrappers/{api.deploy(items(name=name))}/search"
    assert 'name="urls"' in pages.get(search).text
    results = pages.submit(search, {"urls": f"{site.url}/item/[1-3]", "from.number": "3"}).headers["location"]
    run_id = api.ended(int(re.search(r"search/(\d+)", results)[1]))["id"]
    assert re.findall(r"Item \w+", pages.get(results).text) == ["Item 3a", "Item 3b"]
    workbook = zipfile.ZipFile(BytesIO(pages.get(f"/runs/{run_id}/download?format=xlsx").content))
    assert any(b"Item 1a" in workbook.read(part) for part in workbook.namelist())


def test_a_token_from_the_account_page_lasts_until_the_password_changes(server, name):
    pages = server.pages(name)
    token = re.search(r'id="token">(.*?)<', pages.submit("/account/tokens", follow_redirects=True).text)[1]
    bearer = {"Authorization": f"Bearer {token}"}
    assert pages.get("/api/me", headers=bearer).json()["name"] == name and token not in pages.get("/account").text
    pages.submit("/account/password", {"old": PASSWORD, "password": "another long password"})
    assert (pages.get("/api/me", headers=bearer).status_code, pages.get("/account").status_code) == (401, 200)
