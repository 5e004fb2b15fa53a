"""Build the sdist and the wheel into dist/; with --desktop, also this system's desktop bundle, which is then tried."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DESKTOP = ROOT / "packaging" / "desktop"


def run(*command: object) -> None:
    """Away from the checkout, whose `studio` folder would hide the installed package."""
    if subprocess.call(list(map(str, command)), cwd=DESKTOP):
        sys.exit("The build failed; the cause is above.")


def environment(folder: Path) -> Path:
    """A new one, so that the bundle holds nothing that the product does not need."""
    venv.create(folder, with_pip=True)
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def build_packages(python: Path, work: Path, output: Path) -> Path:
    """The wheel is built from the sdist, which shows that the sdist is whole."""
    run(python, "-m", "pip", "install", "--quiet", "build")
    run(python, "-m", "build", "--quiet", "--outdir", work / "packages", ROOT)
    shutil.copytree(work / "packages", output, dirs_exist_ok=True)
    return next((work / "packages").glob("*.whl"))


def build_bundle(python: Path, wheel: Path, work: Path, output: Path) -> None:
    run(python, "-m", "pip", "install", "--quiet", f"{wheel}[gui,browser,server]", "pyinstaller", "pillow")
    folders = ["--workpath", work / "build", "--distpath", work / "bundle"]
    run(python, "-m", "PyInstaller", "--log-level", "WARN", *folders, DESKTOP / "studio.spec")
    is_mac = sys.platform == "darwin"
    bundle = work / "bundle" / ("Wrapper Studio.app" if is_mac else "wrapper-studio")
    run(python, DESKTOP / "smoke.py", (bundle / "Contents" / "MacOS" if is_mac else bundle) / "studio")
    name = f"wrapper-studio-{wheel.name.split('-')[1]}-{platform.system()}-{platform.machine()}".lower()
    shutil.make_archive(str(output / name), "zip" if os.name == "nt" else "gztar", bundle.parent, bundle.name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--desktop", action="store_true", help="also build the bundle that needs no Python")
    parser.add_argument("--output", type=Path, default=ROOT / "dist", metavar="FOLDER")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        work, output = Path(folder), asked.output.resolve()
        python = environment(work / "environment")
        wheel = build_packages(python, work, output)
        if asked.desktop:
            build_bundle(python, wheel, work, output)
    print(*sorted(output.iterdir()), sep="\n")


if __name__ == "__main__":
    main()
