"""Whom to tell of a wrapper's changes and faults: the form, and the button that sends a test."""

from typing import TYPE_CHECKING

from studio.lazy import lazy_names

if TYPE_CHECKING:
    from studio.gui.notices.form import NoticeFields, email_addresses
    from studio.gui.notices.trial import NoticeTrial
    from studio.gui.parts import Studio
else:
    __getattr__ = lazy_names(__name__)

__all__ = ["NoticeFields", "NoticeTrial", "email_addresses", "install"]


def install(studio: "Studio") -> None:
    def edit() -> None:
        from studio.gui.notices.form import notices_dialog

        notices_dialog(studio).open()

    studio.shell.add_action("Run", "Notices…", edit, icon="bell-outline")
