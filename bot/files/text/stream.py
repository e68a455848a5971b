"""A file read piece by piece, with progress, and with limits that keep memory small."""

import io
import math
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from charset_normalizer import from_bytes

from bot.model.errors import UserError

MB = 1_000_000
MAX_ITEM_BYTES = 2 * MB
"""The size of one line, row or message."""
MAX_ZIP_RATIO = 200
_WHOLE_FILE_BYTES = 16 * MB
UNICODE = ("utf_8", "utf_16", "utf_32")
ZIP_MARK = b"PK\x03\x04"

Progress = Callable[[int], None]


class Meter(io.RawIOBase):
    """Counts the bytes read. Its reader sets `pending` to 0 after each line, row or message."""

    def __init__(self, source: IO[bytes], progress: Progress | None = None) -> None:
        self._source, self._progress = source, progress
        self._total = 0
        self.pending = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self.pending > MAX_ITEM_BYTES:
            raise UserError(
                f"One line or message in the first {self._total / MB:,.0f} MB is over the limit "
                f"of {MAX_ITEM_BYTES // MB} MB, so the file is probably damaged. Export it again."
            )
        data = self._source.read(len(buffer))
        buffer[: len(data)] = data
        self._total += len(data)
        self.pending += len(data)
        if self._progress:
            self._progress(self._total)
        return len(data)

    def text(self, encoding: str) -> io.TextIOWrapper:
        """Return the text, with every kind of line ending as a plain newline."""
        return io.TextIOWrapper(io.BufferedReader(self), encoding)


def encoding_of(source: IO[bytes], candidates: tuple[str, ...]) -> str:
    data = source.read(_WHOLE_FILE_BYTES)
    source.seek(0)
    # Only exporters write larger files than can be examined whole, and they write UTF-8.
    whole = len(data) < _WHOLE_FILE_BYTES
    # Names and squares look like noise to the library, which must not hold that against UTF-8.
    matches = from_bytes(data if whole else b"", cp_isolation=list(candidates), threshold=math.inf)
    ranked = [encoding for match in matches for encoding in match.could_be_from_charset]
    return ranked[0] if ranked and "utf_8" not in ranked else "utf_8_sig"


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise UserError(
            f"{what} is {size / MB:,.0f} MB, over the limit of {limit // MB:,} MB. "
            "Split it into smaller files."
        )


def open_zip(file: IO[bytes]) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(file)
    # Python unpacks the other methods without a bound on memory.
    usual = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if any(part.flag_bits & 1 or part.compress_type not in usual for part in archive.infolist()):
        raise UserError("The zip has a password or an unusual compression. Unzip it first.")
    unzipped = sum(part.file_size for part in archive.infolist())
    if unzipped > max(10 * MB, MAX_ZIP_RATIO * os.fstat(file.fileno()).st_size):
        raise UserError(
            f"Unzipped, the file is {unzipped / MB:,.0f} MB, over the limit of {MAX_ZIP_RATIO} "
            "times its size. No real chat or workbook is, so export it again."
        )
    return archive


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    """Turn what can go wrong with any file into advice."""
    try:
        yield
    except OSError as error:
        raise UserError(f"Cannot read {path.name}: {error.strerror or error}.") from None
    except UnicodeError:
        raise UserError(
            "The file is cut short, or is not text in a known encoding. Export it again, or save "
            "it as UTF-8 or .xlsx."
        ) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError):
        raise UserError("The zip or xlsx file is damaged or cut short. Save it again.") from None
