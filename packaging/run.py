"""Set up Wrapper Studio if need be, and run it: `python packaging/run.py [ARGUMENTS OF studio]`."""

import signal
import subprocess
import sys

from environment import PYTHON, WINDOW_PACKAGES, prepare

if __name__ == "__main__":
    prepare("gui,browser,server,databases,notices,mcp", WINDOW_PACKAGES)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the studio's to answer.
    sys.exit(subprocess.call([PYTHON, "-m", "studio", *sys.argv[1:]]))
