import json

import pytest
from click.testing import CliRunner

import studio
from studio.cli.entry import studio as commands

PAGE = """<ul class=books><li><b>Dune</b><i>1.299,50 €</i><u>01/02/2020</u><a>epic</a><a>sand</a>
<li><b>Émile</b><i>7,00 €</i><u>03/04/2021</u><a>school</a></ul>"""
TITLES = [{"title": "Dune", "price": "1.299,50 €"}, {"title": "Émile", "price": "7,00 €"}]


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "page.html").write_text(PAGE, encoding="utf-8-sig")
    return lambda *arguments: CliRunner().invoke(commands, ["learn", *arguments])


def records(result):
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_values_on_the_command_line_give_a_wrapper_that_runs(run):
    result = run("page.html", "-v", "title=Dune", "-v", "price=1.299,50 €", "-o", "books.wrapper.json")
    assert records(result) == TITLES
    assert "2 records. Saved books.wrapper.json." in result.stderr
    wrapper = studio.load("books.wrapper.json")
    assert (wrapper.name, wrapper.extract(studio.Page(PAGE)).records) == ("books", TITLES)


def test_a_repeated_name_starts_the_next_example_and_brackets_make_a_list(run):
    values = ["title=Dune", "tags[]=epic", "tags[]=sand", "title=Émile", "tags[]=school"]
    found = records(run("page.html", *(f"--value={value}" for value in values)))
    assert [record["tags"] for record in found] == [["epic", "sand"], ["school"]]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("e.json", json.dumps(TITLES[:1])),
        ("e.json", "\ufeff" + json.dumps(TITLES[0], indent=2)),
        ("e.jsonl", "\r\n".join(map(json.dumps, TITLES)) + "\r\n"),
        ("e.csv", 'title,price\nDune,"1.299,50 €"\n'),
        ("e.csv", "\ufeffMy examples\r\n\r\ntitle;price;note\r\nDune;1.299,50 €;\r\n;;\r\n"),
        ("e.csv", 'title,price,Remarks\nDune,"1.299,50 €",checked\n'),
        ("e.txt", "title\tprice\nDune\t1.299,50 €\nÉmile\t\n"),
    ],
)
def test_files_as_people_save_them(run, tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    assert records(run("page.html", "-e", name)) == TITLES


def test_a_heading_becomes_a_valid_name(run, tmp_path):
    (tmp_path / "e.csv").write_text("Title,Price ($),tags[]\nDune,1.299,epic|sand\n".replace("1.299", '"1.299,50"'))
    assert records(run("page.html", "-e", "e.csv"))[1] == {"Title": "Émile", "Price": "7,00", "tags": ["school"]}


@pytest.mark.parametrize("price", ["1.2995E+03", "1,2995E+03", "1299.5", "1299,5"])
def test_capital_headings_and_a_spreadsheets_numbers(run, tmp_path, price):
    (tmp_path / "e.csv").write_text(f"TITLE;PRICE\nDune;{price}\n")
    assert records(run("page.html", "-e", "e.csv", "--type", "price=money"))[1] == {"TITLE": "Émile", "PRICE": 7}


def test_a_column_of_numbers_that_the_page_spells_in_two_ways(run, tmp_path):
    (tmp_path / "prices.html").write_text("<ul><li><h3>Dune</h3><b>$6.25</b><li><h3>Emma</h3><b>$1,207.50</b></ul>")
    (tmp_path / "e.csv").write_text("title,price\nDune,6.25\nEmma,1207.50\n")
    assert [record["price"] for record in records(run("prices.html", "-e", "e.csv"))] == [6.25, 1207.5]


def test_a_further_column_is_named_but_a_mistyped_value_is_refused(run, tmp_path):
    (tmp_path / "e.csv").write_text("title,Remarks\nDune,checked\n")
    assert "'Remarks' is left out" in run("page.html", "-e", "e.csv").stderr
    (tmp_path / "e.csv").write_text("title,tag\nDume,epic\n")
    assert "'Dume' is not on the page" in run("page.html", "-e", "e.csv").stderr


def test_types_and_the_question_of_day_and_month(run):
    given = ["page.html", "-v", "price=7,00 €", "-v", "day=03/04/2021", "--type", "price=money", "--type", "day=date"]
    asked = run(*given)
    assert asked.exit_code == 2
    assert "day and month cannot be told apart in '01/02/2020'" in asked.stderr
    assert records(run(*given, "--date-order", "dmy"))[0] == {"price": 1299.5, "day": "2020-02-01"}


def test_each_example_finds_its_own_page(run, tmp_path):
    for name in ("Desk", "Stool", "Bench"):
        (tmp_path / f"{name}.html").write_text(f"<h1>{name}</h1>")
    found = records(run("Desk.html", "Stool.html", "Bench.html", "-v", "name=Bench", "-v", "name=Desk"))
    assert found == [{"name": "Desk"}, {"name": "Stool"}, {"name": "Bench"}]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "give an example"),
        (["-v", "Dune"], "NAME=VALUE"),
        (["-v", "title=Dume"], "'Dume' is not on the page; the nearest text is 'Dune'"),
        (["-e", "none.csv"], "none.csv: cannot be read"),
        (["-e", "broken.json"], "broken.json: is not valid JSON"),
        (["-e", "names.csv"], "names.csv: holds no example"),
        (["-v", "title=Dune", "--type", "cost=money"], "no example has a value called 'cost'"),
        (["-v", "title=Dune", "--type", "title=colour"], "NAME=TYPE"),
    ],
)
def test_bad_input_is_named_and_nothing_is_saved(run, tmp_path, arguments, message):
    (tmp_path / "broken.json").write_text('[{"title": ')
    (tmp_path / "names.csv").write_text("title,price\n")
    result = run("page.html", *arguments, "-o", "w.json")
    assert (result.exit_code, message in result.stderr) == (2, True), result.stderr
    assert not (tmp_path / "w.json").exists()
