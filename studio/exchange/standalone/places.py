"""Places that one XPath cannot find: a table's columns, and runs of siblings."""

import copy
import itertools
import re
from collections.abc import Callable, Iterator

from lxml import etree

from studio.exchange.standalone.pages import Element, Page, select, visible_text

Start = Callable[[Element, Page], Element | None]
Stretch = Callable[[list[Element], Page], Iterator[Element]]
Cells = list[Element | None]


def span(cell: Element, name: str) -> int:
    digits = re.match(r"\s*([0-9]{1,6})", cell.get(name, ""))
    return int(digits[1]) if digits else 1


def laid_out(table: Element) -> dict[Element, Cells]:
    """Each row's cells by column. A merged cell stands at every place that it covers."""
    grid = {}
    for section in select("thead | tbody | tfoot", table):
        tall: dict[int, tuple[Element, float]] = {}  # By column: a cell, and the last row that it covers.
        for number, row in enumerate(select("tr", section)):
            cells, at = {place: cell for place, (cell, last) in tall.items() if last >= number}, 0
            for cell in select("td | th", row):
                while at in cells:
                    at += 1
                covered = range(at, min(at := at + (span(cell, "colspan") or 1), 1000))
                cells |= dict.fromkeys(covered, cell)
                if (height := span(cell, "rowspan") or float("inf")) > 1:
                    tall |= dict.fromkeys(covered, (cell, number + height - 1))
            grid[row] = [cells.get(place) for place in range(max(cells, default=-1) + 1)]
    return grid


def headings(grid: dict[Element, Cells]) -> list[str]:
    """From the leading rows in `thead` or of `th` cells; failing those, from the first row with several cells."""
    rows: list[Cells] = []
    for row, cells in grid.items():
        tags = {cell.tag for cell in cells if cell is not None and select("string()", cell)[0].strip()}
        if tags == {"th"} or select("parent::thead", row):
            rows.append(cells)
        elif rows or len(set(cells)) > 1:
            rows = rows or [cells]
            break
    rows = [cells for cells in rows if len(set(cells)) > 1] or rows  # A title across the table is no heading.
    stacks = ([cells[at] for cells in rows if at < len(cells)] for at in range(max(map(len, rows), default=0)))
    texts = ([visible_text(cell) for cell in dict.fromkeys(stack) if cell is not None] for stack in stacks)
    return [" ".join(filter(None, stack)).casefold() for stack in texts]


def column(which: str | int) -> Start:
    """The row's cell under this heading, or at this place from 1."""

    def cell(node: Element, page: Page) -> Element | None:
        for row in select("ancestor-or-self::tr[1][ancestor::table]", page.originals.get(node, node)):
            table = next(row.iterancestors("table"))
            if table not in page.tables:
                page.tables[table] = (grid := laid_out(table)), headings(grid)
            grid, names = page.tables[table]
            places = (
                [which - 1]
                if isinstance(which, int)
                else [at for at, name in enumerate(names) if name == which.casefold()]
            )
            return next((grid[row][at] for at in places[:1] if at < len(grid.get(row, ()))), None)
        return None

    return cell


def outside() -> Start:
    """For a rule that leaves a run: the page's own element, in place of its copy."""
    return lambda node, page: page.originals.get(node, node)


def runs(until: str = "false()", size: int | None = None, between: bool = False) -> Stretch:
    """Copy each match and its later siblings into an element. With `between`, the matches only separate."""

    def run(text: str | None, siblings: Iterator[Element], stops: set[Element], page: Page) -> Element:
        holder = etree.Element("run")
        holder.text, count = text, 0
        for sibling in siblings:
            if isinstance(sibling.tag, str):
                count, is_first = count + 1, not (holder.text or len(holder))
                ends = sibling in stops or select(f"self::*[{until}]", sibling) or count > (size or count)
                if ends and (not is_first or (between and sibling in stops)):
                    break
                page.originals.setdefault(holder, page.originals.get(sibling, sibling))
            holder.append(twin := copy.deepcopy(sibling))
            page.originals |= {
                one: page.originals.get(own, own) for one, own in zip(twin.iter(), sibling.iter(), strict=True)
            }
        return holder

    def stretch(matches: list[Element], page: Page) -> Iterator[Element]:
        stops, parents = set(matches), set()
        for match in matches:
            if not between:
                yield run(None, itertools.chain([match], match.itersiblings()), stops, page)
                continue
            found = [run(match.tail, match.itersiblings(), stops, page)]
            if (parent := match.getparent()) is not None and parent not in parents:
                parents.add(parent)
                found.insert(0, run(parent.text, iter(parent), stops, page))
            page.originals |= {one: match for one in found if one not in page.originals}  # These hold only text.
            yield from (one for one in found if select("*", one) or select("string()", one)[0].strip())

    return stretch
