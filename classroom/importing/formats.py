"""Tells what kind of file this is, and reads it as a document or as grids."""

from pathlib import PurePosixPath
from typing import Literal

from classroom.importing.archives import locked, open_zip
from classroom.importing.docx import body_part, docx_text
from classroom.importing.grids import Grid, csv_grid, is_sheet_saved_as_text
from classroom.importing.html import html_text
from classroom.importing.limits import MAX_FILE_BYTES, MEGABYTE
from classroom.importing.markdown import markdown_text, without_pictures
from classroom.importing.opendocument import ods_grids, odt_text, opendocument_kind
from classroom.importing.rtf import rtf_text
from classroom.importing.text import decode, tidy
from classroom.importing.uploads import TooManyEssaysError, UnreadableFileError
from classroom.importing.workbooks import xls_grids, xlsx_grids

Kind = Literal["csv", "xlsx", "xls", "ods", "docx", "odt", "pdf", "txt", "md", "html", "rtf", "zip"]
SHEET_KINDS = ("csv", "xlsx", "xls", "ods")

_BY_ENDING: dict[str, Kind] = {
    "csv": "csv",
    "tsv": "csv",
    "xlsx": "xlsx",
    "xls": "xls",
    "ods": "ods",
    "docx": "docx",
    "odt": "odt",
    "pdf": "pdf",
    "txt": "txt",
    "md": "md",
    "html": "html",
    "htm": "html",
    "rtf": "rtf",
    "zip": "zip",
}
FILE_TYPES = tuple(_BY_ENDING)
_ADVICE = {
    ("doc", "pages", "wps"): "is in a format that Marginote cannot read, so save it as DOCX",
    ("numbers",): "is in a format that Marginote cannot read, so save it as XLSX",
    ("gdoc", "gsheet"): "is only a link to Google Drive, so download it as DOCX or XLSX",
    ("jpg", "jpeg", "png", "heic", "gif", "webp", "tiff"): "is a picture, so ask for a typed copy",
}
_OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"  # holds the old formats, and new ones under a password


def check_file_size(name: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise UnreadableFileError(f"{name} is past the limit of {MAX_FILE_BYTES // MEGABYTE} MB.")


def kind_of(name: str, data: bytes) -> Kind:
    """The content outranks the ending, because people rename files to get them accepted."""
    check_file_size(name, len(data))
    ending = PurePosixPath(name).suffix.lower().lstrip(".")
    for endings, advice in _ADVICE.items():
        if ending in endings:
            raise UnreadableFileError(f"{name} {advice}.")
    if data.startswith(b"%PDF-"):
        return "pdf"
    if data.startswith(b"{\\rtf"):
        return "rtf"
    if data.startswith(_OFFICE_CONTAINER):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise locked(name)
        if ending == "xls" or "Workbook".encode("utf-16-le") in data:
            return "xls"
        raise UnreadableFileError(
            f"{name} is locked or in an old Office format, so save it again as DOCX or XLSX."
        )
    if data.startswith(b"PK\x03\x04"):
        archive = open_zip(name, data)
        if body_part(archive):
            return "docx"
        if "xl/workbook.xml" in archive.namelist():
            return "xlsx"
        if open_kind := opendocument_kind(name, archive):
            return open_kind
    if ending not in _BY_ENDING:
        raise UnreadableFileError(
            f"{name} is not a kind of file that Marginote reads ({', '.join(FILE_TYPES)})."
        )
    kind = _BY_ENDING[ending]
    if kind == "xls":  # school systems give this ending to text with tabs
        return "csv"
    return "csv" if kind == "txt" and is_sheet_saved_as_text(name, data) else kind


def document_text(name: str, data: bytes, kind: Kind) -> str:
    match kind:
        case "docx":
            return docx_text(name, data)
        case "odt":
            return odt_text(name, data)
        case "pdf":
            from classroom.importing.pdf import pdf_text  # loads PDFium

            return pdf_text(name, data)
        case "html":
            return html_text(name, decode(name, data))
        case "rtf":
            return rtf_text(name, data)
        case "md":
            return markdown_text(name, decode(name, data))
        case "txt":
            return tidy(without_pictures(decode(name, data)))
    raise UnreadableFileError(f"{name} is a sheet or a zip, where one document is needed.")


def grids_of(name: str, data: bytes, kind: Kind) -> list[Grid]:
    """One for each visible tab."""
    match kind:
        case "xlsx":
            return xlsx_grids(name, data)
        case "xls":
            return xls_grids(name, data)
        case "ods":
            return ods_grids(name, data)
        case "csv" | "txt" | "md":
            return [csv_grid(name, data)]
    raise UnreadableFileError(f"{name} is not a sheet, where a CSV or XLSX file is needed.")


def first_grid(name: str, data: bytes) -> Grid:
    grids = grids_of(name, data, kind_of(name, data))
    first = next((grid for grid in grids if grid.rows), Grid({}))
    if first.is_cut_short:
        raise TooManyEssaysError(name)
    return first
