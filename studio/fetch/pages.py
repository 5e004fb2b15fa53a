"""One page from an address or a file, for the commands that need no run."""

import os
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from studio.errors import PageError
from studio.fetch.addresses import ANYWHERE, AddressPolicy
from studio.fetch.errors import FetchError
from studio.fetch.request import Request
from studio.fetch.secrets import LocalSecrets, check_secrets
from studio.fetch.sources import local_path, without_login
from studio.files import PathLike
from studio.model import redacted
from studio.page import Page

if TYPE_CHECKING:
    from http.cookiejar import Cookie


def fetch_page(source: PathLike, policy: AddressPolicy = ANYWHERE, cookies: Iterable["Cookie"] = ()) -> Page:
    """Return the page at an address or in a file. Under a policy of public addresses only, no file is read."""
    address = os.fspath(source)
    if not policy.public_only and (path := local_path(address)) is not None:
        return Page.from_file(Path(path))
    from studio.fetch.access import Access
    from studio.fetch.http import HttpFetcher

    check_secrets([address], LocalSecrets())
    try:
        access = Access(jar=tuple(cookies)).with_logins([address])
        with closing(HttpFetcher(access)) as http:
            return http.get(Request(address, policy=policy)).page
    except FetchError as error:
        raise PageError(redacted(f"{without_login(address)}: {error}")) from None
