#import "common.typ": *
#show: style
#set document(title: if data.students.len() == 1 { data.students.first().student } else { "Feedback" })
#set page(paper: "us-letter", margin: (x: 19mm, top: 18mm, bottom: 20mm))
#show heading.where(level: 1): set text(20pt)
#show heading.where(level: 2): set text(11pt, fill: accent)
#show heading.where(level: 3): set text(9.5pt)

// Each category has its own underline too, for printers without colour.
#let looks = (
  spelling: (fill: "#fde3df", ink: "#a8281a", dash: "solid"),
  grammar: (fill: "#dde9fb", ink: "#1d4f9e", dash: "dashed"),
  punctuation: (fill: "#fdeec8", ink: "#7d5200", dash: "dotted"),
  capitalization: (fill: "#ebe0f8", ink: "#63379e", dash: "dash-dotted"),
  word_use: (fill: "#dcf2df", ink: "#1e6631", dash: "densely-dotted"),
)
#let marked(category, body) = {
  let look = looks.at(category)
  let stroke = (paint: rgb(look.ink), thickness: 1pt, dash: look.dash)
  highlight(fill: rgb(look.fill), underline(stroke: stroke, offset: 2.5pt, evade: false, body))
}
#let badge(label) = box(
  fill: accent, radius: 2pt, inset: (x: 2.5pt), outset: (y: 2pt),
  text(7.5pt, fill: white, weight: "bold", label),
)

// People's words, set right to left if most of them are Arabic.
#let said(words, ..style) = {
  let all = words.split()
  let is-arabic = all.filter(word => word.contains(regex("\\p{Arabic}"))).len() > 0.4 * all.len()
  block(width: 100%, {
    set text(lang: if is-arabic { "ar" } else { "en" }, ..style)
    par(words)
  })
}

#let draw-run(run) = {
  let body = if run.set_aside { text(fill: rgb("#747d80"), run.text) } else { run.text }
  if run.fix != none {
    body = marked(run.fix.category, if body.trim() == "" { "^" + body } else { body })
  } else if run.commented {
    body = highlight(fill: rgb("#e4eceb"), body)
  }
  if run.commented { text(style: "italic", body) } else { body }
  if run.fix_numbers.len() > 0 {
    super(typographic: false, size: 7pt, strong("\u{2060}" + run.fix_numbers.map(str).join(",")))
  }
  for label in run.comment_labels { sym.space.nobreak.narrow + badge(label) }
}

#let draw-paragraph(paragraph, language, has-margin) = {
  let body = {
    set text(10.5pt, lang: language)
    par(leading: 0.95em, paragraph.runs.map(draw-run).join())
  }
  let notes = for comment in paragraph.comments {
    block(below: 8pt, stroke: (left: 1.5pt + accent), inset: (left: 6pt, y: 3pt), {
      grid(columns: (auto, 1fr), column-gutter: 4pt, badge(comment.label), said(comment.message, size: 9pt))
    })
  }
  block(below: 19pt, width: 100%, if has-margin {
    grid(columns: (1fr, 46mm), column-gutter: 6mm, body, notes)
  } else { body })
}

#let draw-scores(scores) = grid(
  columns: (1fr,) * calc.max(scores.len(), 4),
  stroke: 0.6pt + rule,
  inset: 7pt,
  ..scores.enumerate().map(((place, score)) => grid.cell(
    fill: if place == 0 { rgb("#e4eceb") },
    text(8pt, fill: muted, score.label) + linebreak() + text(12pt, strong(score.value)),
  )),
)

#let draw-rubric(lines) = {
  set text(9pt)
  grid(
    columns: (32mm, 24mm, 15mm, 1fr), column-gutter: 2mm, inset: (y: 3.5pt),
    stroke: (bottom: 0.3pt + rule),
    ..lines.map(line => (
      said(line.criterion, weight: "bold"), said(line.level), line.points, said(line.words, fill: muted),
    )).flatten(),
  )
}

#let draw-fixes(fixes) = for (category, name) in data.categories {
  let own = fixes.filter(fix => fix.category == category)
  if own.len() > 0 {
    heading(level: 3, marked(category, name))
    set text(9pt)
    grid(
      columns: (7mm, 2fr, 3fr), column-gutter: 2mm, inset: (y: 3.5pt),
      stroke: (bottom: 0.3pt + rule),
      ..own.map(fix => (strong(str(fix.number)), fix.change, said(fix.reason, fill: muted))).flatten(),
    )
  }
}

#let name-of(student) = student.student + if student.detail != "" { " (" + student.detail + ")" }

#let draw-student(student) = {
  heading(level: 1, name-of(student))
  said(student.title, weight: "bold")
  if student.prompt not in ("", student.title) { said(student.prompt, size: 9pt, fill: muted) }
  if student.scores.len() > 0 { draw-scores(student.scores) }
  if student.rubric.len() > 0 { draw-rubric(student.rubric) }
  if student.why_unscored != "" { par(student.why_unscored) }
  if student.essay_comments.len() + student.earlier_comments.len() > 0 {
    heading(level: 2, "From your teacher")
    for comment in student.essay_comments { said(comment) }
    for comment in student.earlier_comments {
      let quote = if comment.quote != "" { ": “" + comment.quote + "”" }
      said("On draft " + str(comment.draft) + quote, size: 9pt, fill: muted)
      said(comment.text)
    }
  }
  if student.last_steps.len() > 0 {
    heading(level: 2, "Your last steps")
    list(..student.last_steps)
  }
  let advice = (("What went well", student.went_well), ("What to work on", student.work_on))
    .filter(((_, points)) => points.len() > 0)
    .map(((title, points)) => heading(level: 2, title) + list(spacing: 0.9em, ..points))
  if advice.len() > 0 {
    block(above: 16pt, grid(columns: (1fr,) * advice.len(), column-gutter: 8mm, ..advice))
  }
  line(length: 100%, stroke: 0.6pt + rule)
  heading(level: 2, "Your essay")
  if student.set_aside.len() > 0 {
    par(text(9pt, fill: muted)[Grey text, such as a heading or a list of sources, was not marked.])
  }
  v(4pt)
  if student.paragraphs.len() == 0 [No essay was handed in.]
  let has-margin = student.paragraphs.any(paragraph => paragraph.comments.len() > 0)
  for paragraph in student.paragraphs { draw-paragraph(paragraph, student.language, has-margin) }
  if student.fixes.len() > 0 {
    heading(level: 2, "Things to check")
    par("Most often: " + student.patterns.first() + ".")
    draw-fixes(student.fixes)
  }
  if student.ideas.len() > 0 {
    heading(level: 2, "Ideas in your essay")
    set text(9pt)
    par(text(fill: muted)[A model matched these, and it can miss an idea put in other words. A good essay need not use them all.])
    grid(
      columns: (1fr, 18mm, 1fr), column-gutter: 3mm, inset: (y: 3.5pt),
      stroke: (bottom: 0.3pt + rule),
      ..student.ideas.map(idea => (said(idea.label), idea.note, said(idea.quote, fill: muted))).flatten(),
    )
  }
  if student.outline.len() > 0 {
    heading(level: 2, "Your argument, in outline")
    set text(9pt)
    grid(
      columns: (24mm, 1fr, 30mm), column-gutter: 2mm, inset: (y: 3.5pt),
      stroke: (bottom: 0.3pt + rule),
      ..student.outline.map(part => (strong(part.label), text(fill: muted, part.quote), part.note)).flatten(),
    )
  }
}

#for student in data.students {
  pagebreak(weak: true, to: if data.double_sided { "odd" })
  page(
    footer: context text(8pt, fill: muted, {
      box(name-of(student)) + h(1fr) + "Page " + counter(page).display()
    }),
    counter(page).update(1) + draw-student(student),
  )
}
