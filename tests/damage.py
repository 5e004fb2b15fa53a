"""Seeded damage to the files that users bring."""

import random

_PATCHES = [
    b"",
    b"\xff",
    b"\xef\xbb\xbf",
    b"!!",
    b"(((",
    b")))",
    *(bytes([byte]) for byte in b"\0\r\n\t \"',;:&*<>[]{}/\\9"),
]


def damaged(content, seed):
    chance = random.Random(seed)
    for _ in range(chance.randint(1, 3)):
        at, other = chance.randint(0, len(content)), chance.randint(0, len(content))
        patch = chance.choice(_PATCHES) if chance.random() < 0.8 else content[other : other + 20]
        content = content[:at] + patch + content[at + chance.randint(0, 6) :]
    return content
