import os
import shutil
import subprocess
import sys
from importlib.metadata import version

import pytest
from click.testing import CliRunner

from studio.cli.entry import COMMANDS, main, studio


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_an_example(name):
    shown = CliRunner().invoke(studio, [name, "--help"]).output
    assert f"studio {name}" in shown.partition("Example")[2]


def test_windows_is_told_to_leave_a_star_as_it_is(monkeypatch):
    calls = []
    monkeypatch.setattr("studio.cli.entry.studio.main", lambda **settings: calls.append(settings))
    main()
    assert [settings["windows_expand_args"] for settings in calls] == [False]


def test_the_version():
    assert CliRunner().invoke(studio, ["--version"]).output == f"Wrapper Studio, version {version('wrapper-studio')}\n"


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize(
    ("words", "offered"),
    [("ex", ["export"]), ("export a b --as scr", ["script", "scrapy"]), ("run --max-p", ["--max-pages"])],
)
def test_bash_completes(words, offered):
    script = f"""eval "$(_STUDIO_COMPLETE=bash_source studio)"
    COMP_WORDS=(studio {words}); COMP_CWORD={len(words.split())}; _studio_completion studio; echo "${{COMPREPLY[@]}}" """
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])  # noqa: PTH120
    done = subprocess.run(["bash", "-c", script], env=os.environ | {"PATH": path}, capture_output=True, text=True)
    assert done.stdout.split() == offered, done.stderr


@pytest.mark.parametrize("words", ["run", "run books.json", "open", "check", "repair", "export", "import"])
def test_file_names_are_completed(words):
    asked = {
        "_STUDIO_COMPLETE": "bash_complete",
        "COMP_WORDS": f"studio {words} ",
        "COMP_CWORD": str(len(words.split()) + 1),
    }
    assert CliRunner().invoke(studio, env=asked, prog_name="studio").output.strip() == "file,"
