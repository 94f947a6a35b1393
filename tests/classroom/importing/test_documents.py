import io
import json

import docx
import pypdfium2
import pytest
import typst
from PIL import Image

from classroom.importing import UnreadableFileError, read_document
from classroom.importing.sample import load_sample

ESSAY = load_sample()[1].essays[0].text


def run(text):
    return f"<r><t>{text}</t></r>"


def test_word_paragraphs_tables_and_line_breaks():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Lee 1"
    first = document.add_paragraph("\tOne sen")
    first.add_run("tence.\nNext line.").bold = True
    document.add_paragraph("")
    left, right = document.add_table(1, 2).rows[0].cells
    left.text, right.text = "Left", "Right"
    file = io.BytesIO()
    document.save(file)
    assert read_document("a.docx", file.getvalue()) == "One sentence.\nNext line.\n\nLeft\n\nRight"


def test_word_tracked_changes_are_accepted(make):
    body = (
        f"<p><pPr><rPr><del/></rPr></pPr>{run('It ')}<del><r><delText>was</delText></r></del></p>"
        f"<p><ins>{run('is')}</ins><moveFrom>{run(' here')}</moveFrom>{run(' well')}"
        f"<r><noBreakHyphen/></r>{run('known')}<moveTo>{run(' here')}</moveTo>"
        "<r><rPr><vanish/></rPr><t> hidden</t></r><r><instrText>PAGE</instrText></r></p>"
    )
    assert read_document("a.docx", make.docx(body)) == "It is well-known here"


def test_a_word_text_box_comes_once_after_its_paragraph(make):
    box = f"<txbxContent><p>{run('Boxed.')}</p></txbxContent>"
    both = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    body = (
        f"<p>{run('Be')}<r><mc:AlternateContent>{both}</mc:AlternateContent></r>{run('fore.')}</p>"
    )
    assert read_document("a.docx", make.docx(body)) == "Before.\n\nBoxed."


def test_html_reads_as_it_shows():
    page = (
        "<head><title>T</title><style>p{}</style></head><p>Caf&eacute; &amp;\n <b>b</b>ar&nbsp;"
        "1 &lt; 2<br>Next<br><br>Then<table><tr><td>Left<td>Right</table><script>x</script>"
    )
    assert (
        read_document("a.html", page.encode()) == "Café & bar 1 < 2\nNext\n\nThen\n\nLeft\n\nRight"
    )


@pytest.mark.parametrize("ending", ["\r", "\r\n", "\n"])
def test_text_with_any_line_ending(ending):
    assert read_document("a.txt", ESSAY.replace("\n", ending).encode("utf-16")) == ESSAY


def test_rich_text():
    assert read_document("a.rtf", rb"{\rtf1\ansi Caf\'e9.\par Two.}") == "Café.\n\nTwo."


def typeset(text, settings):
    source = f"#set text(12pt)\n{settings}\n#for p in json(bytes(sys.inputs.p)) {{ par(p) }}"
    inputs = {"p": json.dumps(text.split("\n\n"))}
    return typst.compile(source.encode(), sys_inputs=inputs, ignore_system_fonts=True)


@pytest.mark.parametrize(
    "settings",
    [
        '#set page(height: 12cm, numbering: "1 of 1", margin: (bottom: 1.5cm))',
        "#set page(header: context align(right)[Okafor #counter(page).display()])\n"
        "#set par(leading: 2em, spacing: 2em, first-line-indent: (amount: 3em, all: true))",
        "#set page(width: 11cm)\n#set par(justify: true, first-line-indent: 1em, spacing: 0.65em)",
        "#set par(leading: 1.5em, spacing: 1.5em)",
        "#set page(columns: 2, height: 20cm)\n#set par(first-line-indent: 1em)",
    ],
    ids=["gaps", "double-spaced", "hyphenated", "only short last lines", "two columns"],
)
def test_pdf_paragraphs_survive(settings):
    assert read_document("a.pdf", typeset(ESSAY, settings)) == ESSAY


def test_a_pdf_keeps_only_the_hyphens_that_were_typed():
    text = "This is some well-\nknown infor-\nmation."
    assert read_document("a.pdf", typeset(text, "")) == "This is some well-known information."


def scan():
    file = io.BytesIO()
    Image.new("RGB", (60, 80), "white").save(file, "PDF")
    return file.getvalue()


def locked_pdf():
    lock = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(%b)/U(%b)>>" % (b"o" * 32, b"u" * 32)
    return scan().replace(b"/Root", lock + b"/Root")


def long_pdf():
    file = io.BytesIO()
    with pypdfium2.PdfDocument.new() as document:
        for _ in range(101):
            document.new_page(100, 100)
        document.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", scan, "scan"),
        ("a.pdf", locked_pdf, "password"),
        ("a.pdf", long_pdf, "100 pages"),
        ("a.pdf", lambda: b"%PDF-1.7 cut short", "damaged"),
        ("a.docx", lambda: b"PK\x03\x04 cut short", "damaged"),
        (
            "a.docx",
            lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"),
            "password",
        ),
        ("a.pages", bytes, "save it as DOCX"),
        ("a.JPG", bytes, "picture"),
        ("a.txt", bytes, "no text"),
    ],
)
def test_a_document_that_cannot_be_read_names_the_cause(name, content, cause):
    with pytest.raises(UnreadableFileError, match=f"{name} .*{cause}"):
        read_document(name, content())


@pytest.mark.parametrize("columns", [2, 3])
def test_pdf_columns_under_a_title(columns):
    title = "Let the Bell Ring Later: Why Our District Should Change Its Mind"
    settings = (
        f"#set page(columns: {columns}, height: 16cm, width: 24cm)\n#set par(justify: true)\n"
        f'#place(top + center, float: true, scope: "parent")[{title}]'
    )
    assert read_document("a.pdf", typeset(ESSAY, settings)) == f"{title}\n\n{ESSAY}"


def test_a_short_pdf_fills_only_the_first_column_under_its_title():
    title = "Let the Bell Ring Later: Why Our District Should Change Its Mind About Mornings"
    text = "\n\n".join(ESSAY.split("\n\n")[:2])
    settings = f'#set page(columns: 2)\n#place(top + center, float: true, scope: "parent")[{title}]'
    assert read_document("a.pdf", typeset(text, settings)) == f"{title}\n\n{text}"
