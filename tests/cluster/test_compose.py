"""No Docker engine is needed: the compose file is read, and its commands are parsed by the real command line."""

from pathlib import Path

import yaml

from studio.cli.entry import studio

PACKAGING = Path(__file__).parents[2] / "packaging"


def test_every_queue_has_a_worker_and_every_command_is_right():
    services = yaml.safe_load((PACKAGING / "compose.yaml").read_text())["services"]
    queues = []
    for service in (one for one in services.values() if "build" in one):
        name, *arguments = service["command"]
        command = studio.get_command(None, name)
        queues += command.make_context(name, arguments).params.get("queues", ())
        assert {"STUDIO_DATABASE", "STUDIO_REDIS"} <= service["environment"].keys() & {p.envvar for p in command.params}
        assert f" AS {service['build']['target']}\n" in (PACKAGING / "Dockerfile").read_text()
    assert sorted(queues) == ["browser", "pages", "verify"]
