"""The embedded browser, and its two modes."""

import os
from pathlib import Path

import shiboken6
from PySide6.QtCore import QObject, QUrl, Signal
from PySide6.QtWebEngineCore import (
    QWebEngineLoadingInfo,
    QWebEnginePage,
    QWebEngineProfile,
    QWebEngineSettings,
    QWebEngineUrlRequestInfo,
    QWebEngineUrlRequestInterceptor,
)
from PySide6.QtWebEngineWidgets import QWebEngineView

from studio.errors import StudioError
from studio.gui.viewer.cookies import Cookies
from studio.gui.viewer.proxy import apply_proxy_variables, log_in_to_proxy
from studio.gui.viewer.scripts import ScriptedPage

_SCHEMES = ("http", "https", "file")


def address_of(url: QUrl) -> str:
    """As the scraper takes it: a path for a local file, and never a password."""
    if url.isLocalFile():
        return str(Path(url.toLocalFile()))
    plain = QUrl(url)
    plain.setUserInfo(None)  # type: ignore[arg-type]
    return bytes(plain.toEncoded().data()).decode() if url.scheme() in _SCHEMES else ""


def url_of(typed: str) -> QUrl:
    """What a person means by an address, with or without its scheme, or by a path."""
    typed = typed.strip().strip('"')
    url = QUrl.fromUserInput(os.path.expanduser(typed), str(Path.cwd()))  # noqa: PTH111 (Path would mangle "//")
    if not url.isValid() or url.scheme() not in _SCHEMES:
        raise StudioError(f"{typed[:80]!r} is neither a web address nor a file")
    if url.isLocalFile() and not Path(url.toLocalFile()).is_file():
        raise StudioError(f"{url.toLocalFile()}: there is no such file")
    if "://" not in typed and url.scheme() == "http" and url.port() < 0 and url.host().rpartition(".")[2].isalpha():
        url.setScheme("https" if "." in url.host() else "http")
    return url


class _Methods(QWebEngineUrlRequestInterceptor):
    """Notes whether the open page answers a POST, which must not be asked for a second time."""

    posted = False
    follows_post = False  # Also where the POST was redirected.

    def interceptRequest(self, info: QWebEngineUrlRequestInfo) -> None:
        if info.resourceType() == QWebEngineUrlRequestInfo.ResourceType.ResourceTypeMainFrame:
            self.posted = info.requestMethod().data() != b"GET"
            is_redirect = info.navigationType() == QWebEngineUrlRequestInfo.NavigationType.NavigationTypeRedirect
            self.follows_post = self.posted or (is_redirect and self.follows_post)


class Browser(QObject):
    opening = Signal()
    loaded = Signal(bool)
    failed = Signal(str)
    crashed = Signal()
    mode_changed = Signal()

    def __init__(self, parent: QObject, profile: QWebEngineProfile | None = None) -> None:
        super().__init__(parent)
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # Chromium refuses to start its sandbox as root.
            os.environ.setdefault("QTWEBENGINE_DISABLE_SANDBOX", "1")
        apply_proxy_variables()
        self.picking = True
        self.profile = profile or QWebEngineProfile(self)  # Off the record: no cookie or cache of it reaches the disk.
        self.page = ScriptedPage(self.profile, self)
        self.page.proxyAuthenticationRequired.connect(log_in_to_proxy)
        self.methods = _Methods(self)
        self.page.setUrlRequestInterceptor(self.methods)
        self.view = QWebEngineView(self.page)
        self.view.setAccessibleName("Web page")
        self.view.setAcceptDrops(False)
        self.page.settings().setDefaultTextEncoding("utf-8")  # As the scraper reads a page that declares none.
        self.page.settings().setUnknownUrlSchemePolicy(
            QWebEngineSettings.UnknownUrlSchemePolicy.DisallowUnknownUrlSchemes
        )
        self.cookies = Cookies(self.profile.cookieStore(), self).all
        self.add_script, self.on, self.call = self.page.add_script, self.page.on, self.page.call
        self.add_script("paint.js")
        self.add_script("pick.js")
        self.on("hello", lambda _: self.call("setPicking", self.picking))
        self.page.loadFinished.connect(self.loaded)
        self.page.loadingChanged.connect(self._report_failure)
        self.page.newWindowRequested.connect(self._open_here)
        self.page.renderProcessTerminated.connect(self._report_crash)

    @property
    def url(self) -> str:
        return address_of(self.page.url())

    def open(self, address: str) -> None:
        url = url_of(address)
        self.opening.emit()
        self.page.load(url)

    def set_picking(self, picking: bool) -> None:
        self.picking = picking
        self.call("setPicking", picking)
        self.mode_changed.emit()

    def close(self) -> None:
        """Chromium needs every page gone before its profile."""
        for other in self.findChildren(Browser):
            other.close()
        self.page.setUrlRequestInterceptor(None)  # type: ignore[arg-type]
        shiboken6.delete(self.view)
        for page in self.findChildren(ScriptedPage):
            page.blockSignals(True)
            shiboken6.delete(page)

    def _open_here(self, request: QObject) -> None:
        url = request.property("requestedUrl")
        if request.property("userInitiated") and url.scheme() in ("http", "https", self.page.url().scheme()):
            self.page.load(url)

    def _report_failure(self, info: QWebEngineLoadingInfo) -> None:
        if info.status() == QWebEngineLoadingInfo.LoadStatus.LoadFailedStatus and not info.isDownload():
            answered = info.errorDomain() == QWebEngineLoadingInfo.ErrorDomain.HttpStatusCodeDomain
            cause = info.errorString().removeprefix("net::ERR_").replace("_", " ").lower()
            cause = f"the site answered with error {info.errorCode()}" if answered else cause
            self.failed.emit(f"{address_of(info.url())} could not be opened: {cause}.")

    def _report_crash(self, status: QWebEnginePage.RenderProcessTerminationStatus) -> None:
        if status != QWebEnginePage.RenderProcessTerminationStatus.NormalTerminationStatus:
            self.crashed.emit()
