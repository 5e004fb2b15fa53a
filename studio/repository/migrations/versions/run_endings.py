"""A run that is done says in a word how it ended, and a schedule why someone else paused it."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("schedules", sa.Column("remark", sa.Text(), nullable=False, server_default=""))
    op.add_column("runs", sa.Column("ending", sa.Text(), nullable=True))
    runs = sa.table("runs", *map(sa.column, ("state", "records", "ending")), sa.column("outcome", sa.JSON()))
    ending = sa.case(
        (runs.c.outcome["complete"].as_boolean(), "complete"), (runs.c.records > 0, "incomplete"), else_="failed"
    )
    op.execute(runs.update().where(runs.c.state == "done").values(ending=ending))
