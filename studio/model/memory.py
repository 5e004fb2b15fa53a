"""What a learnt property keeps of its examples, to learn again and to repair."""

from dataclasses import dataclass

from studio.model.fingerprint import Fingerprint


@dataclass(frozen=True, kw_only=True)
class Memory:
    """It plays no part in extraction. Long texts are kept by their start. In a file, each text is a mask."""

    values: tuple[str, ...] = ()  # The examples, as the page spelt them; of a container, its records' texts.
    excluded: tuple[str, ...] = ()  # Matches that the user rejected.
    traits: Fingerprint | None = None

    @property
    def texts(self) -> tuple[str, ...]:
        """Every value that it holds."""
        return (*self.values, *self.excluded, *(self.traits.values if self.traits else ()))
