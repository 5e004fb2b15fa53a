"""The fields in which a form asks for a run."""

from studio.repository.runs import Ask
from studio.repository.tables import Entry
from studio.server.pages.visit import Visit


def ask_of(visit: Visit, entry: Entry) -> Ask:
    """A keyword that is left empty takes its default, or is reported as missing."""
    typed = {name: visit.text(f"keyword.{name}") for name in visit.service.inputs_of(entry).keywords}
    keywords = {name: value for name, value in typed.items() if value}
    return Ask(keywords, visit.text("where") or None, visit.number("max_pages"), visit.text("urls").split())
