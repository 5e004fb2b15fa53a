"""The menu actions that other parts of the window trigger. They go by these ids, so that a label can be reworded."""

from enum import Enum, auto


class ActionId(Enum):
    RUN = auto()
    WATCH = auto()
    SEARCH = auto()
    REPAIR = auto()
    SCROLL = auto()
    SIGN_IN = auto()
    FIND_REQUEST = auto()
