"""`studio.learn`."""

from collections.abc import Mapping, Sequence
from typing import Any

from studio.api.wrapper import Wrapper
from studio.learn import learn as learnt
from studio.page import Page


def learn(
    examples: Sequence[tuple[Page, Sequence[Mapping[str, Any]]]], many: bool | None = None, name: str = "wrapper"
) -> Wrapper:
    """A wrapper from pages, each with some of its records. With `many=None` the pages show if they are lists."""
    return Wrapper.of(learnt(examples, many, name))
