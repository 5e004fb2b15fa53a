"""Each run keeps its outcome. That of an earlier run is worked out from its failures and its message."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("runs", sa.Column("outcome", sa.JSON(), nullable=True))
    names = ("state", "failures", "message")
    runs = sa.table("runs", *map(sa.column, (*names, "max_pages")), sa.column("outcome", sa.JSON()))
    facts = (runs.c.failures, runs.c.message, runs.c.max_pages)
    connection = op.get_bind()
    for row in connection.execute(sa.select(*facts).where(runs.c.state == "done").distinct()).all():
        alike = [column == value for column, value in zip(facts, row, strict=True)]
        connection.execute(runs.update().where(runs.c.state == "done", *alike).values(outcome=_outcome(*row)))


def _outcome(failures: int, message: str, max_pages: int | None) -> dict[str, Any]:
    """The first schema's message named the limit that had cut a run short, which may be the one that was asked for."""
    reasons = []
    if failures:
        reasons.append({"cause": "unread_pages", "message": f"{failures:,} of its pages could not be read."})
    if message and not (max_pages and message.startswith(f"the limit of {max_pages:,} page")):
        reasons.append({"cause": "server_limit", "message": f"{message.capitalize()}."})
    return {
        "complete": not reasons,
        "reasons": reasons,
        "notes": [],
        "page_limit": max_pages if message else None,
        "first_rows": None,
    }
