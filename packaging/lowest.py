"""Runs a smoke set of tests on the lowest versions that pyproject.toml allows, in a temporary environment."""

import subprocess
import sys
import tempfile
from pathlib import Path

from environment import FOLDER, PYTHON, ROOT

_PRODUCT = f"{ROOT}[gui,browser,server,cluster]"
# The newest of these, since their versions are no promise to users.
_TEST_TOOLS = "httpx hypothesis jsonschema openpyxl pytest pytest-qt pytest-timeout trustme"
# Between them, these use the libraries of every extra.
SMOKE_TESTS = """
    tests/cli/test_run.py tests/cluster/test_limiters.py tests/exchange/test_stylesheet.py tests/exchange/test_xpaths.py
    tests/fetch/test_http.py tests/gui/test_consent.py tests/gui/test_preview.py tests/output/test_formats.py
    tests/server/test_pages.py tests/values/test_dates.py tests/values/test_numbers.py
"""


def test_lowest(arguments: list[str]) -> int:
    """Return pytest's exit code. Without arguments, it runs the smoke set."""
    with tempfile.TemporaryDirectory() as folder:
        python = install_lowest(Path(folder))
        return subprocess.call([python, "-m", "pytest", *(arguments or ["--quiet", *SMOKE_TESTS.split()])], cwd=ROOT)


def install_lowest(folder: Path) -> Path:
    """Return the new environment's Python. Only wheels count, as a user without a compiler would get."""
    python = folder / PYTHON.relative_to(FOLDER)
    install = ["pip", "install", "--python", python]
    _uv("venv", "--python", PYTHON, folder)
    _uv(*install, "--resolution", "lowest-direct", "--only-binary", ":all:", "--editable", _PRODUCT)
    _uv(*install, *_TEST_TOOLS.split())
    return python


def _uv(*arguments: str | Path) -> None:
    if subprocess.call([PYTHON, "-m", "uv", *arguments]):
        sys.exit("The lowest versions could not be installed; uv's message is above.")
