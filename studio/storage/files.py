"""Wrapper files on this computer."""

from pathlib import Path

from studio import model
from studio.files import PathLike, write_bytes
from studio.model import Wrapper
from studio.storage.examples import keep_examples, with_examples
from studio.storage.masking import without_values
from studio.storage.secrets import with_secrets, without_tokens


def public_copy(wrapper: Wrapper) -> Wrapper:
    """The wrapper with no scraped value and no token. Nothing is stored, so a server can use this."""
    return without_tokens(without_values(wrapper)).wrapper


def shareable(wrapper: Wrapper) -> Wrapper:
    """The public copy, whose examples and tokens are kept on this computer, where `read` finds them."""
    public = without_values(wrapper)
    keep_examples(wrapper, public)
    return without_tokens(public, keep=True).wrapper


def save(wrapper: Wrapper, path: PathLike) -> None:
    """Write the wrapper's file atomically, and only if it can be read back."""
    content = model.dumps(shareable(wrapper))
    model.loads(content, str(path))
    write_bytes(path, content)


def linked_file(folder: Path, link: str) -> Path:
    """The file that a clue names, with or without its suffix. It need not exist."""
    spellings = [folder / f"{link}{suffix}" for suffix in (model.SUFFIX, ".json", "")]
    return next((path for path in spellings if path.exists()), spellings[-1])


def read(path: PathLike) -> Wrapper:
    """Read a wrapper file or an exported folder, with the examples and tokens that this computer has for it."""
    return with_secrets(with_examples(model.read(path)))
