"""A cap on a process's memory, where the system has one."""

import sys
from contextlib import suppress


def limit_memory(size: int | None) -> None:
    """None lifts it."""
    if sys.platform != "win32":
        import resource

        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        with suppress(ValueError, OSError):  # The system's own limit is lower.
            resource.setrlimit(resource.RLIMIT_DATA, (size or hard, hard))
