import os
import subprocess
import sys

from tests.fetch.servers import HttpProxy

# Chromium reads its flags once, so this needs a process of its own.
OPEN_PAGES = """
import os, sys
from PySide6.QtCore import QEventLoop, QUrl
from PySide6.QtWidgets import QApplication
from studio.gui.viewer.browser import Browser

application = QApplication(["test"])
browser, loop = Browser(application), QEventLoop()
browser.page.loadFinished.connect(loop.quit)
for address in sys.argv[1:]:
    browser.page.load(QUrl(address))
    loop.exec()
os._exit(0)
"""


def test_the_windows_browser_goes_through_the_proxy(serve):
    site = serve({"/direct": "<p>"})
    proxied, direct = f"http://shop.test:{site.server_port}/", f"http://a.home.test:{site.server_port}/direct"
    variables = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    variables["QTWEBENGINE_CHROMIUM_FLAGS"] = '--host-resolver-rules="MAP *.test 127.0.0.1"'
    with HttpProxy("Basic YW5uOnB3") as proxy:
        variables |= {"ALL_PROXY": proxy.url.replace("//", "//ann:pw@"), "NO_PROXY": "home.test"}
        subprocess.run([sys.executable, "-c", OPEN_PAGES, proxied, direct], env=variables, timeout=90, check=True)
    assert proxied in proxy.asked and direct not in proxy.asked
    assert "/direct" in site.paths and "/" not in site.paths
