"""Sets up what run.py and test.py need, with nothing but Python to start from."""

import compileall
import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# What the window's browser needs on Debian and its relatives. A desktop has most of them.
WINDOW_PACKAGES = """
    fonts-dejavu-core libasound2 libdbus-1-3 libegl1 libfontconfig1 libgbm1 libgl1 libnspr4 libnss3 libxcb-cursor0
    libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-render-util0 libxcb-shape0 libxcb-xkb1 libxcomposite1
    libxdamage1 libxkbcommon-x11-0 libxkbcommon0 libxkbfile1 libxrandr2 libxtst6
"""
TEST_PACKAGES = "chromium curl nginx-light git libjs-vue mariadb-server postgresql redis-server xsltproc"


def prepare(extras: str, packages: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this script runs before anything has checked the version)
        sys.exit("Wrapper Studio needs Python 3.11 or newer.")
    install_system_packages(packages.split())
    install_project(extras)


def install_project(extras: str) -> None:
    """Into .venv, and again only when pyproject.toml has changed."""
    stamp = FOLDER / f"installed-{extras}"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing Wrapper Studio into {FOLDER}. This is done once, and takes a few minutes.", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(FOLDER, with_pip=True)
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "--editable", f"{ROOT}[{extras}]"], stdout=2):
        sys.exit("The installation failed; pip's message is above.")
    compileall.compile_dir(ROOT / "studio", quiet=1)  # pip compiles all but an editable project.
    stamp.write_text(wanted)


def install_system_packages(packages: list[str]) -> None:
    """As root, install those that are missing; otherwise say how to."""
    if not shutil.which("dpkg-query"):
        return
    query = ["dpkg-query", "--show", "--showformat", "${db:Status-Status} ${Package} ${Provides}\n"]
    lines = subprocess.run(query, capture_output=True, text=True, check=False).stdout.replace(",", " ").splitlines()
    present = {name for line in lines if line.startswith("installed ") for name in line.split()}
    missing = [name for name in packages if name not in present]
    if missing and os.geteuid():
        print("Some system packages are missing. Run: sudo apt-get install", *missing, file=sys.stderr)
    elif missing:
        environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        for command in (["update"], ["install", "--yes", "--no-install-recommends", *missing]):
            if subprocess.call(["apt-get", "-qq", *command], env=environment, stdout=2):
                sys.exit("System packages could not be installed; apt's message is above.")
