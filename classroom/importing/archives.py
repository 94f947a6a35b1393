"""Opens zips, among them DOCX and XLSX, without ever unpacking more than was allowed."""

import io
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from bs4 import UnicodeDammit

from classroom.importing.uploads import UnreadableFileError

_LOCKED, _UTF8_NAME = 0x1, 0x800  # flag bits, from the ZIP specification
_CLUTTER = {"thumbs.db", "desktop.ini", "icon\r"}


def damaged(name: str) -> UnreadableFileError:
    return UnreadableFileError(f"{name} is damaged or cut short, so download or save it again.")


def locked(name: str) -> UnreadableFileError:
    return UnreadableFileError(f"{name} is locked with a password, so save a copy without one.")


def only_a_picture(name: str) -> UnreadableFileError:
    return UnreadableFileError(f"{name} holds a picture and no text, so ask for a typed copy.")


@contextmanager
def library_errors(name: str) -> Iterator[None]:
    """The libraries for office files pass on whatever a broken part raises."""
    try:
        yield
    except UnreadableFileError:
        raise
    except Exception as error:
        raise damaged(name) from error


@contextmanager
def _zip_errors(name: str) -> Iterator[None]:
    try:
        yield
    except NotImplementedError as error:
        raise UnreadableFileError(
            f"{name} is compressed in an unusual way, so unzip it and upload its files."
        ) from error
    except (BadZipFile, zlib.error, EOFError, OSError, ValueError) as error:
        raise damaged(name) from error


def open_zip(name: str, data: bytes) -> ZipFile:
    with _zip_errors(name):
        return ZipFile(io.BytesIO(data))


def unpack(name: str, archive: ZipFile, member: ZipInfo) -> bytes:
    """Reads no more than the declared size, which the caller must check."""
    if member.flag_bits & _LOCKED:
        raise locked(name)
    with _zip_errors(name), archive.open(member) as file:
        return file.read(member.file_size + 1)


def members(archive: ZipFile) -> list[tuple[PurePosixPath, ZipInfo]]:
    """The files that somebody put there, without those that an operating system adds."""
    paths = ((_path(member), member) for member in archive.infolist() if not member.is_dir())
    return [(path, member) for path, member in paths if not is_clutter(path)]


def is_clutter(path: PurePosixPath) -> bool:
    return (
        "__MACOSX" in path.parts
        or path.name.startswith((".", "~$"))
        or path.name.lower() in _CLUTTER
    )


def _path(member: ZipInfo) -> PurePosixPath:
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:  # macOS writes UTF-8 names without saying so
        raw = name.encode("cp437", "replace")
        name = UnicodeDammit(raw, user_encodings=["utf-8", "cp437"]).unicode_markup or name
    return as_path(name)


def as_path(name: str) -> PurePosixPath:
    return PurePosixPath(unicodedata.normalize("NFC", name).replace("\\", "/"))
