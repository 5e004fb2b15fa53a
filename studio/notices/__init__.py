"""Tells people when rows change, a condition is met, a run is incomplete or a site has changed.

1. `NoticeSettings` say what to tell and name the `Channel`s (settings.py; this computer's are kept by local.py).
2. A `Notice` is the message, in plain text (notice.py).
3. `send` delivers it by e-mail, webhook or Apprise, and reports on each channel (sending.py).

A site's change is told only once (site_changes.py).
"""

from typing import TYPE_CHECKING

from studio.lazy import lazy_names

if TYPE_CHECKING:
    from studio.notices.channel import Channel, Delivery, faults_of
    from studio.notices.local import has_local_settings, local_settings, save_local_settings
    from studio.notices.notice import Notice, changes_notice, incomplete_notice, trial_notice
    from studio.notices.sending import send
    from studio.notices.services import SERVER_SCHEMES
    from studio.notices.settings import NoticeSettings
    from studio.notices.site_changes import tell_of_site_change
else:
    __getattr__ = lazy_names(__name__)

__all__ = [
    "SERVER_SCHEMES",
    "Channel",
    "Delivery",
    "Notice",
    "NoticeSettings",
    "changes_notice",
    "faults_of",
    "has_local_settings",
    "incomplete_notice",
    "local_settings",
    "save_local_settings",
    "send",
    "tell_of_site_change",
    "trial_notice",
]
