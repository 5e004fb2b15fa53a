import ast
from pathlib import Path

import studio.gui
from studio.gui import theme

ICON_ARGUMENT = {"icon": 0, "tool_button": 0, "button": 2, "add_item": 3}


def icon_names(call):
    at = ICON_ARGUMENT.get(getattr(call.func, "id", None) or getattr(call.func, "attr", None), len(call.args))
    given = [*call.args[at : at + 1], *(keyword.value for keyword in call.keywords if keyword.arg == "icon")]
    return [one.value for one in given if isinstance(one, ast.Constant) and one.value]


def test_every_icon_in_the_source_is_in_the_font(qapp):
    """Most panels and menus are built on first use, where a wrong name would only show up for a user."""
    trees = (ast.parse(path.read_bytes()) for path in Path(studio.gui.__file__).parent.rglob("*.py"))
    names = {
        name for tree in trees for call in ast.walk(tree) if isinstance(call, ast.Call) for name in icon_names(call)
    }
    assert len(names) > 40
    for name in names:
        image = theme.icon(name).pixmap(16, 16).toImage()
        assert any(image.pixelColor(x, y).alpha() for x in range(16) for y in range(16)), name
