"""Whether 1,234 is a little over one or over a thousand."""

from collections.abc import Iterable

from explorer.errors import ExplorerError
from explorer.tables.reading.numbers import OTHER_MARK, Numerals
from explorer.text import _


def shown_mark(columns: Iterable[Numerals]) -> str | None:
    """The decimal mark that the columns show between them, if they show just one."""
    marks = {mark for column in columns if (mark := _own_mark(column))}
    return marks.pop() if len(marks) == 1 else None


def decimal_mark(
    name: str, column: Numerals, chosen: str | None, shown: str | None, separator: str | None
) -> str:
    own = _own_mark(column)
    if not len(column.doubtful):
        return own or chosen or shown or "."
    if own and (not chosen or column.votes[own] >= len(column.doubtful)):
        return own
    if chosen:
        return chosen
    if not any(column.votes.values()):
        if shown:
            return shown
        # Semicolons are how a spreadsheet saves CSV in the countries that group thousands with points.
        if separator != ";" and not any("," in cell for cell in column.doubtful.to_pylist()):
            return "."
    raise ExplorerError(
        _(
            "In “{column}”, {value} could have a decimal mark or a thousands separator. "
            "Choose the file's decimal mark: decimal='.' or decimal=','.",
            column=name,
            value=column.doubtful[0].as_py(),
        )
    )


def _own_mark(column: Numerals) -> str | None:
    votes = column.votes
    return next((mark for mark in votes if votes[mark] > 9 * votes[OTHER_MARK[mark]]), None)
