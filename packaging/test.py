"""Set up what the tests need, and run them: `python packaging/test.py [ARGUMENTS OF pytest]`."""

import subprocess
import sys

from environment import PYTHON, ROOT, TEST_PACKAGES, WINDOW_PACKAGES, prepare

if __name__ == "__main__":
    prepare("dev", f"{WINDOW_PACKAGES} {TEST_PACKAGES}")
    arguments = sys.argv[1:] or ["--quiet", "--numprocesses", "2", "--dist", "loadfile"]
    sys.exit(subprocess.call([PYTHON, "-m", "pytest", *arguments], cwd=ROOT))
