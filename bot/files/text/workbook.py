"""A look inside an xlsx file before openpyxl, which gives each XML element hundreds of bytes."""

import re
import zipfile
from contextlib import suppress
from xml.parsers import expat

from bot.model.errors import UserError

MAX_HELD_ELEMENTS = 100_000
_STREAMED = re.compile(r"xl/(worksheets/|sharedStrings)")
_LET_GO = {(2, "row"), (1, "si")}  # by depth and name: a row, and a shared string


def check_elements(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> None:
    """Refuse a part of which too much would be in memory at once."""
    streamed = _STREAMED.match(part.filename)
    held = 0
    held_at_opening: list[int] = []

    def start(name: str, attributes: object) -> None:
        nonlocal held
        held_at_opening.append(held)
        held += 1
        if held > MAX_HELD_ELEMENTS:
            raise UserError(
                f"The workbook has over {MAX_HELD_ELEMENTS:,} styles, formulas or cells in one "
                "place. Save the sheet of results as CSV."
            )

    def end(name: str) -> None:
        nonlocal held
        before = held_at_opening.pop()
        if streamed and (len(held_at_opening), name.rpartition(":")[2]) in _LET_GO:
            held = before

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = start, end
    # A picture is not XML, and openpyxl reports a damaged sheet itself.
    with archive.open(part) as content, suppress(expat.ExpatError, LookupError, ValueError):
        parser.ParseFile(content)
