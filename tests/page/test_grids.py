"""Which rows of `div`s are a table, and which cell is under which heading."""

import pytest

import studio
from studio.page import div_grid_of, visible_text


def under(html, heading, row=".row"):
    page = studio.Page(html)
    found = []
    for one in page.document.select(row):
        grid = div_grid_of(one, page.div_grids)
        cell = grid and grid.cells(one).get(grid.place_of(heading))
        found.append(cell and visible_text(cell))
    return found


def cells(role, *texts):
    return "".join(f"<div role={role} aria-colindex={at}>{text}</div>" for at, text in texts)


def test_cells_go_by_their_stated_column_and_pinned_rows_are_one():
    head = f"<div role=row>{cells('columnheader', (1, 'Ship'), (2, 'Berth'), (3, 'Cargo'))}</div>"
    pinned = f"<div role=row class=row aria-rowindex=2>{cells('gridcell', (1, 'Marta'))}</div>"
    rest = f"<div role=row aria-rowindex=2>{cells('gridcell', (3, 'Salt'), (2, 'B4'))}</div>"
    assert under(f"<div role=grid>{head}<div>{pinned}</div><div>{rest}</div></div>", "Cargo") == ["Salt"]


def test_a_row_with_a_cell_too_few_shifts_nothing():
    rows = "<p class=row><b>Marta</b><b>B4</b><b>Salt</b></p>" * 3 + "<p class=row><b>Orla</b><b>Coal</b></p>"
    html = f"<div><p class=head><b>Ship</b><b>Berth</b><b>Cargo</b></p>{rows}</div>"
    assert under(html, "Berth") == ["B4", "B4", "B4", None]


@pytest.mark.parametrize(
    "head",
    [
        "<p><b>Ship</b><b>Berth</b><b>Cargo</b></p>",
        "<p class=list-header><b>Ship</b><b>24 results</b><b>Sort</b></p>",
        "<p class=list-header><b>Ship</b><b>All</b><select><option>Newest</select></p>",
    ],
)
def test_cards_under_a_title_bar_are_no_table(head):
    rows = "<p class=row><b>Marta</b><b>B4</b><b>Salt</b></p>" * 3
    assert under(f"<div>{head}{rows}</div>", "Ship") == [None] * 3
