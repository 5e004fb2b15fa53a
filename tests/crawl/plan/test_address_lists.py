"""No line of a list of addresses is dropped, cut or merged without being named."""

import csv
import io
import random

import pytest

from studio import StudioError
from studio.crawl.plan.address_lists import addresses_in, as_list_text

A, B = "http://shop.example/a", "https://shop.example/b?x=1,2"
C = "https://shop.example/c"


@pytest.mark.parametrize(
    "text",
    [
        f"{A}\n{B}",
        f"  {A} \r\n\r\n# http://old.example/\r\n{B}\r\n",
        f"{A}\r{B}",
        f"{A} {B}",
        f"{A}, {B},",
        f"{A} # the first\n{B} (the second)",
        f"- [One]({A})\n- <{B}>",
        f"1. {A}\n2. Two: {B}",
        f"url\n{A}\nurl\n{B}",
        f'Shops\nname,url,note\nOne,{A},x\n,,\nTwo,"{B}",y',
        f'name,url,note\nOne,{A},"two\nlines"\n#2,"{B}"',
        f'name,url\n"Shop\nOne",{A}\nTwo,"{B}"',
        f"url;note\n{A};x\n{B};y",
        f"sep=;\n{A};Shop A\n{B};Shop B",
        f'{A},Shop A\n"{B}",B',
        f"One\t{A}\nTwo\t{B}",
    ],
)
def test_lists_as_people_write_them(text):
    assert addresses_in(text) == [A, B]


@pytest.mark.parametrize("text", [f"name,url\nOne,{A} b.html", f"{A} b.html", f'"{A} b.html"', f"{A} b.html,Shop A"])
def test_a_space_does_not_cut_an_address(text):
    assert addresses_in(text) == [f"{A}%20b.html"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds no addresses"),
        (f"{A}\nshop.example/b", "line 2: 'shop.example/b' lacks its https"),
        (f"www.shop.example\n{A}", "line 1: .* lacks its https"),
        (f"{A}\nhtps://shop.example/b", "line 2: .* lacks its https"),
        (f"url,image\n{A},{C}\nshop.example/b,{C}2", "line 3: .* lacks its https"),
        (f"name,url\nA,{A}\nB,see above", "line 3: 'B,see above' has no address"),
        (f"name,url\nB,to come\nA,{A}", "line 2: 'B,to come' has no address"),
        (f"name,url\nA,{A}\nB,{B}", "line 3: .* has more cells"),
        (f'name,url\n"A,{A}\nB,{C}', "line 2: a quote is not closed"),
        (f"{A}?q=red shoes", "line 1: .* has words after its address"),
        (f"{A},One\n{C},Two", "line 1: .* may end at its ','"),
    ],
)
def test_a_line_that_would_be_lost_or_misread_is_named(text, cause):
    with pytest.raises(StudioError, match=cause):
        addresses_in(text)


def test_titles_and_repetitions_are_noted():
    notes = []
    assert addresses_in(f"My shops\nurl\n{A}\n{C}\n{A}", note=notes.append) == [A, C]
    assert [note.split(":")[0] for note in notes] == ["the list, line 1", "the list, line 5"]
    assert "line 3" in notes[1]


@pytest.mark.parametrize("seed", range(40))
def test_any_spreadsheet_gives_its_column_and_so_does_its_text(seed):
    draw = random.Random(seed)
    ends = ["", "?x=1,2", ";jsession=5", "/my page", "?a=b|c", "/it's"]
    addresses = [f"https://shop.example/{number}{draw.choice(ends)}" for number in range(draw.randint(1, 6))]
    rows = [["name", "url"]] + [[draw.choice(["Ann", 'A "B"', "x, y; z", ""]), address] for address in addresses]
    sheet, order = io.StringIO(), draw.choice([1, -1])
    writer = csv.writer(sheet, delimiter=draw.choice(",;\t|"), quoting=draw.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]))
    writer.writerows(row[::order] for row in rows)
    wanted = [address.replace(" ", "%20") for address in addresses]
    assert addresses_in(sheet.getvalue()) == wanted
    assert addresses_in(as_list_text(wanted)) == wanted
