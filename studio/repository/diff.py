"""What changed between two versions."""

from difflib import unified_diff

from studio.repository.limits import DIFF_LINES


def diff(old: str, new: str, old_name: str, new_name: str) -> list[str]:
    """The lines of a unified diff; none where the two are equal."""
    before, after = old.rstrip("\n").split("\n"), new.rstrip("\n").split("\n")
    if before == after:
        return []
    if max(len(before), len(after)) <= DIFF_LINES:  # Aligning is quadratic at worst.
        return list(unified_diff(before, after, old_name, new_name, lineterm=""))
    heading = [f"--- {old_name}", f"+++ {new_name}", f"@@ -1,{len(before)} +1,{len(after)} @@"]
    return heading + [f"-{line}" for line in before] + [f"+{line}" for line in after]
