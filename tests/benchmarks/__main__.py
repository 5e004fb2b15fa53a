"""Time every feature through every interface, at a usual size and at ten times it.

python -m tests.benchmarks [TEXT ...]     only those whose "file:function" holds one of the texts
"""

import json
import os
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path

import psutil

from tests.benchmarks.harness import BENCHMARKS, Seconds


def measure(key, size):
    """The best time of each side. The sides take turns, so that a noisy machine slows them alike."""
    import_module(f"tests.benchmarks.{key.partition(':')[0]}")
    case = BENCHMARKS[key]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["STUDIO_HOME"] = str(Path(folder, "home"))
        with case.prepare(size, Path(folder)) as jobs:
            sides = jobs if case.peer else [jobs]
            rounds = [list(turns(sides)) for _ in range(case.rounds if size == case.size else 1)]
    return [min(times) for times in zip(*rounds, strict=True)]


def turns(sides):
    yield timed(sides[0])
    for peer in sides[1:]:
        print("peer starts", flush=True)
        yield timed(peer)


def timed(job):
    start = time.perf_counter()
    own = job()
    return own if isinstance(own, Seconds) else time.perf_counter() - start


def watched(key, size):
    """The times from a process of its own, and the peak memory of its largest process before any peer ran."""
    with tempfile.TemporaryDirectory() as folder, (log := Path(folder, "log")).open("w") as output:
        process = psutil.Popen([sys.executable, "-m", "tests.benchmarks", "--one", key, str(size)], stdout=output)
        peak = 0
        while process.poll() is None:
            if "peer starts" not in log.read_text():
                peak = max(peak, largest(process))
            time.sleep(0.05)
        return (None, 0) if process.returncode else (json.loads(log.read_text().splitlines()[-1]), peak)


def largest(process):
    try:
        return max(one.memory_info().rss for one in [process, *process.children(recursive=True)])
    except psutil.Error:
        return 0


def row(key, case, size):
    times, peak = watched(key, size)
    cells = [case.feature, case.interface, f"{size:,} {case.unit}"]
    if times is None:
        return [*cells, "FAILED", "", ""]
    versus = f"{times[1] / times[0]:.1f}x {case.peer}" if case.peer else ""
    spent = f"{times[0] * 1000:.0f} ms" if times[0] < 1 else f"{times[0]:.1f} s"
    return [*cells, spent, f"{peak / 1e6:.0f} MB", versus]


def main(wanted):
    for path in sorted(Path(__file__).parent.glob("bench_*.py")):
        import_module(f"tests.benchmarks.{path.stem}")
    print("| Feature | Interface | Size | Time | Peak memory | Speed against the peer |\n" + "|---" * 6 + "|")
    failed = False
    for key, case in BENCHMARKS.items():
        for size in (case.size, case.size * 10) if any(text in key for text in wanted or [""]) else ():
            cells = row(key, case, size)
            failed |= "FAILED" in cells
            print("| " + " | ".join(cells) + " |", flush=True)
    return int(failed)


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    if sys.argv[1:2] == ["--one"]:
        print(json.dumps(measure(sys.argv[2], int(sys.argv[3]))))
    else:
        sys.exit(main(sys.argv[1:]))
