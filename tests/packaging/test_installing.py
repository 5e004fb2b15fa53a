"""These install from the package index, into environments outside the checkout."""

import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

from studio.demo.site import SampleSite
from studio.storage import save
from tests.exchange.bookshop import books, output_of, records_of

ROOT = Path(__file__).resolve().parents[2]
UV = [sys.executable, "-m", "uv", "--quiet"]
pytestmark = pytest.mark.timeout(600)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of what the build needs, so that building leaves nothing in the checkout."""
    folder = tmp_path_factory.mktemp("source")
    for name in ("studio", "resources"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], [*author, "commit", "--no-verify", "-m", "Source"]):
        output_of("git", *command, folder=folder)
    return folder


@pytest.fixture(scope="module")
def built(source, tmp_path_factory):
    """The wheel is built from the sdist."""
    folder = tmp_path_factory.mktemp("dist")
    output_of(sys.executable, "-m", "compileall", "-q", source / "studio" / "api")  # As running the program does.
    output_of(*UV, "build", "--python", sys.executable, "--out-dir", folder, source)
    return folder


def test_the_wheel_and_the_sdist_hold_every_file(source, built):
    files = set(output_of("git", "ls-files", "studio", "resources", folder=source).splitlines())
    with zipfile.ZipFile(next(built.glob("*.whl"))) as wheel, tarfile.open(next(built.glob("*.tar.gz"))) as sdist:
        packed = {name for name in wheel.namelist() if ".dist-info" not in name}
        assert packed == {name if name.startswith("studio/") else f"studio/{name}" for name in files}
        assert files <= {name.partition("/")[2] for name in sdist.getnames()}
    assert "studio/py.typed" in packed


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_the_base_install_scrapes_the_sample_site(source, built, tmp_path, origin):
    programs = tmp_path / "environment" / ("Scripts" if os.name == "nt" else "bin")
    output_of(*UV, "venv", "--python", sys.executable, programs.parent)
    python = shutil.which("python", path=programs)
    output_of(
        *UV,
        "pip",
        "install",
        "--python",
        python,
        next(built.glob("*.whl")) if origin == "wheel" else f"git+{source.as_uri()}",
    )
    studio = shutil.which("studio", path=programs)
    with SampleSite() as site:
        save(books(site.url), tmp_path / "books.json")
        for kind in ("rules", "script", "scrapy"):
            output_of(studio, "export", "books.json", "rules", "--as", kind, folder=tmp_path)
        records = records_of(studio, "run", "rules", "--delay", "0", folder=tmp_path)
    assert (len(records), records[0]["price"], records[0]["published"]) == (60, 10.5, "2018-04-27")
    assert "serve" in output_of(studio, "--help")
    output_of(python, "-c", "import PySide6", code=1)
    refused = subprocess.run([studio], cwd=tmp_path, capture_output=True, text=True)
    assert (refused.returncode, "pip install" in refused.stderr) == (2, True)
