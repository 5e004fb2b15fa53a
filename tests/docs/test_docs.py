"""The manual's examples run, and its links lead somewhere."""

import json
import re
import shlex

import pytest

from studio import model
from studio.cli.entry import studio as cli
from studio.demo.site import SampleSite
from studio.extract import check
from tests.docs import limits_page
from tests.docs.desk import lay_out

ROOT = limits_page.ROOT
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)


def blocks(path, language):
    fenced = re.findall(r"^```(\w*)\n(.*?)^```", path.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    return [code for kind, code in fenced if kind == language]


def holding(text):
    return pytest.mark.parametrize(
        "path", [path for path in PAGES if text in path.read_text("utf-8")], ids=lambda path: path.name
    )


@holding("```python")
def test_python_examples_run(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with SampleSite() as site:
        names = lay_out(site)
        for code in blocks(path, "python"):
            exec(compile(code, path.name, "exec"), names)


@holding('```json\n{"format"')
def test_whole_wrappers_are_valid(path):
    for code in blocks(path, "json"):
        if code.startswith('{"format"'):
            check(model.from_json(json.loads(code)))


@holding("\nstudio ")
def test_commands_take_the_options_shown(path):
    lines = "".join(blocks(path, "") + blocks(path, "sh")).replace("\\\n", " ").splitlines()
    for words in (shlex.split(line, comments=True) for line in lines if re.match(r"studio [a-z]+ ", line)):
        command = cli.get_command(None, words[1])
        known = {option for param in command.params for option in (*param.opts, *param.secondary_opts)}
        assert {word.partition("=")[0] for word in words if re.match(r"--?[a-z]", word)} <= known


@each_page
def test_links_lead_to_files(path):
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)[^)\s]*\)", path.read_text("utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [path.name for path in PAGES[1:] if f"docs/{path.name}" not in readme] == []


def test_the_limits_page_is_current():
    assert (ROOT / "docs" / "limits.md").read_text("utf-8") == limits_page.page(), (
        "run: python -m tests.docs.limits_page"
    )
