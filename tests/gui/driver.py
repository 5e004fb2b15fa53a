"""Drives the real window as a person would: real clicks and keys, on widgets and on elements of the page."""

import json
import time
from collections import deque

import shiboken6
from PySide6.QtCore import QEvent, QEventLoop, QPoint, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWebEngineCore import QWebEngineScript
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QWidget

from studio.gui.app import Window
from studio.gui.viewer.scripts import frames_of
from tests import loopback

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN = Qt.KeyboardModifier.NoModifier
_FIND = """(css) => {
  const within = (root) => [...root.querySelectorAll("*")].flatMap((one) =>
    [...(one.matches(css) ? [one] : []), ...(one.shadowRoot ? within(one.shadowRoot) : [])]);
  const plain = [...document.querySelectorAll(css)];
  return plain.length ? plain : within(document);
}"""


def pause(milliseconds):
    """Unlike QTest.qWait, this lets Python's other threads run."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


class Pages(loopback.Server):
    """Serves `pages`, a text for each path."""

    def __init__(self):
        self.pages = {}
        super().__init__(_Handler)


class _Handler(loopback.Handler):
    def do_GET(self):
        page = self.server.pages.get(self.path)
        kind = "text/html" if isinstance(page, bytes) else "text/html; charset=utf-8"
        self.reply(page or "", 404 if page is None else 200, kind)

    def do_POST(self):
        """Answers with the page that a GET of the same form would get."""
        self.path += "?" + self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.do_GET()


class Driver:
    def __init__(self, size=(1366, 768)):
        self.window = Window()
        self.studio, self.bench, self.shell = self.window.studio, self.window.bench, self.window.studio.shell
        self.clicks = 0
        self.questions = []
        self._answers = deque()
        self._server = None
        for name in ("ask", "ask_open", "ask_save", "ask_folder"):
            setattr(self.shell, name, self._reply)
        self.shell.resize(*size)
        self.window.show()
        QTest.qWaitForWindowExposed(self.shell)
        self.shell.activateWindow()

    def close(self):
        if shiboken6.isValid(self.shell):
            self.shell.may_close = lambda: True
            for dialog in self.shell.findChildren(QDialog):
                dialog.close()
            if self.shell.isVisible():
                self.shell.close()
            self.shell.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if self._server:
            self._server.close()

    @property
    def wrapper(self):
        return self.studio.document.wrapper

    @property
    def server(self):
        self._server = self._server or Pages()
        return self._server

    # Waiting

    def wait(self, condition, seconds=90):
        deadline = time.monotonic() + seconds
        while not (found := condition()):
            assert time.monotonic() < deadline, f"still not true after {seconds} s; banners: {self.banners()}"
            pause(5)
        return found

    def settle(self):
        """Until the page's messages have come, and no snapshot, lesson or preview is under way."""
        studio = self.studio

        def is_quiet():
            return studio.work.idle and not studio.preview.due and not studio.pages.watcher.busy

        for _ in range(2):
            if studio.pages.visit:
                self.js("0")
            pause(10)
            self.wait(is_quiet)

    # Pages

    def load(self, address):
        self.arrive(lambda: self.studio.browser.open(str(address)))

    def arrive(self, act):
        """Do something that opens a page, and wait for it."""
        arrived = []
        self.studio.pages.arrived.connect(lambda: arrived.append(True), Qt.ConnectionType.SingleShotConnection)
        act()
        self.wait(lambda: arrived and not self.studio.browser.page.isLoading())
        self.settle()

    def serve(self, html, path=None):
        path = path or f"/{len(self.server.pages)}"
        self.server.pages[path] = html
        return self.server.url + path

    def load_html(self, html, path=None):
        address = self.serve(html, path)
        self.load(address)
        return address

    def js(self, code, frame=0, own=False):
        """The value of an expression in the page's world, or with `own` in the studio's."""
        results = []
        world = QWebEngineScript.ScriptWorldId.ApplicationWorld if own else QWebEngineScript.ScriptWorldId.MainWorld
        target = list(frames_of(self.studio.browser.page.mainFrame()))[frame]
        target.runJavaScript(f"JSON.stringify(({code}) ?? null)", world.value, lambda text: results.append(text))
        loaded = self.studio.pages.visit
        self.wait(lambda: results or (self.studio.pages.visit is not loaded and not self.studio.pages.visit))
        return json.loads(results[0]) if results and results[0] else None

    def point(self, css, index=0, frame=0):
        """Scrolls the element into view, and gives a point of it in the view. `frame` counts the page's iframes from 1."""
        box = f"""(() => {{
          const element = ({_FIND})({json.dumps(css)})[{index}];
          element.scrollIntoView({{block: "nearest", inline: "nearest", behavior: "instant"}});
          const range = new Range();
          const text = [...element.childNodes].find((node) => node.nodeType === 3 && node.data.trim());
          if (text) range.selectNode(text);
          const box = range.getClientRects()[0] ?? element.getClientRects()[0];
          return [box.left + box.width / 2, box.top + Math.min(box.height, innerHeight - box.top) / 2, innerHeight];
        }})()"""
        self.settle()
        before, found = None, self.js(box, frame, own=True)
        assert found, f"nothing on the page shows {css!r} number {index}"
        while found != before:  # The page may still be scrolling, or being scaled.
            self.drawn()
            before, found = found, self.js(box, frame, own=True)
        if frame:
            inset = (
                "(f) => [f.getBoundingClientRect().left + f.clientLeft, f.getBoundingClientRect().top + f.clientTop]"
            )
            origin = self.js(f"({inset})(({_FIND})('iframe')[{frame - 1}])", own=True)
            found = [found[0] + origin[0], found[1] + origin[1]]
        zoom = self.studio.browser.view.zoomFactor()
        return QPoint(round(found[0] * zoom), round(found[1] * zoom))

    def drawn(self):
        """Chromium aims a click by the last frame that it drew."""
        self.js(
            "window.drawn = false, requestAnimationFrame(() => requestAnimationFrame(() => window.drawn = true))",
            own=True,
        )
        self.wait(lambda: self.js("window.drawn ?? true", own=True) is not False)

    def click(self, css, index=0, frame=0, button=LEFT, modifier=PLAIN):
        self.click_at(self.point(css, index, frame), button, modifier, frame)

    def click_at(self, at, button=LEFT, modifier=PLAIN, frame=0):
        heard, browser = [], self.studio.browser
        kind = "pick" if button == LEFT else "menu"
        browser.on(kind, heard.append)
        picking, target = browser.picking, browser.view.focusProxy()
        QTest.mouseMove(target, at)
        QTest.mouseClick(target, button, modifier, at)
        self.clicks += 1
        if picking:
            self.wait(lambda: heard)
        else:
            pause(100)
        self.settle()

    def right_click(self, css, index=0, frame=0):
        self.click(css, index, frame, RIGHT)

    # Widgets

    @property
    def top(self):
        """The open dialog, or else the window."""
        dialogs = [dialog for dialog in self.shell.findChildren(QDialog) if dialog.isVisible()]
        return dialogs[-1] if dialogs else self.shell

    def widget(self, name, kind=QWidget):
        """The visible widget with this accessible name or button text."""

        def find():
            shown = (one for one in self.top.findChildren(kind) if one.isVisible())
            return [one for one in shown if name in (one.accessibleName(), _text(one))]

        return self.wait(find, 10)[-1]

    def press(self, text):
        """Click the button with this text or accessible name."""
        pressed = self.widget(text, QAbstractButton)
        assert pressed.isEnabled(), f"{text!r} is disabled"
        QTest.mouseClick(pressed, LEFT, PLAIN, QPoint(min(8, pressed.width() // 2), pressed.height() // 2))
        self.clicks += 1
        self.settle()

    def trigger(self, text):
        """Choose an action of the menu bar, which costs two clicks."""
        action = self.shell.actions_by_text[text]
        assert action.isEnabled(), f"{text!r} is disabled"
        action.trigger()
        self.clicks += 2
        self.settle()

    def choose(self, *path):
        """Click through the open context menu, by the starts of its items' texts."""
        menu = self.wait(QApplication.activePopupWidget)
        for text in path:
            action = next((one for one in menu.actions() if one.text().startswith(text)), None)
            assert action and action.isEnabled(), f"no {text!r} among {[one.text() for one in menu.actions()]}"
            QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())
            self.clicks += 1
            if text != path[-1]:
                menu = self.wait(
                    lambda menu=menu: QApplication.activePopupWidget() is not menu and QApplication.activePopupWidget()
                )
        self.settle()

    def click_item(self, view, item, button=LEFT, double=False):
        """Click a row of a tree widget, or an index of a table."""
        index = view.indexFromItem(item) if hasattr(view, "indexFromItem") else item
        view.scrollTo(index)
        box = view.visualRect(index)
        at = QPoint(max(box.left(), 0) + 12, box.center().y())
        QTest.mouseClick(view.viewport(), button, PLAIN, at)
        if double:
            QTest.mouseDClick(view.viewport(), button, PLAIN, at)
        if button == RIGHT:
            event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, view.viewport().mapToGlobal(at))
            QApplication.sendEvent(view.viewport(), event)
        self.clicks += 1
        self.settle()

    def click_property(self, *trail, button=LEFT, double=False):
        tree = self.bench.buckets.tree
        self.click_item(tree, tree.rows[trail], button, double)

    def type(self, text, into=None):
        """Into the field with this accessible name, in place of its text; else into what has the focus."""
        target = self.widget(into) if into else QApplication.focusWidget() or self.studio.browser.view.focusProxy()
        if into:
            target.setFocus()
            target.selectAll()
        for character in text:
            if character.isascii():
                QTest.keyClick(target, Qt.Key.Key_Return if character == "\n" else character)
            else:
                QTest.sendKeyEvent(QTest.KeyAction.Click, target, Qt.Key.Key_unknown, character, PLAIN)
        self.settle()

    def key(self, key, modifier=PLAIN, target=None):
        QTest.keyClick(target or self.studio.browser.view.focusProxy(), key, modifier)
        pause(30)
        self.settle()

    def answer(self, *values):
        """What the user says to the next questions and file dialogs."""
        self._answers.extend(values)

    def _reply(self, *question):
        self.questions.append(question)
        assert self._answers, f"the window asks {question}, and the test gave no answer"
        self.clicks += 1
        return self._answers.popleft()

    # What is shown

    def records(self, bucket=None):
        """The preview's records of the open page, less what detail pages add."""
        self.settle()
        reading = self.studio.preview.outlook.open_page
        return [] if not reading else reading.result[bucket] if bucket else reading.result.records

    def banners(self):
        return [banner.accessibleName() for banner in self.shell.banners.shown.values()]

    def facts(self):
        self.settle()
        return self.shell.job.facts

    def hint(self):
        """The text of the bubble at the pointer, while it shows."""
        bubble = self.shell.hint_bubble
        return bubble.text() if bubble.isVisible() else ""

    def screenshot(self, path, widget=None):
        self.settle()
        pause(250)
        assert (widget or self.shell).grab().save(str(path))


def _text(widget):
    return widget.text().replace("&&", "&") if isinstance(widget, QAbstractButton) else None
