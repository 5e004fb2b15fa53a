"""The templates, and the filters that they use. Everything that they print is escaped."""

import time
from datetime import UTC, datetime
from functools import cache
from importlib.resources import files
from typing import Any
from zoneinfo import ZoneInfo

import jinja2
from babel.dates import format_timedelta
from markupsafe import Markup

from studio import output
from studio.repository.access import may_edit
from studio.repository.runs import OPEN
from studio.scheduling import in_words
from studio.wording import counted

FOLDER = files("studio.resources") / "server"


def render(template: str, **values: Any) -> str:
    return _environment().get_template(f"{template}.html").render(values)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda name: (FOLDER / name).read_text("utf-8")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"when": _when, "lasting": _lasting, "counted": counted, "sentence": _sentence}
    environment.filters |= {"clock": _clock, "cron": in_words, "figure": "{:,}".format, "columns": output.columns}
    environment.globals |= {"may_edit": may_edit, "OPEN": OPEN, "now": time.time}
    return environment


def _when(moment: float) -> Markup:
    offset, exact = round(moment - time.time()), datetime.fromtimestamp(moment, UTC)
    words = "just now" if abs(offset) < 5 else format_timedelta(offset, add_direction=True, threshold=1, locale="en")
    return Markup('<time title="{:%Y-%m-%d %H:%M:%S} UTC">{}</time>').format(exact, words)


def _clock(moment: float, zone: str = "UTC", form: str = "%a %d %b, %H:%M") -> str:
    return datetime.fromtimestamp(moment, ZoneInfo(zone)).strftime(form)


def _lasting(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds < 120 else f"{seconds / 60:.0f} min"


def _sentence(message: object) -> str:
    text = str(message)
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?")) else ".")
