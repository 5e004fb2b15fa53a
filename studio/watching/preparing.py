"""Checks a watch's settings, so that a mistake shows when it is made and not at night."""

import re
import time
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qs, unquote

from studio.crawl import Job, database_address, open_wrapper, plan_job
from studio.errors import StudioError
from studio.fetch import LocalSecrets
from studio.files import check_regular_file, spare_inputs
from studio.model import SECRET_PLACE, RunOptions, host_of, unique_name
from studio.output import file_of, format_of
from studio.scheduling import next_time
from studio.watching.watch import Watch

_LOGIN = re.compile(r"[\w+]+://(?P<user>[^:/]*):(?P<password>.+)@(?P<server>[^/?]*)")


def prepared(watch: Watch) -> Watch:
    """Return the watch as it can be stored, due at once. A database's password is moved to this computer's secrets."""
    now = time.time()
    next_time(watch.cron, watch.zone, now)
    job_of(watch)
    return replace(watch, destination=_destination(watch), due=now)


def job_of(watch: Watch) -> Job:
    """Return the run that checks the site. It takes all rows, even if the wrapper asks for only the new ones."""
    opened = open_wrapper(watch.wrapper)
    return plan_job(
        opened.wrapper,
        keywords=watch.keywords,
        options=RunOptions(only_new=False, source=watch.source),
        folder=opened.folder,
        downloads=Path(watch.wrapper).with_name(f"{unique_name(opened.wrapper.name)}_files"),
    )


def _destination(watch: Watch) -> str:
    if not watch.destination:
        return ""
    format_of(watch.destination)
    if file := file_of(watch.destination):
        path = Path(watch.wrapper).parent / Path(file).expanduser()
        if not path.parent.is_dir():
            raise StudioError(f"there is no folder {path.parent}")
        check_regular_file(path)
        spare_inputs(path, watch.wrapper)
        return str(path) if file == watch.destination else f"sqlite:///{path}"
    address = _without_password(watch.destination)
    database_address(address)
    return address


def _without_password(address: str) -> str:
    if "password" in parse_qs(address.rpartition("?")[2]):
        raise StudioError("give the database's password as USER:PASSWORD@HOST, so that it can be kept as a secret")
    login = _LOGIN.match(address)
    if not login or SECRET_PLACE.fullmatch(login["password"]):
        return address
    # Secrets are kept by host, and one host may have several servers.
    name = re.sub(r"\W", "_", f"database_{login['user']}_{login['server']}", flags=re.ASCII)
    public = f"{address[: login.start('password')]}{{secret:{name}}}{address[login.end('password') :]}"
    LocalSecrets().keep(host_of(public), name, unquote(login["password"]))
    return public
