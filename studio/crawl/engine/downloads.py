"""Images and files, saved under names that no site can steer."""

import mimetypes
import re
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from studio.crawl.frontier.database import FrontierError
from studio.crawl.frontier.tasks import digest
from studio.errors import StudioError
from studio.fetch import DOWNLOAD_BYTES, DOWNLOAD_SECONDS, FetchError, HttpFetcher, Request, split_address
from studio.files import replacing

_RUNNABLE = {*".bat .cmd .com .command .desktop .exe .hta .jar .js .lnk .msi .ps1 .scf .scr .sh .url .vbs .wsf".split()}  # noqa: SIM905
_GENERATED = {"", ".php", ".asp", ".aspx", ".ashx", ".jsp", ".cgi"}
_MORE_TYPES = {"image/webp": ".webp", "application/octet-stream": ""}


def download(http: HttpFetcher, request: Request, folder: str) -> str:
    """Save the file and return its path. It appears only when it is whole."""
    with http.open(request, max(DOWNLOAD_SECONDS, http.timeout)) as answer:
        path = Path(folder, safe_name(request.url, answer.content_type))
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as draft, draft.open("wb") as file:
                answer.copy(file.write, DOWNLOAD_BYTES)
        except FetchError:
            raise
        except (OSError, StudioError) as error:
            raise FrontierError(f"a download cannot be saved: {error}") from error
    return str(path)


def safe_name(url: str, content_type: str) -> str:
    """Return a file name of the letters and digits of the address's last part, and a digest of the whole address."""
    last = PurePosixPath(unquote(split_address(url).target.partition("?")[0]).replace("\\", "/"))
    stem = re.sub(r"[\W_]+", "-", last.stem).strip("-")[:50] or "file"
    suffix = last.suffix.lower() if re.fullmatch(r"\.[A-Za-z0-9]{1,8}", last.suffix) else ""
    if suffix in _GENERATED:
        kind = content_type.partition(";")[0].strip().lower()
        suffix = _MORE_TYPES.get(kind, mimetypes.guess_extension(kind)) or ""
    if suffix in _RUNNABLE:
        suffix += ".download"
    return f"{stem}-{digest(url)[:12]}{suffix}"
