"""studio login"""

import click


@click.command("login")
@click.argument("url", required=False)
@click.option("--user", prompt="User name", help="Your account on the server.")
@click.password_option(confirmation_prompt=False, envvar="STUDIO_PASSWORD", hidden=True)
def command(url: str | None, user: str, password: str) -> None:
    """Sign in to a wrapper server, for deploy, pull and the window. An API token is kept, and the password is not.

    \b
    Example:
      studio login http://127.0.0.1:8750
    """
    from studio.repository.client import Client

    client = Client.sign_in(Client.remembered(url).url, user, password)
    client.remember()
    click.echo(f"Signed in to {client.url} as {user}.", err=True)
