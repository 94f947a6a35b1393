import csv
import io
import zipfile

import pytest
from openpyxl import Workbook


class Make:
    """Builds files in memory."""

    @staticmethod
    def csv(rows, separator=",", encoding="utf-8"):
        text = io.StringIO()
        csv.writer(text, delimiter=separator).writerows(rows)
        return text.getvalue().encode(encoding)

    @staticmethod
    def xlsx(*tabs, edit=lambda workbook: None):
        workbook = Workbook()
        for place, rows in enumerate(tabs):
            sheet = workbook.create_sheet() if place else workbook.active
            for row in rows:
                sheet.append(row)
        edit(workbook)
        file = io.BytesIO()
        workbook.save(file)
        return file.getvalue()

    @staticmethod
    def zip(members):
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        return file.getvalue()

    @classmethod
    def docx(cls, body):
        spaces = (
            'xmlns="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
            'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
        )
        return cls.zip({"word/document.xml": f"<document {spaces}><body>{body}</body></document>"})


@pytest.fixture(scope="session")
def make():
    return Make
