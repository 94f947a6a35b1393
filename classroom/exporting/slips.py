"""Slips to cut out, each with one student's private link."""

import io
from collections.abc import Sequence

import segno

from classroom.exporting.contents import Slip
from classroom.exporting.typesetting import typeset


def slips_pdf(slips: Sequence[Slip], title: str) -> bytes:
    return typeset(
        "slips.typ",
        {"title": title, "slips": [{**slip.model_dump(), "qr": _qr(slip.link)} for slip in slips]},
    )


def _qr(link: str) -> str:
    svg = io.BytesIO()
    segno.make_qr(link, error="m").save(svg, kind="svg", xmldecl=False)
    return svg.getvalue().decode()
