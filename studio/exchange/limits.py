"""The limits on other tools' files."""

IMPORTED_PROPERTIES = 2000  # In one imported file, with a part that is used twice counted twice.
IMPORTED_DEPTH = 12  # Levels of selectors inside each other.
SELECTOR_LENGTH = 2000  # Characters in one imported selector or pattern.
YAML_BYTES = 256 * 1024  # The size of a selectorlib file.
YAML_ALIASES = 30  # References to anchors in a selectorlib file, which can multiply its size.
