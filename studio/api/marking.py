"""`studio.markup`."""

from studio.api.wrapper import Wrapper
from studio.learn import from_markup
from studio.page import Page


def markup(
    source: Page | str | bytes,
    *,
    start_tags: int = 2,
    end_tags: int = 1,
    expand_hrefs: bool = False,
    outside: str | None = None,
) -> Wrapper:
    """A wrapper from a source in which one record is marked: `(((BEGIN)))`, `(((name)))` at each field, `(((END)))`.

    `outside` is a pattern for the text between records; its named groups become fields of the records after it.
    """
    page = source if isinstance(source, Page) else Page(source)
    return Wrapper.of(
        from_markup(page, start_tags=start_tags, end_tags=end_tags, expand_hrefs=expand_hrefs, outside=outside)
    )
