"""Every kind of document gives the text that the student saw."""

import pytest
import typst

from classroom.importing import read_document, read_files

SEEN = "It holds 10⁶ cells of 5 μm in H₂O.¹ The best one won."


def word_run(text, look=""):
    return f"<r><rPr>{look}</rPr><t>{text}</t></r>"


@pytest.mark.parametrize(
    "mu",
    [
        '<r><sym font="Symbol" char="F06D"/></r>',
        word_run("m", '<rFonts ascii="Symbol"/>'),
        word_run("\uf06d"),
    ],
)
def test_word(make, mu):
    runs = [
        word_run("It holds 10"),
        word_run("6", '<vertAlign val="superscript"/>'),
        word_run(" cells of 5 ") + mu + word_run("m in H"),
        word_run("2", '<vertAlign val="subscript"/>') + word_run("O."),
        word_run("1", '<rStyle val="Note"/>') + "<r><footnoteReference id='2'/></r>",
        word_run(" The ") + word_run("worst ", "<strike/>") + word_run("best one won."),
    ]
    style = '<style styleId="Note"><rPr><vertAlign val="superscript"/></rPr></style>'
    parts = {
        "word/document.xml": f"<document><body><p>{''.join(runs)}</p></body></document>",
        "word/styles.xml": f"<styles>{style}</styles>",
    }
    assert read_document("a.docx", make.zip(parts)) == SEEN


@pytest.mark.parametrize(
    "page",
    [
        "It holds 10<sup>6</sup> cells of 5 <font face=Symbol>m</font>m in H<sub>2</sub>O."
        "<sup><a href='#n'>1</a></sup> The <del>worst</del><ins>best</ins> one won.",
        "<style>.c1{vertical-align: super} span.msoDel {text-decoration:line-through}</style>"
        "<p>It holds 10<span class='c0 c1'>6</span> cells of 5 <span style='font-family:Symbol'>m"
        "</span>m in H<span style='vertical-align:sub'>2</span>O.<a href='#fn1'>1</a> The "
        "<span class=msoDel>worst </span>best<span style='display: none'><b>!</b></span> one won.",
    ],
)
def test_html(page):
    assert read_document("a.html", page.encode()) == SEEN


def test_html_with_many_unclosed_tags_is_read_to_its_end():
    page = "<div><font>Word." * 3000 + "End."
    assert read_document("a.html", page.encode()).endswith("End.")


def test_rich_text():
    markup = (
        rb"{\rtf1\ansi\deff0{\fonttbl{\f0 Times;}{\f1\fcharset2 Symbol;}{\f2\fcharset178 Arial;}}"
        rb"{\header Lee 1}It holds 10{\super 6} cells of 5 {\f1 m}m in H\sub 2\nosupersub O."
        rb"{\super 1}{\footnote A note.} The {\deleted worst\par}{\revised best} "
        rb'{\field{\*\fldinst{HYPERLINK "x"}}{\fldrslt one}} won.\par '
        rb"{\f2\'e4\'da\'e3} \u-10179?\u-8704?\line Next.}"
    )
    assert read_document("a.rtf", markup) == f"{SEEN}\n\nنعم 😀\nNext."


def test_opendocument(make):
    def style(name, said):
        return f'<style:style style:name="{name}" style:family="text"><style:text-properties {said}/></style:style>'

    def span(name, text):
        return f'<text:span text:style-name="{name}">{text}</text:span>'

    body = [
        "<text:tracked-changes><text:changed-region><text:deletion><text:p>worst</text:p></text:deletion></text:changed-region></text:tracked-changes>",
        f"<text:p>It holds 10{span('up', 6)} cells of 5 {span('greek', 'm')}m in H{span('down', 2)}O.{span('up', 1)}"
        "<text:note><text:note-citation>2</text:note-citation><text:note-body><text:p>A note.</text:p></text:note-body></text:note>"
        "<text:s/>The <text:change/>best one won.</text:p>",
        "<text:list><text:list-item><text:p>One<text:line-break/>two.</text:p></text:list-item></text:list>",
    ]
    styles = [
        style("up", 'style:text-position="super 58%"'),
        style("down", 'style:text-position="-33% 58%"'),
        style("greek", 'style:font-name="Symbol"'),
    ]
    assert read_document("a.odt", make.opendocument("text", body, styles)) == f"{SEEN}\n\nOne\ntwo."


def test_pdf():
    source = (
        "#set super(typographic: false)\n#set sub(typographic: false)\n"
        "It holds 10#super[6] cells of 5 μm in H#sub[2]O.#super[1] The best one won."
    )
    assert read_document("a.pdf", typst.compile(source.encode(), ignore_system_fonts=True)) == SEEN


def test_markdown():
    picture = "data:image/png;base64," + "A" * 400_000
    source = (
        "# Cells\n\nIt holds 10<sup>6</sup> cells of **5 μm** in H₂O.[^1] The ~~worst~~ [best](x) one won."
        f"\n\n![][image1] ![A cell](cell.png) ![b]({picture})\n\n\tOne\ntwo.\n\n[image1]: <{picture}>"
    )
    assert read_document("a.md", source.encode()) == f"Cells\n\n{SEEN}\n\nOne\ntwo."


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("<p>One &amp; two.</p><p>10<sup>6</sup></p>", "One & two.\n\n10⁶"),
        ("One.<br><br>Two.", "One.\n\nTwo."),
        ("The <p> tag and <b>bold</b> show that 1 < 2.",) * 2,
    ],
)
def test_html_in_a_cell(make, cell, text):
    sheet = make.csv([["Name", "Essay"], ["Ana", cell]])
    assert read_files([("a.csv", sheet)]).essays[0].text == text
