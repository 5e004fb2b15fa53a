"""The wrapper as Python users hold it."""

from collections.abc import Iterator
from dataclasses import fields

from studio import model, storage
from studio.api.pages import checked_page
from studio.errors import faults_of
from studio.extract import Record, Result, check, each_record, extract
from studio.files import PathLike
from studio.page import Page


class Wrapper(model.Wrapper):
    """The model's wrapper, with the methods that need the rooms above it."""

    @classmethod
    def of(cls, wrapper: model.Wrapper) -> "Wrapper":
        return cls(**{field.name: getattr(wrapper, field.name) for field in fields(wrapper)})

    def extract(self, page: Page, raw: bool = False) -> Result:
        """The records of one page. `raw` skips typing and the resolving of links."""
        return extract(model.for_page(self, checked_page(page, "extract").is_data), page, raw)

    def records(self, page: Page, raw: bool = False) -> Iterator[Record]:
        """The records of one page, one at a time."""
        return each_record(model.for_page(self, checked_page(page, "records").is_data), page, raw)

    def save(self, path: PathLike) -> None:
        """Write the wrapper file, atomically."""
        storage.save(self, path)


def load(path: PathLike) -> Wrapper:
    """Read and check a wrapper file, or the one in an exported folder."""
    wrapper = storage.read(path)
    with faults_of(path):
        check(wrapper)
    return Wrapper.of(wrapper)
