"""How counts, times and other people's texts are spelt in messages."""

import time


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}…"


def printable(text: str) -> str:
    """One line, with a space for each character that could steer a terminal or end a comment."""
    return "".join(character if character.isprintable() else " " for character in text)


def local_time(moment: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(moment))
