"""Set up what the tests need, and run them: `python packaging/test.py [--lowest] [ARGUMENTS OF pytest]`.

With `--lowest`, a smoke set runs on the lowest versions that pyproject.toml allows.
"""

import subprocess
import sys

from environment import PYTHON, ROOT, TEST_PACKAGES, WINDOW_PACKAGES, prepare
from lowest import test_lowest

if __name__ == "__main__":
    prepare("dev", f"{WINDOW_PACKAGES} {TEST_PACKAGES}")
    if sys.argv[1:2] == ["--lowest"]:
        sys.exit(test_lowest(sys.argv[2:]))
    arguments = sys.argv[1:] or ["--quiet", "--numprocesses", "2", "--dist", "loadfile"]
    sys.exit(subprocess.call([PYTHON, "-m", "pytest", *arguments], cwd=ROOT))
