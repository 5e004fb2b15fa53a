"""Other tools' rules, for Python users."""

import warnings

from studio.api.wrapper import Wrapper
from studio.exchange.importers.importing import import_file
from studio.files import PathLike


class ImportRulesWarning(UserWarning):
    """A part of the imported file that the wrapper does not carry over as it was."""


def import_rules(path: PathLike) -> Wrapper:
    """A wrapper from a Web Scraper sitemap, a Crawl4AI schema or a selectorlib template.

    Each part that cannot be carried over is named in an ImportRulesWarning.
    """
    imported = import_file(path)
    for omission in imported.omitted:
        warnings.warn(f"{path}: {omission}", ImportRulesWarning, stacklevel=2)
    return Wrapper.of(imported.wrapper)
