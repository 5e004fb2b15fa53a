"""How much each sign counts."""

from studio.verify.repair.evidence import QUICK, SLOW

ALONE = dict.fromkeys([*QUICK, *SLOW], 1.0) | {
    "same_values": 6,
    "aside": -1,
    "hidden": -1,
    "from_part": -1,
    "from_steps": 0,
    "shape": 3,
    "length": 3,
    "stated_by_name": 4,
    "from_stated": 2,
    "nothing": 8,
}
COLUMN = ALONE | {"vocabulary": 3, "spelling": 2, "filled": 3, "variety": 2}
