"""Fetching pages over HTTP or in a browser. Other rooms use only these names, which load on first use."""

from typing import TYPE_CHECKING

from studio.lazy import lazy_names

if TYPE_CHECKING:
    from studio.fetch.access import NO_ACCESS, Access
    from studio.fetch.addresses import ANYWHERE, AddressPolicy, is_loopback, split_address
    from studio.fetch.browser.data_requests import DataRequest
    from studio.fetch.browser.finding import ADVICE, can_sandbox, installed_browser
    from studio.fetch.browser.pool import BrowserPool
    from studio.fetch.browser.pool_tab import PoolTab
    from studio.fetch.browser.session import Session
    from studio.fetch.browser.snapshot import STAMP, assemble
    from studio.fetch.browser.tab import Tab, View
    from studio.fetch.cookies import cookies_for, keep_cookies, new_jar, pack
    from studio.fetch.errors import FetchError, PrivateAddressError, status_error
    from studio.fetch.http import HttpFetcher
    from studio.fetch.limits import DOWNLOAD_BYTES, DOWNLOAD_SECONDS, TIMEOUT_SECONDS, VIEWPORT_WIDTH
    from studio.fetch.pages import fetch_page
    from studio.fetch.request import Fetcher, Request, Snapshot
    from studio.fetch.response_cache import ResponseCache
    from studio.fetch.robots import check_robots
    from studio.fetch.secrets import (
        EnvironmentSecrets,
        GivenSecrets,
        LocalSecrets,
        Secrets,
        check_secrets,
        filled_with_secrets,
        secret_names,
        variable_of,
        without_secrets,
    )
    from studio.fetch.sign_ins import forget_sign_in, keep_sign_in, read_sign_in
    from studio.fetch.sources import front_of, is_sitemap, is_web, local_path, pairs_of, without_login
    from studio.fetch.transport.compression import decompressed
    from studio.fetch.transport.proxies import ProxyRules, exempt_from_proxies
else:
    __getattr__ = lazy_names(__name__)

__all__ = [
    "ADVICE",
    "ANYWHERE",
    "DOWNLOAD_BYTES",
    "DOWNLOAD_SECONDS",
    "NO_ACCESS",
    "STAMP",
    "TIMEOUT_SECONDS",
    "VIEWPORT_WIDTH",
    "Access",
    "AddressPolicy",
    "BrowserPool",
    "DataRequest",
    "EnvironmentSecrets",
    "FetchError",
    "Fetcher",
    "GivenSecrets",
    "HttpFetcher",
    "LocalSecrets",
    "PoolTab",
    "PrivateAddressError",
    "ProxyRules",
    "Request",
    "ResponseCache",
    "Secrets",
    "Session",
    "Snapshot",
    "Tab",
    "View",
    "assemble",
    "can_sandbox",
    "check_robots",
    "check_secrets",
    "cookies_for",
    "decompressed",
    "exempt_from_proxies",
    "fetch_page",
    "filled_with_secrets",
    "forget_sign_in",
    "front_of",
    "installed_browser",
    "is_loopback",
    "is_sitemap",
    "is_web",
    "keep_cookies",
    "keep_sign_in",
    "local_path",
    "new_jar",
    "pack",
    "pairs_of",
    "read_sign_in",
    "secret_names",
    "split_address",
    "status_error",
    "variable_of",
    "without_login",
    "without_secrets",
]
