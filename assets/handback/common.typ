#let data = json(bytes(sys.inputs.data))
#let ink = rgb("#1f2a2e")
#let muted = rgb("#505c61")
#let accent = rgb("#1f6461")
#let rule = rgb("#c9d1d0")

#let style(body) = {
  set text(font: "Noto Sans", size: 10pt, fill: ink, hyphenate: false)
  // A word too long for its line would run off the paper.
  show regex("[!-~]{32,}"): word => word.text.clusters().map(box).join()
  body
}
