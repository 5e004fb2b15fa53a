"""A folder of labelled pages. docs/fitting.md gives its layout."""

import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.verify_cases import sites


class Corpus:
    """The sites whose name holds `only`. Archives are unpacked into a folder that lasts for the `with` block."""

    def __init__(self, folder, only=""):
        self.folder, self.only = Path(folder), only

    def __enter__(self):
        self._unpacked = TemporaryDirectory()
        return self

    def __exit__(self, *error):
        self._unpacked.cleanup()

    def sites(self, kind):
        """Return the folder and the labels of each site of a kind: `lists`, `detail` or `redesign`."""
        folder, archive = self.folder, self.folder / f"{kind}.tar.xz"
        if archive.exists():
            folder = Path(self._unpacked.name)
            if not (folder / kind).exists():
                with tarfile.open(archive) as tar:
                    tar.extractall(folder, filter="data")
        return [(site, truth) for site, truth in sites(folder, kind) if self.only in site.name]
