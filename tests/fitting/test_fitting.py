"""The fitting script, on generated choices and generated sites."""

import json
import random
import tarfile

import pytest

from studio.segment.weights import SEGMENTATION
from tests.discover.pages import PLACES, PLANTS, each, framed
from tests.fitting import same_column, same_field, selector
from tests.fitting.__main__ import main
from tests.fitting.corpus import Corpus
from tests.fitting.fitting import Choice, Table, accuracy, fit, fold_of, held_out_weights

CARDS = [
    '<div class="card"><h3><a href="/p/{n}">{plant}</a></h3><p class="town">{place}</p></div>',
    '<article><h2><a href="/p/{n}">{plant}</a></h2><i>{place}</i> <b>${price}</b></article>',
    '<h3><a href="/p/{n}">{plant}</a></h3><p>{place}</p>',
]


def generated_choices(wins):
    """Four candidates with random features `a` and `b`, of which `wins` picks the right one."""
    chance, choices = random.Random(1), []
    for number in range(300):
        rows = [{"a": chance.random(), "b": chance.random()} for _ in range(4)]
        choices.append(Choice("T", "plain", f"site {number % 30}", rows, [row is wins(rows) for row in rows]))
    return choices


@pytest.mark.parametrize(("costs", "best"), [(False, max), (True, min)])
def test_a_fit_recovers_the_rule_behind_the_labels(costs, best):
    choices = generated_choices(lambda rows: best(rows, key=lambda row: 3 * row["a"] + row["b"]))
    table = Table({"a": 0.1, "b": 2, "unseen": -7}, costs=costs, caution=0.05)
    fitted = fit(table, choices)
    assert fitted["a"] / fitted["b"] == pytest.approx(3, rel=0.2)
    assert fitted["unseen"] == -7
    assert accuracy(table, choices, dict.fromkeys(range(3), table.weights))["plain"] < 0.6
    assert accuracy(table, choices, held_out_weights(table, choices))["plain"] > 0.9


def test_a_weight_keeps_its_sign():
    choices = generated_choices(lambda rows: max(rows, key=lambda row: row["a"] - row["b"]))
    assert fit(Table({"a": 1, "b": 1}), choices)["b"] == 0.01


def test_what_only_one_site_teaches_does_not_count_as_held_out():
    choices = [Choice("T", "plain", f"site {n}", [{"a": 1}, {f"own {n}": 1}], [False, True]) for n in range(9)] * 20
    assert {fold_of(choice.site) for choice in choices} == {0, 1, 2}
    weights = {"a": 1} | {f"own {n}": -0.5 for n in range(9)}
    table = Table(weights, bounds={name: (-9, 9) for name in weights if name != "a"})
    assert accuracy(table, choices, dict.fromkeys(range(3), fit(table, choices))) == {"plain": 1}
    assert accuracy(table, choices, held_out_weights(table, choices)) == {"plain": 0}


def write_site(folder, pages, truth):
    folder.mkdir(parents=True)
    for name, body in pages.items():
        (folder / name).write_text(framed(body).document.html, "utf-8")
    (folder / "truth.json").write_text(json.dumps(truth), "utf-8")


def plants(start):
    return [{"title": PLANTS[n], "town": PLACES[n]} for n in range(start, start + 6)]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """Three sites with a list, whose second page has a badge before each title, and two redesigns in an archive."""
    root = tmp_path_factory.mktemp("corpus")
    for number, card in enumerate(CARDS):
        later = card.replace("<a ", '<a href="/new">New</a><a ')
        pages = {"1.html": each(card), "2.html": each(later, start=6)}
        write_site(root / "lists" / f"made--{number}", pages, {"1.html": plants(0), "2.html": plants(6)})
    packed = tmp_path_factory.mktemp("packed") / "redesign"
    pages = {"old.html": each(CARDS[0]), "new.html": each(CARDS[1], start=6)}
    write_site(packed / "made--new", pages, {"old.html": plants(0), "new.html": plants(6)})
    old = f'<h1>{PLANTS[0]}</h1><p class="town">{PLACES[0]}</p>'
    new = f"<h2>{PLANTS[1]}</h2><dl><dt>Town</dt><dd>{PLACES[1]}</dd></dl>"
    labels = {name: {"title": [PLANTS[n]], "town": [PLACES[n]]} for n, name in enumerate(pages)}
    write_site(packed / "made--single", {"old.html": old, "new.html": new}, labels)
    with tarfile.open(root / "redesign.tar.xz", "w:xz") as archive:
        archive.add(packed, "redesign")
    return root


def test_the_script_prints_scores_and_a_whole_table_and_then_needs_only_its_cache(corpus, tmp_path, capsys):
    cache = ["--cache", str(tmp_path / "choices.json")]
    main(["segmentation", str(corpus), *cache])
    printed = capsys.readouterr().out
    scores, table = printed.split("SEGMENTATION = ")
    for kind in ("first and fullest", "any two", "one value", "main list", "remembered list"):
        [line] = [line for line in scores.splitlines() if kind in line]
        assert line.split()[-3:] == ["1.000"] * 3
    [own] = [line for line in scores.splitlines() if "own layouts" in line]
    assert own.split()[-3:] == ["1.000", "1.000", "-"]
    assert json.loads(table).keys() == SEGMENTATION.keys()
    main(["segmentation", str(tmp_path), *cache])
    assert capsys.readouterr().out == printed


@pytest.mark.parametrize(("decision", "only"), [(same_field, "--single"), (same_column, "made"), (selector, "made")])
def test_the_other_tables_get_choices_in_their_own_features(corpus, decision, only):
    with Corpus(corpus, only) as sites:
        choices = [choice for choice in decision.choices(sites) if any(choice.right) and not all(choice.right)]
    assert choices
    for name in {choice.table for choice in choices}:
        table, own = decision.TABLES[name], [choice for choice in choices if choice.table == name]
        fitted = fit(table, own)
        assert fitted.keys() == table.weights.keys()
        assert fitted != table.weights


def test_a_folder_without_labels_is_named(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["selector", str(tmp_path)])
    assert f"{tmp_path} has no labelled site" in capsys.readouterr().err
