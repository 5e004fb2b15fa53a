"""Where a server or a worker keeps things, and how many processes it uses."""

import os
import secrets
from dataclasses import dataclass, field
from pathlib import Path

from studio.errors import StudioError

QUEUES = ("pages", "browser", "verify")


@dataclass(frozen=True, kw_only=True)
class Settings:
    data: Path
    key: str = field(repr=False)  # Encrypts the users' secrets.
    database: str = field(default="", repr=False)
    redis: str = field(default="", repr=False)
    processes: int = 4  # For runs of plain pages. Each does one run at a time.
    query_processes: int = 8
    browsers: int = 2
    concurrency: int = 8  # Pages at once in each process of a cluster's worker.
    sample_port: int | None = None  # Where this server shows the sample shop to its own runs.

    @property
    def clustered(self) -> bool:
        return bool(self.redis)

    @property
    def database_url(self) -> str:
        from sqlalchemy import URL

        return self.database or URL.create("sqlite", database=str(self.data / "server.sqlite")).render_as_string()


def settings_for(data: Path | None, database: str = "", redis: str = "", **sizes: int) -> Settings:
    """Makes the data folder, and in it a key unless STUDIO_KEY gives one."""
    from studio.files import data_folder

    if redis and not database.startswith("postgres"):
        raise StudioError("workers share their runs through PostgreSQL: set STUDIO_DATABASE as well as STUDIO_REDIS")
    folder = (data or data_folder() / "server").resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        key = os.environ.get("STUDIO_KEY") or _kept_key(folder / "key")
    except OSError as error:
        raise StudioError(f"{folder}: cannot hold the server's data: {error.strerror}") from None
    return Settings(data=folder, key=key, database=database, redis=redis, **sizes)


def _kept_key(path: Path) -> str:
    from studio.files import replacing

    if not path.exists():
        with replacing(path) as draft:
            draft.chmod(0o600)
            draft.write_text(secrets.token_urlsafe(32), encoding="ascii")
    return path.read_text(encoding="ascii")
