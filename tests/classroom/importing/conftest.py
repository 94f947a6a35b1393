import csv
import io
import zipfile

import odfdo
import pytest
import xlwt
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
    def xls(rows):
        workbook = xlwt.Workbook()
        sheet = workbook.add_sheet("Sheet")
        for down, row in enumerate(rows):
            for across, value in enumerate(row):
                sheet.write(down, across, value, xlwt.easyxf(num_format_str="000"))
        file = io.BytesIO()
        workbook.save(file)
        return file.getvalue()

    @staticmethod
    def opendocument(kind, body, styles=()):
        document = odfdo.Document(kind)
        document.body.clear()
        for markup in body:
            document.body.append(odfdo.Element.from_tag(markup))
        for style in styles:
            document.insert_style(odfdo.Element.from_tag(style), automatic=True)
        file = io.BytesIO()
        document.save(file)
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
