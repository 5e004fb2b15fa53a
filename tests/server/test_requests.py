"""A wrapper with a request, on local processes and on a cluster's workers alike."""

from dataclasses import replace

from studio.repository.client import Client
from studio.scripted import choose_route
from tests.scripted.shop import lamps, on_screen, records
from tests.scripted.test_routing import TOKEN, guarded


def test_a_deployed_request_runs_with_its_owners_secret(either, serve, name, monkeypatch):
    monkeypatch.setattr("studio.fetch.secrets._into_keyring", lambda *_: False)
    shape, rows, api = guarded("x-api-key", [TOKEN]), lamps(), either.api("ann")
    site = shape.site(serve, rows)
    wrapper = choose_route(on_screen(site), shape.recording(site, rows)).kept()
    wrapper_id = Client(either.url, api.token).deploy(replace(wrapper, name=name))["id"]
    assert api.records(api.ended(api.start(wrapper_id))["id"]) == records(site, rows)
    assert api.call("GET", f"/wrappers/{wrapper_id}/query")["records"] == records(site, rows)
