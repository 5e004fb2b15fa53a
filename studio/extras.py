"""The optional parts of the product, and the line that installs one that is missing."""

from importlib.util import find_spec

from studio.errors import StudioError

EXTRAS = {
    "gui": "PySide6",
    "browser": "playwright",
    "server": "fastapi",
    "cluster": "dramatiq",
    "databases": "pymysql",
    "notices": "apprise",
    "mcp": "mcp",
}


def is_installed(extra: str) -> bool:
    return find_spec(EXTRAS[extra]) is not None


def install_line(extra: str) -> str:
    return f'pip install ".[{extra}]"'


def require(extra: str) -> None:
    if not is_installed(extra):
        raise StudioError(f"this needs the {extra} extra. In the Wrapper Studio folder, run: {install_line(extra)}")
