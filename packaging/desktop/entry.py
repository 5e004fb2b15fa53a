"""Where the bundle starts."""

import multiprocessing
import os
import sys

if __name__ == "__main__":
    for stream in ("stdout", "stderr"):  # A program that has no console has neither.
        if getattr(sys, stream) is None:
            setattr(sys, stream, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
    # The bundle's libraries are found already. Programs that it starts, such as a browser, need the system's.
    if sys.platform == "linux":
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    multiprocessing.freeze_support()

    if sys.argv[1:] == ["-P", "-m", "studio.stylesheet"]:  # The bundle stands in for Python.
        from studio.stylesheet.isolation import serve as main
    else:
        from studio.cli import main

    main()
