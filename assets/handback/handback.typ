#import "common.typ": *
#show: style
#set document(title: if data.students.len() == 1 { data.students.first().student } else { "Feedback" })
#let margin = (x: 19mm, top: 18mm, bottom: 20mm)
#set page(paper: "us-letter", margin: margin)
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

#let arabic = regex("\\p{Arabic}")
// People's words, set right to left if most of them are Arabic.
#let said(words, shown: none, ..style) = {
  let all = if arabic in words { words.split() } else { () }
  let is-arabic = all.filter(word => arabic in word).len() > 0.4 * all.len()
  block(width: 100%, {
    set text(lang: if is-arabic { "ar" } else { "en" }, ..style)
    par(if shown == none { words } else { shown })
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
  columns: if scores.len() > 3 { (1fr,) * scores.len() } else { (52mm,) * scores.len() },
  stroke: 0.6pt + rule,
  inset: 7pt,
  ..scores.enumerate().map(((place, score)) => grid.cell(
    align: bottom,
    fill: if place == 0 { rgb("#e4eceb") },
    text(8pt, fill: muted, score.label) + linebreak() + text(12pt, strong(score.value)),
  )),
)

#let draw-rubric(lines, with-words: true) = {
  set text(9pt)
  grid(
    columns: (if with-words { 42mm } else { 70mm }, 24mm, 19mm, 1fr), inset: (y: 3.5pt, right: 2mm),
    stroke: (bottom: 0.3pt + rule),
    ..lines.map(line => (
      said(line.criterion, weight: "bold"), said(line.level), line.points,
      if with-words { said(line.words, fill: muted) } else { "" },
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

#let draw-advice(student) = {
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
    show regex(" (Example|Aim for): "): label => linebreak() + text(fill: muted, strong(label.text.trim(at: start)))
    block(above: 16pt, grid(columns: (1fr, 2fr).slice(0, advice.len()), column-gutter: 8mm, ..advice))
  }
}

#let draw-essay(student) = {
  line(length: 100%, stroke: 0.6pt + rule)
  heading(level: 2, if student.is_quiz { "Your answers" } else { "Your essay" })
  if student.not_all_marked != "" { par(text(9pt, fill: muted, student.not_all_marked)) }
  if student.set_aside.len() > 0 and not student.is_quiz {
    par(text(9pt, fill: muted)[Grey text, such as a heading or a list of sources, was not marked.])
  }
  v(4pt)
  if student.paragraphs.len() == 0 [No essay was handed in.]
  let has-margin = student.paragraphs.any(paragraph => paragraph.comments.len() > 0)
  for paragraph in student.paragraphs { draw-paragraph(paragraph, student.language, has-margin) }
}

#let draw-checklist(items) = items.map(item => box({
  let is-done = item.note == "Done"
  box(width: 0.75em, height: 0.75em, stroke: 0.6pt + ink, if is-done {
    place(curve(
      stroke: 1.3pt + accent,
      curve.move((0.12em, 0.35em)), curve.line((0.33em, 0.6em)), curve.line((0.85em, -0.1em)),
    ))
  })
  h(0.4em) + item.label + if not is-done { text(fill: muted, " (" + lower(item.note) + ")") }
})).join(h(1.2em, weak: true) + " ")

#let draw-lesson(lesson) = {
  par(marked(lesson.category, strong(str(lesson.number) + ".\u{a0}" + lesson.name)))
  said(lesson.rule)
  let (lead, wrong, right, tail) = lesson.example
  let phrase(words) = said(lead + words + tail, shown: lead + strong(words) + tail)
  grid(
    columns: (auto, 1fr), column-gutter: 1.5mm, row-gutter: 0.65em,
    text(fill: muted, if lesson.is_own { "You wrote" } else { "Example" }), phrase(wrong),
    text(fill: muted, "Fixed"), phrase(right),
  )
  par(lesson.task)
}

// Upside down, as in a puzzle book, so that the hint is read first.
#let draw-answers(lessons) = {
  let answers = lessons.map(lesson => (lesson.number, lesson.exercises.map(each => each.right).filter(each => each != "")))
  let listed = answers.filter(((_, all)) => all.len() > 0).map(((number, all)) => strong(str(number) + ": ") + all.join("  /  "))
  if listed.len() > 0 {
    rotate(180deg, reflow: true, block(width: 100%, text(8pt, fill: muted, strong("Answers. ") + listed.join(h(1em)))))
  }
}

// All but the essay. Each `cut` leaves out a little more, and never the teacher's own words.
#let draw-feedback(student, cut) = {
  set text(size: (10pt, 10pt, 9.5pt, 9pt, 8.5pt).at(cut))
  heading(level: 1, name-of(student))
  let has-prompt = cut < 1 and student.prompt not in ("", student.title)
  let is-its-opening = student.title.ends-with("…") and student.prompt.starts-with(student.title.trim("…"))
  if not (has-prompt and is-its-opening) { said(student.title, weight: "bold") }
  if has-prompt { said(student.prompt, size: 9pt, fill: muted) }
  if student.scores.len() > 0 { draw-scores(student.scores) }
  if student.rubric.len() > 0 { draw-rubric(student.rubric, with-words: cut < 3) }
  for note in (student.why_unscored, student.learners_note) { if note != "" { par(note) } }
  draw-advice(student)
  let checklist = student.checklist.filter(item => cut < 4 or item.note == "Not yet")
  let ideas = student.ideas.filter(idea => student.is_brief and (cut < 2 or idea.note == "Check this"))
  let said-of-ideas = ideas.map(idea => {
    let quote = if idea.quote != "" { " “" + idea.quote + "”" }
    said(if idea.note != "" { idea.note + ": " } + idea.label + quote)
  })
  let rows = (
    ("Checklist", draw-checklist(checklist)),
    ("Key points", (if student.points_in_brief != "" { par(student.points_in_brief) }, ..said-of-ideas).join()),
    ("Your argument", if cut < 3 and student.argument_in_brief != "" { student.argument_in_brief }),
  ).filter(((_, body)) => body != none)
  if rows.len() > 0 {
    block(above: 14pt, grid(
      columns: (auto, 1fr), column-gutter: 4mm, row-gutter: 1em,
      ..rows.map(((title, body)) => (text(fill: accent, strong(title)), body)).flatten(),
    ))
  }
  if student.lessons.len() > 0 {
    block(above: 16pt, sticky: true, heading(level: 2, "Practice"))
    set text(size: 0.92em)
    set par(spacing: 0.9em)
    set block(spacing: 0.9em)
    block(breakable: false, grid(
      columns: (1fr,) * calc.max(2, student.lessons.len()), column-gutter: 6mm,
      ..student.lessons.map(draw-lesson),
    ))
  }
}

#let draw-everything(student) = {
  if student.fixes.len() > 0 {
    heading(level: 2, "Things to check")
    par("Most often: " + student.patterns.first() + ".")
    draw-fixes(student.fixes)
  }
  if student.ideas.len() > 0 {
    heading(level: 2, "Ideas in your essay")
    set text(9pt)
    par(text(fill: muted)[A model judged these, and it can be wrong.])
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
      ..student.outline.map(part => (strong(part.label), text(fill: muted, part.quote), "" + (part.quality, part.note).filter(n => n != "").join(linebreak()))).flatten(),
    )
  }
}

#let draw-student(student) = {
  let answers = if student.hints_first { draw-answers(student.lessons) }
  context {
    let (width, height) = (page.width - 2 * margin.x, page.height - margin.top - margin.bottom)
    // With room for the essay's heading, and for a line lost at each end of the essay.
    let fits(cut) = measure(width: width, draw-feedback(student, cut) + answers).height <= height - 30mm
    // Measuring is slow, so a long rubric goes straight to the last cut.
    let cut = if not student.is_brief or fits(0) { 0 } else if fits(3) { (1, 2, 3).find(fits) } else { 4 }
    draw-feedback(student, cut)
  }
  draw-essay(student)
  if student.is_brief { answers } else { draw-everything(student) }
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
