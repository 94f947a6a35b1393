#import "common.typ": *
#show: style
#set document(title: "Lessons: " + data.assignment)
#set page(paper: "us-letter", margin: (x: 19mm, y: 17mm))
#set text(11pt)
#show heading.where(level: 1): set text(20pt)
#show heading.where(level: 2): set text(12pt, fill: accent)
#show heading.where(level: 2): set block(above: 20pt, below: 9pt)

#let stage(title, minutes) = heading(
  level: 2, title + h(1fr) + text(9pt, weight: "regular", fill: muted, minutes),
)
#let to-rewrite(sentence, lines) = block(breakable: false, above: 12pt, {
  block(stroke: (left: 2pt + rule), inset: (left: 8pt, y: 3pt), sentence)
  for _ in range(lines) { v(7.5mm, weak: true); line(length: 100%, stroke: 0.5pt + rule) }
})

#for lesson in data.lessons {
  pagebreak(weak: true)
  heading(level: 1, lesson.title)
  par(text(fill: muted, "A ten-minute lesson · " + data.assignment))
  stage("1. The idea", "2 minutes")
  par(lesson.teaching)
  for example in lesson.examples {
    block(fill: rgb("#e4eceb"), inset: 8pt, radius: 3pt, width: 100%, example)
  }
  stage("2. Together", "2 minutes")
  par(lesson.practice)
  if lesson.sentences.len() == 0 {
    to-rewrite("Choose a passage from one of your own essays.", 3)
  } else {
    par(text(9pt, fill: muted, "These sentences come from our class’s own writing."))
    to-rewrite(lesson.sentences.first(), 2)
  }
  stage("3. In pairs", "3 minutes")
  if lesson.sentences.len() > 1 {
    par("Do the same with one or two of these.")
    for sentence in lesson.sentences.slice(1) { to-rewrite(sentence, 2) }
  } else {
    par("Swap essays, and find one place in your partner’s where this would help.")
  }
  stage("4. Your own writing", "3 minutes")
  par("Find the place in your own essay, and change it now. Read the new version to your partner.")
}
