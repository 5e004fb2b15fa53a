"""The licence notices of all that a bundle holds: Python, its packages, and libraries of the building system."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

BUILD_TOOLS = {"altgraph", "build", "pillow", "pip", "pyinstaller-hooks-contrib", "pyproject_hooks", "setuptools"}
LICENCE_FILE = re.compile(
    r"(?i)\.dist-info/licenses/|(^|/)(third.?party.?)?(licen[cs]e|copying|notices?)[^/]*(?<!\.py)(?<!\.pyc)$"
)
COMMON_LICENCES = Path("/usr/share/common-licenses")
PREFACE = """Wrapper Studio's desktop bundle holds the software below, each under its own licence.

Qt and PySide6 are used under the GNU Lesser General Public License, version 3. They are separate shared libraries in
the bundle's PySide6 folder, which you may replace. Their source is at https://download.qt.io/official_releases/.
Qt WebEngine holds Chromium, whose notices are at https://doc.qt.io/qt-6/qtwebengine-licensing.html.
QtAwesome holds icon fonts, whose licences are named at https://github.com/spyder-ide/qtawesome.
"""


def write_notices(target: Path, binaries: Iterable[tuple[str, str, str]]) -> Path:
    packages = sorted(distributions(), key=lambda one: one.name.lower())
    sections = [_python(), *(_package(one) for one in packages if one.name.lower() not in BUILD_TOOLS)]
    sections += _system_libraries([source for _, source, _ in binaries if source.startswith(("/lib", "/usr/lib"))])
    sections += [(path.name, _text(path)) for path in sorted(COMMON_LICENCES.glob("*")) if not path.is_symlink()]
    text = "".join(f"\n\n{'=' * 79}\n{title}\n{'=' * 79}\n\n{body.strip()}\n" for title, body in sections)
    target.write_text(PREFACE + text, encoding="utf-8")
    return target


def _python() -> tuple[str, str]:
    files = (Path(folder, "LICENSE.txt") for folder in (sysconfig.get_path("stdlib"), sys.base_prefix))
    return f"Python {sys.version.split()[0]}", next((_text(file) for file in files if file.is_file()), "PSF-2.0")


def _package(package: Distribution) -> tuple[str, str]:
    facts = package.metadata
    classified = [one.rpartition(" :: ")[2] for one in facts.get_all("Classifier", []) if one.startswith("License")]
    named = facts.get("License-Expression") or facts.get("License") or ", ".join(classified)
    texts = (_text(Path(file.locate())) for file in package.files or () if LICENCE_FILE.search(file.as_posix()))
    return f"{package.name} {package.version}", "\n\n".join([named, *dict.fromkeys(texts)])


def _system_libraries(paths: list[str]) -> Iterator[tuple[str, str]]:
    """Where dpkg can say which package each came from."""
    if paths and shutil.which("dpkg-query"):
        query = ["dpkg-query", "--search", *(f"*/{Path(path).name}" for path in paths)]
        lines = subprocess.run(query, capture_output=True, text=True, check=False).stdout.splitlines()
        for name in sorted({line.partition(":")[0] for line in lines}):
            if (file := Path("/usr/share/doc", name, "copyright")).is_file():
                yield name, _text(file)


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")
