import csv
import io
import json
import sqlite3
import tracemalloc
from contextlib import closing
from datetime import datetime

import openpyxl
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from studio.errors import StudioError
from studio.model import Property as P
from studio.output import FORMATS, columns, flat_rows, to_text, to_tsv, workbook, write_file
from studio.output.json_files import json_lines

BOOK = P(
    name="book",
    children=(
        P(name="full title"),
        P(name="price", type="money"),
        P(name="pages", type="integer"),
        P(name="day", type="date"),
        P(name="tags", many=True),
    ),
)
BOOKS = [
    {"full title": '=Ünï\x02, "x"', "price": -1.5, "pages": 12, "day": "2020-03-05", "tags": ["a", "b"]},
    {"full title": "007", "price": None, "pages": None, "day": "2020-03-05T10:00:00+02:00", "tags": []},
]
TEXT = P(name="row", children=(P(name="text"),))


def written(tmp_path, extension, records=BOOKS, bucket=BOOK, raw=False):
    path = tmp_path / f"out.{extension}"
    assert write_file(iter(records), bucket, path, raw=raw).records == len(records)
    return path


def test_json_and_json_lines_spell_names_with_underscores(tmp_path):
    wanted = [{name.replace(" ", "_"): value for name, value in book.items()} for book in BOOKS]
    assert json.loads(written(tmp_path, "JSON").read_bytes()) == wanted
    assert list(map(json.loads, written(tmp_path, "jsonl").read_bytes().splitlines())) == wanted


def test_xml_leaves_out_missing_values_and_stays_well_formed(tmp_path):
    first, second = etree.parse(written(tmp_path, "xml")).getroot()
    assert first.findtext("full_title") == '=Ünï\ufffd, "x"'
    assert first.xpath("tags/item/text()") == ["a", "b"]
    assert [child.tag for child in second] == ["full_title", "day", "tags"]


def test_csv_has_one_byte_order_mark_and_no_formula(tmp_path):
    content = written(tmp_path, "csv").read_bytes()
    assert content.startswith(b"\xef\xbb\xbffull_title,") and content.count(b"\xef\xbb\xbf") == 1
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))
    assert rows[1] == ['\'=Ünï\x02, "x"', "-1.5", "12", "2020-03-05", "a\nb"]


@given(st.text("=+-@;\t 1a(", min_size=1))
def test_no_cell_starts_a_formula_whichever_separator_the_spreadsheet_uses(text):
    line = to_text([{"text": text}], TEXT, "csv").split("\r\n")[1]
    for cell in [*line.split(";"), to_tsv([{"text": text}], TEXT).split("\n")[1]]:
        cell = cell.strip('"').lstrip()
        assert not cell.startswith(tuple("=+-@")) or cell[1:].isdigit()


def test_workbook_cells_are_typed(tmp_path):
    rows = list(openpyxl.load_workbook(written(tmp_path, "xlsx"))["book"].iter_rows(min_row=2))
    assert [cell.data_type for cell in rows[0]] == ["s", "n", "n", "d", "s"]
    assert [cell.value for cell in rows[1]] == ["007", None, None, datetime(2020, 3, 5, 8), None]


def test_workbook_text_that_looks_like_its_markup_stays_text(tmp_path):
    text = "<r><t>a</t></r></is></c><c><f>1+1</f></r>"
    assert openpyxl.load_workbook(written(tmp_path, "xlsx", [{"text": text}], TEXT))["row"]["A2"].value == text


def test_workbook_goes_on_in_another_sheet(tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "SHEET_ROWS", 2)
    book = openpyxl.load_workbook(written(tmp_path, "xlsx", [{"text": c} for c in "abc"], TEXT))
    assert [[row[0] for row in sheet.values] for sheet in book] == [["text", "a", "b"], ["text", "c"]]


def test_workbook_refuses_to_cut_a_text_short(tmp_path):
    with pytest.raises(StudioError, match="row 1, text: Excel holds"):
        written(tmp_path, "xlsx", [{"text": "x" * 40_000}], TEXT)


def test_sqlite_replaces_only_its_own_table(tmp_path):
    written(tmp_path, "sqlite", [{"text": "kept"}], TEXT)
    written(tmp_path, "sqlite")
    with closing(sqlite3.connect(written(tmp_path, "sqlite"))) as database:
        assert database.execute("SELECT price, pages FROM book").fetchall() == [(-1.5, 12), (None, None)]
        assert database.execute("SELECT * FROM row").fetchall() == [("kept",)]


def test_parquet_columns_are_typed_unless_raw(tmp_path):
    assert pyarrow.parquet.read_table(written(tmp_path, "parquet"))["day"][0].as_py() == datetime(2020, 3, 5)
    raw = written(tmp_path, "parquet", [{"price": "€4", "day": "5 March"}], raw=True)
    assert pyarrow.parquet.read_table(raw)["price"].to_pylist() == ["€4"]


@pytest.mark.parametrize("format", FORMATS)
def test_a_run_that_fails_leaves_the_old_file(tmp_path, format):
    def failing():
        yield BOOKS[0]
        raise KeyboardInterrupt

    path = written(tmp_path, format, [])
    before = path.read_bytes()
    with pytest.raises(KeyboardInterrupt):
        write_file(failing(), BOOK, path)
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


def test_an_unknown_extension_or_folder_is_named(tmp_path):
    with pytest.raises(StudioError, match=r"ends in one of \.jsonl"):
        write_file([], BOOK, tmp_path / "out.doc")
    with pytest.raises(StudioError, match="cannot be written"):
        write_file([], BOOK, tmp_path / "nowhere" / "out.csv")


def test_inner_records_repeat_the_outer_values_and_lists_take_rows_in_turn():
    offers = P(name="offers", many=True, children=(P(name="shop"),))
    reviews = P(name="reviews", many=True, children=(P(name="stars"),))
    link = P(name="link", follow=(P(name="size", children=(P(name="width"),)), reviews))
    bucket = P(name="item", children=(offers, link))
    records = [
        {"offers": [{"shop": "A"}, {"shop": "B"}], "link": "/1", "size": {"width": 3}, "reviews": [{"stars": 5}]},
        {"offers": [], "link": "/2", "size": None, "reviews": []},
    ]
    assert [column.name for column in columns(bucket)] == ["shop", "link", "width", "stars"]
    wanted = [["A", "/1", 3, None], ["B", "/1", 3, None], [None, "/1", 3, 5], [None, "/2", None, None]]
    assert list(flat_rows(records, bucket)) == wanted


def test_a_gap_in_a_list_keeps_its_place():
    records = [{"tags": [None, "b"]}]
    assert next(flat_rows(records, BOOK))[-1] == "\nb"
    assert "<item/>" in to_text(records, BOOK, "xml")


def test_the_json_lines_of_a_long_page_take_little_more_memory_than_their_text():
    records = [{"full title": f"Book {n}"} for n in range(5000)]
    tracemalloc.start()
    lines = json_lines(records, BOOK)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 * len(lines)
