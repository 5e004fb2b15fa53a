"""JSON as people write and save it, with its faults in their words."""

import json
from collections import Counter
from typing import Any

from studio.errors import WrapperError
from studio.files import unfenced
from studio.limits import WRAPPER_DEPTH


def text_of(content: bytes | str) -> str:
    """A file of rules, in any encoding that JSON allows."""
    try:
        text = content if isinstance(content, str) else content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        raise WrapperError(f"is not UTF-8 text (byte {error.start}); save it as UTF-8") from None
    return unfenced(text.removeprefix("\ufeff"))


def parsed(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_each_once)
    except RecursionError:
        raise WrapperError(f"is nested deeper than the limit of {WRAPPER_DEPTH} levels") from None
    except json.JSONDecodeError as error:
        raise WrapperError(_json_fault(text, error)) from None
    except ValueError as error:
        raise WrapperError(f"is not valid JSON: {error}") from None


def _json_fault(text: str, error: json.JSONDecodeError) -> str:
    before, after = text[: error.pos].rstrip(), text[error.pos :]
    if not before and after[:1] in ("", "<"):
        return "is a page or other markup, not a wrapper" if after else "is empty"
    cause = error.msg
    if after.startswith(("//", "/*", "#")):
        cause = "JSON has no comments"
    elif before.endswith(",") and after.startswith(("}", "]")):
        cause = "there is a comma too many before the bracket"
    return f"is not valid JSON: {cause}: line {error.lineno} column {error.colno}"


def _each_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Of a field that is written twice, JSON would silently keep the last."""
    found = dict(pairs)
    if len(found) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        owner = f" of {found['name']!r:.60}" if "name" in found else ""
        raise WrapperError(f"the field {name!r:.60}{owner} is written twice")
    return found
