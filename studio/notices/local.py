"""This computer's settings for notices.

The e-mail addresses and the webhook are among verification's settings, where all wrappers can share them.
The rest is in a file for each wrapper, which only the user can read.
"""

from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from studio.errors import StudioError
from studio.files import data_folder, replacing

if TYPE_CHECKING:
    from studio.model import Wrapper
    from studio.notices.settings import NoticeSettings


def has_local_settings(wrapper: "Wrapper | str") -> bool:
    """Return whether more than a change of the site may be wanted. It is cheap enough for every run to ask."""
    return _file_of(wrapper).exists()


def local_settings(wrapper: "Wrapper | str") -> "NoticeSettings":
    """Return the settings of a wrapper, or of its key in verification's history."""
    from studio.notices.settings import NoticeSettings
    from studio.verify import Store

    path, shared = _file_of(wrapper), Store().settings(_key_of(wrapper))
    try:
        own = NoticeSettings.loads(path.read_text("utf-8")) if path.exists() else NoticeSettings()
    except (OSError, ValueError, TypeError, KeyError):
        raise StudioError(f"{path}: the settings for notices cannot be read; delete it and set them again") from None
    return replace(own, email=shared.email, webhook=shared.webhook)


def save_local_settings(wrapper: "Wrapper", settings: "NoticeSettings") -> None:
    """Check and keep the settings. An address that all wrappers share goes on following the shared setting."""
    from studio.verify import ALL, Store

    settings.check()
    store = Store()
    shared = store.settings(ALL)
    email = "" if settings.email == shared.email else ", ".join(settings.email)
    webhook = "" if settings.webhook == shared.webhook else settings.webhook
    store.configure(_key_of(wrapper), {"email": email, "webhook": webhook})
    with replacing(_file_of(wrapper)) as draft:
        draft.chmod(0o600)
        draft.write_text(replace(settings, email=(), webhook="").dumps(), encoding="utf-8")


def _key_of(wrapper: "Wrapper | str") -> str:
    from studio.verify import key_of

    return wrapper if isinstance(wrapper, str) else key_of(wrapper)


def _file_of(wrapper: "Wrapper | str") -> Path:
    digest = sha256(_key_of(wrapper).encode(errors="replace")).hexdigest()
    return data_folder("notices") / f"{digest[:32]}.json"
