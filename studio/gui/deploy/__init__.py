"""Deploying the open wrapper to a server, and opening one from there."""

from studio.gui.parts import Studio


def install(studio: Studio) -> None:
    def deploy() -> None:
        from studio.gui.deploy.deploying import DeployDialog

        DeployDialog(studio).open()

    def pull() -> None:
        from studio.gui.deploy.opening import OpenDialog

        OpenDialog(studio).open()

    studio.shell.add_action("File", "Deploy to server…", deploy, icon="cloud-upload-outline")
    studio.shell.add_action("File", "Open from server…", pull, icon="cloud-download-outline")
