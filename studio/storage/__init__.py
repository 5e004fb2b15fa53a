"""Saving and sharing a wrapper without what is private in it, and reading it back whole on its author's computer.

In memory, a wrapper may hold scraped examples and addresses with tokens. Whatever leaves the program holds masks and
`{secret:NAME}` in their place. The examples go to the data folder, and the tokens to the keyring.
"""

from typing import TYPE_CHECKING

from studio.lazy import lazy_names

if TYPE_CHECKING:
    from studio.storage.files import linked_file, public_copy, read, save, shareable
    from studio.storage.masking import without_values
    from studio.storage.secrets import with_secrets, without_tokens
else:
    __getattr__ = lazy_names(__name__)

__all__ = [
    "linked_file",
    "public_copy",
    "read",
    "save",
    "shareable",
    "with_secrets",
    "without_tokens",
    "without_values",
]
