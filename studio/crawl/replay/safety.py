"""Whether a request only reads, which is the condition for sending it again."""

import re

from studio.crawl.replay.fields import Message, fields_of, name_of

_MUTATION = re.compile(r"(?:^|\})\s*(?:#.*\s*)*(?:mutation|subscription)\b[\s\w]*[({@]")
_WRITING = re.compile(
    r"(?:add|create|insert|update|edit|save|set|delete|remove|destroy|clear|send|pay|buy|purchase|checkout|cancel"
    r"|subscribe|unsubscribe|vote|like|follow|mark|upload|register|signup|login|logout)(?![a-z])"
)
_OPERATION_FIELDS = ("action", "operationname", "op", "method", "cmd", "command", "task", "do")
_OVERRIDES = ("_method", "x-http-method-override")


def only_reads(message: Message) -> bool:
    """Whether nothing in the request says that it changes something. A GET does not, by HTTP's own rule.

    POST /api/search        {"query": "query Lamps {…}"}        action=more_lamps       True
    POST /cart/add          {"query": "mutation Buy {…}"}       action=deleteLamp       False
    """
    fields = fields_of(message)
    named = [(name_of(field).lower(), text) for field, text in fields.items()]
    if any(_MUTATION.search(text) for text in (message.body or "", *fields.values())):
        return False
    if any(name in _OVERRIDES and text.upper() not in ("GET", "POST") for name, text in named):
        return False
    if message.body is None:
        return True
    last_step = message.url.partition("?")[0].rstrip("/").rpartition("/")[2]
    operations = [last_step, *(text for name, text in named if name in _OPERATION_FIELDS)]
    return not any(_WRITING.match(text[:1].lower() + text[1:]) for text in operations)
