"""The frozen wrapper, its edits and its file."""

from studio.model.clue import Clue
from studio.model.file import dumps, from_json, loads, read, save, to_json
from studio.model.names import file_name, name_fault, unique_name
from studio.model.property import Block, Mark, Property, Step, Trail, ValueType, walk
from studio.model.rule import Parallel, Rule, Run
from studio.model.validation import validate
from studio.model.wrapper import Wrapper

__all__ = [
    "Block",
    "Clue",
    "Mark",
    "Parallel",
    "Property",
    "Rule",
    "Run",
    "Step",
    "Trail",
    "ValueType",
    "Wrapper",
    "dumps",
    "file_name",
    "from_json",
    "loads",
    "name_fault",
    "read",
    "save",
    "to_json",
    "unique_name",
    "validate",
    "walk",
]
