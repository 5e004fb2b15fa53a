"""Wrappers get a description and their form's choices, runs a log, and API tokens an expiry and a last use."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("wrappers", sa.Column("description", sa.Text(), nullable=False, server_default=""))
    op.add_column("wrappers", sa.Column("choices", sa.JSON(), nullable=True))
    op.add_column("runs", sa.Column("log", sa.JSON(), nullable=True))
    op.add_column("tokens", sa.Column("used", sa.Double(), nullable=True))
    op.add_column("tokens", sa.Column("is_session", sa.Boolean(), nullable=False, server_default=sa.false()))
    tokens = sa.table("tokens", sa.column("expires"), sa.column("is_session", sa.Boolean()))
    op.execute(tokens.update().where(tokens.c.expires.is_not(None)).values(is_session=True))
