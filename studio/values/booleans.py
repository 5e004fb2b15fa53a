"""Yes and no, as words and as signs."""

_YES = "true yes y ja oui sí si sì sim tak да はい 是 예 ✓ ✔ ✅ ☑ 🗸"
_NO = "false no n nein non não nee nej nie нет いいえ 否 아니요 ✗ ✘ ✕ ✖ ❌ × ☒ ☐"
_BOOLEANS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
_EMOJI_STYLE = "\ufe0f"


def read_boolean(text: str) -> bool | None:
    """True or False for a text that is one word or sign for yes or no, else None."""
    return _BOOLEANS.get(text.strip().removesuffix(_EMOJI_STYLE).casefold())
