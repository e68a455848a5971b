"""A file read piece by piece, with progress, and with limits that keep memory small."""

import io
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import filterfalse
from pathlib import Path
from typing import IO, Any

import webencodings
from chardetng_py import EncodingDetector

from bot.model.errors import UserError

MB = 1_000_000
MAX_ITEM_BYTES = 2 * MB
"""The size of one line, row or message."""
MAX_ZIP_RATIO = 200
_SAMPLE_BYTES = 250_000
ZIP_MARK = b"PK\x03\x04"

Progress = Callable[[int], None]


def _decoder(source: IO[bytes]) -> webencodings.IncrementalDecoder:
    """Return the library's decoder for a file, going by its first piece that is not ASCII."""
    pieces = filterfalse(bytes.isascii, iter(partial(source.read, _SAMPLE_BYTES), b""))
    (detector := EncodingDetector()).feed(next(pieces, b""), last=False)
    # The two libraries spell Thai's code page differently.
    label = detector.guess(tld=None, allow_utf8=True).replace("cp874", "windows-874")
    return webencodings.IncrementalDecoder(label, "strict")


class TextStream(io.RawIOBase):
    """A text file from its start, as UTF-8. Set `pending` to 0 after each line, row or message."""

    def __init__(self, source: IO[bytes], progress: Progress | None = None) -> None:
        source.seek(0)
        self._source, self._progress, self._decoder = source, progress, _decoder(source)
        source.seek(0)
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
        wanted = len(buffer) // 4  # a byte may become three
        data = self._source.read(wanted)
        utf8: bytes = self._decoder.decode(data, final=len(data) < wanted).encode()
        buffer[: len(utf8)] = utf8
        self._total += len(data)
        self.pending += len(data)
        if self._progress:
            self._progress(self._total)
        return len(utf8)

    def lines(self) -> io.TextIOWrapper:
        """Return the text, with every kind of line ending as a plain newline."""
        return io.TextIOWrapper(io.BufferedReader(self), "utf-8")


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
