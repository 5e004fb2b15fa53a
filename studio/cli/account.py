"""studio account"""

from typing import Any

import click

from studio.cli.serve import storage_options


@click.command("account")
@click.argument("name")
@click.option("--admin", is_flag=True, help="Make it an administrator.")
@click.password_option(envvar="STUDIO_PASSWORD", hidden=True)
@storage_options
def command(name: str, admin: bool, password: str, **choices: Any) -> None:
    """On the server's machine: make an account, or give one a new password.

    \b
    Example:
      studio account admin --admin
    """
    from studio.extras import require

    require("cluster" if choices["database"].startswith("postgres") else "server")
    from studio.repository.repository import Repository
    from studio.server.settings import settings_for

    settings = settings_for(**choices)
    repository = Repository(settings.database_url, settings.key)
    repository.database.migrate()
    if user := repository.accounts.named(name):
        repository.accounts.set_password(user.id, password)
        repository.accounts.change(user.id, admin=admin or user.admin, active=True)
        click.echo(f"{user.name} has the new password. Its sessions and tokens have ended.", err=True)
    else:
        click.echo(f"{repository.accounts.create(name, password, admin=admin).name} can now sign in.", err=True)
    repository.database.close()
