"""Every page under a folder through discover, learn, export and run, under a cap on memory and CPU time.

python -m tests.benchmarks.sweep FOLDER [--seconds 30] [--megabytes 2000] [--slow 2] [--skip N] [--pages N]

Pages come in a fixed shuffled order, so that a partial sweep covers all sources. Each finding is one line. A traceback,
hang, crash or wrong result makes the exit status 1; a slow step or a clear refusal does not. The caps need POSIX.
"""

import argparse
import faulthandler
import math
import multiprocessing
import random
import resource
import signal
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import studio
from studio.exchange.export import KINDS, export

FAULTS = ("traceback", "hang", "crash", "memory", "differs")
FIELDS = 4  # Of each example.


class Trial:
    """One page's way through the steps."""

    def __init__(self, path, folder, slow):
        self.path, self.folder, self.slow, self.findings = path, folder, slow, []

    @contextmanager
    def step(self, name):
        start = time.process_time()
        try:
            yield
        except studio.StudioError as error:
            self.findings.append(("refused", f"{name}: {error}"))
        except MemoryError:
            self.findings.append(("memory", name))
        except Exception:
            self.findings.append(("traceback", f"{name}: {traceback.format_exc(-4)}"))
        if (took := time.process_time() - start) > self.slow:
            self.findings.append(("slow", f"{name}: {took:.1f} s"))

    def make(self):
        page, records, wrappers = None, [], {}
        with self.step("parse"):
            page = studio.Page(self.path.read_bytes())
        if page is None:
            return
        with self.step("discover"):
            for proposal in studio.discover([page])[:1]:
                wrappers["discovered"], records = proposal, proposal.extract(page, raw=True).records
        with self.step("learn"):
            examples = [example for example in map(example_of, records[:2]) if example]
            if given := examples or title_of(page):
                wrappers["learnt"] = studio.learn([(page, given)], many=bool(examples))
        for name, wrapper in wrappers.items():
            for kind in KINDS:
                with self.step(f"export {name} as {kind}"):
                    export(wrapper, self.folder / name / kind, kind)
            with self.step(f"run {name}"):
                self.run(name, wrapper, page)

    def run(self, name, wrapper, page):
        """The exported folder must give as many records as the wrapper that it came from, and some."""
        wanted = wrapper.extract(page, raw=True)
        found = list(studio.run(self.folder / name / "rules", self.path, max_pages=1))
        if not found or len(found) != len(wanted.records):
            self.findings.append(("differs", f"run {name}: {len(found)} of {len(wanted.records)}, {wanted.status}"))


def example_of(record):
    texts = [(name, value) for name, value in record.items() if isinstance(value, str) and value.strip()]
    return dict(texts[:FIELDS])


def title_of(page):
    title = page.document.select_one("title")
    return [{"title": title.text}] if title and title.text.strip() else []


def offline(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise RuntimeError("a saved page must be read without the network")


def work(pipe, options):
    """The system ends this process at the cap on CPU time, which holds inside native code too."""
    sys.addaudithook(offline)
    warnings.simplefilter("ignore")
    faulthandler.register(signal.SIGXCPU, chain=True)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_DATA, (options.megabytes << 20,) * 2)
    _, hard = resource.getrlimit(resource.RLIMIT_CPU)
    while path := pipe.recv():
        resource.setrlimit(resource.RLIMIT_CPU, (math.ceil(time.process_time() + options.seconds), hard))
        with tempfile.TemporaryDirectory() as folder:
            trial = Trial(path, Path(folder), options.slow)
            trial.make()
        pipe.send(trial.findings)


def findings(paths, options):
    """One worker at a time; a new one takes over after a page has ended it."""
    context, paths = multiprocessing.get_context("spawn"), list(paths)
    while paths:
        pipe, far_end = context.Pipe()
        worker = context.Process(target=work, args=(far_end, options), daemon=True)
        worker.start()
        far_end.close()
        try:
            while paths:
                pipe.send(path := paths.pop(0))
                if not pipe.poll(20 * options.seconds):
                    yield path, [("hang", "waits without using the CPU")]
                    break
                yield path, pipe.recv()
        except EOFError:
            worker.join()
            yield path, [("hang" if worker.exitcode == -signal.SIGXCPU else "crash", f"exit {worker.exitcode}")]
        finally:
            worker.kill()
            worker.join()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seconds", type=float, default=30, help="the cap on a page's CPU time")
    parser.add_argument("--megabytes", type=int, default=2000, help="the cap on memory")
    parser.add_argument("--slow", type=float, default=2, help="name a step that takes more CPU seconds")
    parser.add_argument("--skip", type=int, default=0, help="go on after so many pages")
    parser.add_argument("--pages", type=int, help="stop after so many pages")
    options = parser.parse_args()
    paths = sorted(path for path in options.folder.rglob("*") if path.suffix.lower() in (".html", ".htm"))
    if not paths:
        parser.error(f"{options.folder} holds no page")
    random.Random(1).shuffle(paths)
    tally = Counter()
    for path, found in findings(paths[options.skip :][: options.pages], options):
        tally.update((kind for kind, _ in found), pages=1)
        for kind, detail in found:
            print(kind, path.relative_to(options.folder), detail, flush=True)
        if tally["pages"] % 50 == 0:
            print(dict(tally), flush=True)
    print(f"of {len(paths)} pages:", dict(tally))
    return any(tally[kind] for kind in FAULTS)


if __name__ == "__main__":
    sys.exit(main())
