# The PyInstaller recipe, run by `python packaging/build.py --desktop`.
# Only the Linux bundle has been built and tried. The Windows and macOS branches are UNTRIED.

import re
import shutil
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata, get_package_paths

HERE, WORK = Path(SPECPATH), Path(workpath)
sys.path.insert(0, SPECPATH)
from icon import write_icon
from notices import write_notices

package = Path(get_package_paths("studio")[1])
icon = write_icon(package / "resources" / "window" / "logo.svg", WORK / "wrapper-studio.png")
# Commands, result formats and the window's features are imported by name.
files = [path for path in package.rglob("*.py") if "migrations" not in path.parts and path.name != "spider.py"]
modules = [".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__") for path in files]

analysis = Analysis(
    [str(HERE / "entry.py")],
    hiddenimports=[*modules, "qtawesome"],  # The window reads its icon font from that package.
    # With the source files: exported scripts are made of them, and Alembic reads its migrations from them.
    datas=collect_data_files("studio", include_py_files=True, excludes=["**/__pycache__"]) + copy_metadata("wrapper-studio"),
    hookspath=[str(HERE / "hooks")],
    excludes=["tkinter", "readline", "PIL", "setuptools", "pip", "PySide6.QtDataVisualization"],
)
# These parts of Qt are unused, and most are under the GPL alone.
is_unused = re.compile("(?i)virtualkeyboard|datavisualization|quick3d|qmltooling").search
analysis.binaries = [one for one in analysis.binaries if not is_unused(one[0])]
analysis.datas = [one for one in analysis.datas if not is_unused(one[0])]
archive = PYZ(analysis.pure)


def program(name, console):
    drawn = None if sys.platform == "linux" else str(icon)
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=drawn)


# On Windows and macOS, a program that can print always opens a console, so the window has one of its own.
programs = [program("studio", True)] if sys.platform == "linux" else [program("Wrapper Studio", False), program("studio", True)]
notices = write_notices(WORK / "NOTICES.txt", analysis.binaries)
folder = COLLECT(*programs, analysis.binaries, analysis.datas, [("NOTICES.txt", str(notices), "DATA")], name="wrapper-studio")
shutil.copy(notices, folder.name)
if sys.platform == "linux":
    for file in (icon, HERE / "wrapper-studio.desktop", HERE / "install.sh"):
        shutil.copy(file, folder.name)
if sys.platform == "darwin":
    plist = {"CFBundleExecutable": "Wrapper Studio", "LSBackgroundOnly": False}
    BUNDLE(folder, name="Wrapper Studio.app", icon=str(icon), version=version("wrapper-studio"), info_plist=plist)
