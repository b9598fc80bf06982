"""Where the table is among a grid's titles, notes and empty space."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.errors import ExplorerError
from explorer.tables.reading.grid import Grid, Rows, filled, flags, tidy
from explorer.tables.reading.header import Shape, find_header, is_word
from explorer.tables.reading.limits import require_shape
from explorer.text import _

_TOP_ROWS, _BOTTOM_ROWS = 60, 40
_NOTE = re.compile(r"[#*※†©]|備註|附註|註|注[:：]|說明|说明|資料來源|数据来源|.*\D[:：]( |$)", re.I)
_TOTAL = re.compile(r"((grand |sub)?totals?|sum|summe|gesamt|[合總总小]\s*[計计]|總和)[:：]?", re.I)
_AVERAGE = re.compile(r"(average|mean|平均值?)[:：]?", re.I)


@dataclass(frozen=True)
class Layout:
    header: int  # counted from 1; 0 if there is none
    names: dict[int, str]  # by position in the grid
    body: Rows
    skipped: Rows  # rows with something in them that are neither the header nor data


def find_layout(grid: Grid, header: int | None) -> Layout:
    has_cell = [filled(column) for column in grid.columns]
    counts = np.zeros(len(grid.lengths), dtype=np.intp)
    for column in has_cell:
        counts += column
    used = np.flatnonzero(counts)
    if header and header - 1 not in used:
        raise ExplorerError(_("Row {row} is empty, so it cannot be the header.", row=header))
    body = used[used >= (header or 0)]
    _require_rows(body)
    top = grid.rows(body[:_TOP_ROWS])
    shape = Shape.of(top)
    if header is None:
        names_at, start = find_header(top, body[:_TOP_ROWS], shape)
        header = 0 if names_at is None else int(body[names_at]) + 1
        body = body[start:]
        _require_rows(body)
    titles = grid.rows(np.array([header - 1]))[0] if header else None
    body = _without_interruptions(grid, _without_footer(grid, body, shape), counts, titles, shape)
    _require_rows(body)
    require_shape(len(body), 0, margin=0)

    live = [place for place, cells in enumerate(has_cell) if cells[body].any() or (titles and titles[place])]
    width = int(grid.lengths[header - 1] if header else np.bincount(grid.lengths[body]).argmax())
    if titles and live[-1] == width and _has_row_names(grid, body, width):
        titles = ("", *titles)
    elif live[-1] >= width:
        first = min(body[cells[body]].min(initial=body[-1]) for cells in has_cell[width:])
        _refuse_long_row(int(first), width)
    names = _unique([titles[place] for place in live]) if titles else [f"V{n + 1}" for n in range(len(live))]
    counts[body] = 0
    skipped = np.flatnonzero(counts)
    return Layout(header, dict(zip(live, names, strict=True)), body, skipped[skipped != header - 1])


def _require_rows(body: Rows) -> None:
    if not len(body):
        raise ExplorerError(_("The file has no rows of data."))


def _refuse_long_row(position: int, width: int) -> None:
    raise ExplorerError(
        _(
            "Row {row} has more than the table's {count} cells. Put quotation marks round a cell that "
            "contains the separator, or choose another separator or header row.",
            row=position + 1,
            count=width,
        )
    )


def _has_row_names(grid: Grid, body: Rows, width: int) -> bool:
    """R writes a name before each row, and no header cell above the names."""
    names = grid.columns[0].take(body).to_pylist()
    numbered = names == [str(number + 1) for number in range(len(names))]
    named = len(set(names)) == len(names) and not any(name.lstrip("-").isdigit() for name in names)
    return bool((grid.lengths[body] == width + 1).all()) and len(body) > 1 and (numbered or named)


def _without_footer(grid: Grid, body: Rows, shape: Shape) -> Rows:
    """Footnotes and totals are the rows at the end that do not look like those above them."""
    last = body[-_BOTTOM_ROWS:]
    end = len(body)
    gaps = [after - before > 1 for before, after in pairwise(last)]
    below_gap = last[1:][gaps][-1] if 0 < sum(gaps) < len(gaps) / 2 else body[-1] + 1
    for position, row in zip(last[:0:-1], grid.rows(last[:0:-1]), strict=True):
        place, first = next((place, cell) for place, cell in enumerate(row) if cell)
        summary = _TOTAL.fullmatch(first) or (
            _AVERAGE.fullmatch(first) and (place in shape.typed or position >= below_gap)
        )
        if not summary and not _is_note(
            row, shape, position >= below_gap, grid.lengths[position] < grid.lengths[body[0]]
        ):
            break
        if place not in shape.typed and pc.equal(grid.columns[place], first).true_count > 1:
            break  # a category, however odd it looks
        end -= 1
    return body[:end]


def _is_note(row: tuple[str, ...], shape: Shape, set_apart: bool, unpadded: bool) -> bool:
    cells = [(place, cell) for place, cell in enumerate(row) if cell]
    place, first = cells[0]
    values, words = shape.count(row)
    if not is_word(first):
        return False
    if len(cells) == 1 and shape.width > 1:
        long = len(first.encode()) > 30
        return bool(set_apart or unpadded or long or (words and place == shape.left) or _NOTE.match(first))
    if _NOTE.match(first):
        return place in shape.typed or unpadded or set_apart or (bool(shape.typed) and not values)
    return set_apart and words > values


def _without_interruptions(
    grid: Grid, body: Rows, counts: Rows, titles: tuple[str, ...] | None, shape: Shape
) -> Rows:
    """Comments among the rows, and the header again where files were joined."""
    if shape.width == 1:
        return body
    first = grid.columns[shape.left]
    unwanted = flags(pc.starts_with(first, "# ")) & ((counts == 1) | (shape.left in shape.typed))
    if titles and shape.typed:
        again = np.flatnonzero(flags(pc.equal(first, pa.scalar(titles[shape.left]))))
        for column, title in zip(grid.columns, titles, strict=True):
            if len(again) > 1:
                again = again[flags(pc.equal(column.take(again), title))]
        unwanted[again] = True
    return body[~unwanted[body]]


def _unique(titles: list[str]) -> list[str]:
    """Blank and repeated names are filled in as pandas does."""
    wanted = [tidy(title) or f"Unnamed: {place}" for place, title in enumerate(titles)]
    taken, seen, names = set(wanted), Counter[str](), []
    for title in wanted:
        name = title
        while seen[title] and name in taken:
            name = f"{title}.{seen[title]}"
            seen[title] += name in taken
        seen[title] += 1
        taken.add(name)
        names.append(name)
    return names
