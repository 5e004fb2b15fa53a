"""Users get settings for notices, and read-only links to their data."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "subscriptions",
        *_owners("subscriptions"),
        sa.Column("sealed", sa.Text(), nullable=False),
        sa.Column("server_url", sa.Text(), nullable=False),
        sa.Column("remark", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("wrapper_id", "user_id", name="pk_subscriptions"),
    )
    op.create_table(
        "data_links",
        sa.Column("id", sa.Integer(), nullable=False),
        *_owners("data_links"),
        sa.Column("dataset", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("created", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_data_links"),
        sa.UniqueConstraint("digest", name="uq_data_links_digest"),
        sqlite_autoincrement=True,
    )
    for table, column in (("subscriptions", "user_id"), ("data_links", "user_id"), ("data_links", "wrapper_id")):
        op.create_index(f"ix_{table}_{column}", table, [column])


def _owners(table: str) -> list[sa.Column[int]]:
    return [
        sa.Column(name, sa.Integer(), sa.ForeignKey(to, name=f"fk_{table}_{name}", ondelete="CASCADE"), nullable=False)
        for name, to in (("wrapper_id", "wrappers.id"), ("user_id", "users.id"))
    ]
