#import "common.typ": *
#show: style
#set document(title: data.title)
#set page(paper: "us-letter", margin: 14mm)

#let draw-slip(slip) = grid(
  columns: (32mm, 1fr),
  column-gutter: 2mm,
  align: horizon,
  image(bytes(slip.qr), format: "svg", width: 100%, alt: "QR code of the link"),
  {
    set par(spacing: 7pt, leading: 4pt)
    par(text(12pt, strong(slip.student)))
    par(text(8pt, fill: muted, data.title))
    par(text(8pt, "Scan the square, or go to"))
    set text(font: "DejaVu Sans Mono") // tells 0 from O, and 1 from l
    // A line that broke at one of the code's hyphens would be copied wrongly.
    let (..site, code) = slip.link.split("/")
    par(text(7pt, site.join("/") + "/" + box(code)))
    par(text(10pt, box(strong(slip.code))))
    par(text(8pt, font: "Noto Sans", fill: muted, "This code is yours alone. Keep it safe."))
  },
)

#grid(
  columns: (1fr, 1fr),
  inset: (x: 2mm, y: 6mm),
  stroke: (paint: muted, thickness: 0.4pt, dash: "dashed"),
  ..data.slips.map(slip => grid.cell(breakable: false, draw-slip(slip))),
)
