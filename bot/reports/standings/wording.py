"""Phrases and tables that the standings share."""

from collections.abc import Mapping, Sequence
from os.path import commonprefix

from rich.cells import cell_len, set_cell_size

from bot.model.spans import ALL_TIME, Span
from bot.reports.reply import Table

_PHONE_WIDTH = 32


def scope_text(span: Span, today: int, *, hard: bool) -> str:
    return span.label(today) + ", hard mode" * hard


def scoped(title: str, span: Span, today: int, *, hard: bool) -> str:
    """Add to a title which games are counted, unless all are."""
    return (
        title if span == ALL_TIME and not hard else f"{title}, {scope_text(span, today, hard=hard)}"
    )


def names_last(
    columns: Mapping[str, Sequence[str]], names: Sequence[str], *, narrow: bool = True
) -> Table:
    """Return a table of figures and then players, whose names are cut to fit a phone."""
    room = _PHONE_WIDTH - sum(max(map(len, [head, *cells])) + 1 for head, cells in columns.items())
    rows = list(zip(*columns.values(), _shortened(names, room) if narrow else names, strict=True))
    return Table(None, [*columns, "Player"], rows, ">" * len(columns) + "<")


def _shortened(names: Sequence[str], room: int) -> list[str]:
    """Cut at the end of a word if that leaves enough; names that begin alike keep what differs."""

    def cut(name: str) -> str:
        if max(len(name), cell_len(name)) <= room:
            return name
        start = _start(name, room - 1)
        alike = [other for other in names if other.startswith(start)]
        if sum(other.endswith(name[-4:]) for other in set(alike)) > 1:
            shared = commonprefix(alike)  # noqa: RUF071 (these are no paths)
            return f"…{_start(name[len(shared.rpartition(' ')[0] or shared) :].strip(), room - 1)}"
        if alike[1:]:
            return f"{_start(name, room - 1 - max(4, cell_len(name[-4:])))}…{name[-4:]}"
        words = _start(name, room).rpartition(" ")[0]
        alone = len(words) > 2 and sum(other.startswith(words) for other in names) == 1
        return f"{words if alone else start}…"

    return [cut(name) for name in names]


def _start(name: str, columns: int) -> str:
    """Return as much of a name as fits, where an emoji or a Chinese character takes two columns."""
    start = name[:columns]
    return set_cell_size(start, columns).rstrip() if cell_len(start) > columns else start
