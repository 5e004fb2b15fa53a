"""`studio.Scope`: the addresses and files that a call may reach, where someone other than the user chooses them."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from studio import model, storage
from studio.errors import StudioError
from studio.fetch import ANYWHERE, AddressPolicy, is_web, local_path
from studio.files import PathLike, data_folder
from studio.page import Page

if TYPE_CHECKING:
    from studio.crawl import Job, Opened


class Scope:
    """Keeps files within `folder`, and refuses private addresses outside the ranges in `allow`.

    Relative names start at the folder. With no folder, nothing is restricted.
    """

    def __init__(self, folder: PathLike | None = None, allow: Iterable[str] = ()) -> None:
        self.folder = None if folder is None else Path(folder).resolve()
        self.policy = ANYWHERE if folder is None else AddressPolicy(public_only=True, allowed=tuple(allow))

    def file(self, name: PathLike) -> Path:
        """Return the path of a file or folder. Raises if it, or a symbolic link in it, leads out of the scope."""
        if self.folder is None:
            return Path(name)
        path = self.folder / name
        self._check(path)
        for folder, folders, files in os.walk(path):
            folders[:] = [one for one in folders if not one.startswith(".")]
            for entry in (Path(folder, one) for one in (*folders, *files)):
                if entry.is_symlink():
                    self._check(entry)
        return path

    def output(self, place: PathLike) -> PathLike:
        """Return a place to write to. The files that are written beside it, such as NAME.partial.EXT, are checked."""
        if self.folder is None:
            return place
        if "://" in os.fspath(place):
            raise StudioError(f"name a file in {self.folder}, not an address")
        path = self.file(place)
        if path.parent.is_dir():
            for sibling in path.parent.iterdir():
                if sibling.name.startswith(f"{path.stem}."):
                    self._check(sibling)
        return path

    def source(self, source: PathLike) -> str:
        """Return a web address as it is, and a saved page or a folder of them as its checked path."""
        given = os.fspath(source)
        if is_web(given.strip()):
            return given.strip()
        if self.folder is None or (path := local_path(given)) is None:
            return given
        return str(self.file(path))

    def page(self, source: PathLike) -> Page:
        """Return the page at an address or in a file."""
        from studio.fetch import fetch_page

        checked = self.source(source)
        path = local_path(checked)
        return fetch_page(checked, self.policy) if path is None else Page.from_file(Path(path))

    def open(self, wrapper: model.Wrapper | PathLike) -> "Opened":
        from studio.crawl import open_wrapper

        return open_wrapper(wrapper if isinstance(wrapper, model.Wrapper) else self.file(wrapper))

    def plan(self, wrapper: model.Wrapper, sources: Iterable[PathLike] = (), **settings: Any) -> "Job":
        """Return the job as `plan_job` does. Its starts, linked wrappers and downloads lie within the scope."""
        from studio.crawl import plan_job

        if self.folder is None:
            return plan_job(wrapper, sources, **settings)
        folder = settings.get("folder") or self.folder
        settings |= {
            "folder": folder,
            "downloads": self.folder / (settings.get("downloads") or "downloads"),
            "find_wrapper": lambda name: storage.read(self.file(storage.linked_file(folder, name))),
        }
        job = plan_job(wrapper, map(self.source, sources), **settings)
        for place in filter(None, (*job.sources, job.downloads)):
            self.source(place)
        return job

    def _check(self, path: Path) -> None:
        """Hidden files and the data folder are refused even within the folder, since they hold keys and settings."""
        assert self.folder is not None
        try:
            real = path.resolve()
        except (OSError, RuntimeError, ValueError):  # A loop of links, or a character that no name may hold.
            raise StudioError(f"{str(path)[:200]!r} cannot be the name of a file") from None
        if not real.is_relative_to(self.folder):
            raise StudioError(f"{path}: lies outside the folder {self.folder}")
        is_hidden = any(part.startswith(".") for part in real.relative_to(self.folder).parts)
        if is_hidden or real.is_relative_to(data_folder().resolve()):
            raise StudioError(f"{path}: is hidden, or belongs to Wrapper Studio's own data, and is not used")


UNRESTRICTED = Scope()
