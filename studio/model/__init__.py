"""The frozen wrapper, its edits and its file."""

from studio.model.clue import Clue
from studio.model.file import dumps, from_json, loads, read, to_json
from studio.model.fingerprint import Fingerprint
from studio.model.memory import Memory
from studio.model.names import file_name, name_fault, unique_name
from studio.model.property import Block, Mark, Property, Step, Trail, ValueType, every_property, map_properties, walk
from studio.model.rule import Parallel, Rule, Run
from studio.model.validation import validate
from studio.model.wrapper import Wrapper

__all__ = [
    "Block",
    "Clue",
    "Fingerprint",
    "Mark",
    "Memory",
    "Parallel",
    "Property",
    "Rule",
    "Run",
    "Step",
    "Trail",
    "ValueType",
    "Wrapper",
    "dumps",
    "every_property",
    "file_name",
    "from_json",
    "loads",
    "map_properties",
    "name_fault",
    "read",
    "to_json",
    "unique_name",
    "validate",
    "walk",
]
