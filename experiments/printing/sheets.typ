// The PDF: nine cards to a page, then the rules and PV, then the sheet for the evening's games.

#import "card.typ": card-height, card-width, data, face, fitted

#set document(title: "Balloon Rouge · " + data.version, keywords: data.maker, date: none)
#set text(font: "Libertinus Serif", lang: data.language, size: 11pt)
#set page(paper: "a4")

// The marks stop short of the paper's edge, or viewers would shrink the page.
#let marks = {
  let (gap, length) = (1mm, 3.5mm)
  let mark(x, y, angle) = place(top + left, dx: x, dy: y, line(length: length, angle: angle, stroke: 0.1mm))
  for n in range(4) {
    mark(n * card-width, -gap - length, 90deg)
    mark(n * card-width, 3 * card-height + gap, 90deg)
    mark(-gap - length, n * card-height, 0deg)
    mark(3 * card-width + gap, n * card-height, 0deg)
  }
}

#let faces = data.cards.map(((card, copies)) => (face(card),) * copies).flatten()
#for nine in faces.chunks(9) {
  page(margin: (x: (210mm - 3 * card-width) / 2, y: (297mm - 3 * card-height) / 2 - 0.01mm), {
    marks
    place(top + center, dy: 3 * card-height + 6mm, text(7pt, luma(35%), data.scale))
    grid(columns: (card-width,) * 3, stroke: 0.1mm + luma(75%), ..nine)
  })
}

#let titled(title, below) = {
  text(1.8em, strong(title))
  h(1fr)
  data.version
  linebreak()
  emph(below)
}
#let subtitle(title) = block(above: 1.6em, below: 0.8em, text(1.25em, strong(title)))

#page(margin: 18mm, block(height: 100%, fitted(11pt, {
  let rules = data.rules
  let hp((value, is-new)) = if is-new { table.cell(fill: luma(85%), strong(str(value))) } else { str(value) }
  titled(rules.title, rules.since)
  subtitle(rules.hp_title)
  table(
    columns: (3fr,) + (1fr,) * (rules.hp_header.len() - 1),
    align: (x, _) => if x == 0 { left } else { center },
    stroke: 0.2mm,
    inset: 0.6em,
    ..rules.hp_header.map(strong),
    ..rules.hp.map(((spirit, row)) => (spirit, ..row.map(hp))).flatten(),
  )
  if rules.hp.any(((_, row)) => row.any(((_, is-new)) => is-new)) { emph(rules.hp_note) }
  for (title, items) in rules.lists {
    subtitle(title)
    if items.len() > 12 { items.join(" · ") } else { list(..items) }
  }
})))

#page(flipped: true, margin: 15mm, {
  let columns = data.log.columns
  titled(data.log.title, data.log.hint)
  table(
    columns: columns.map(((_, width)) => width * 1fr),
    rows: (auto, 14mm),
    stroke: 0.2mm,
    ..columns.map(((heading, _)) => strong(heading)),
    ..([],) * (10 * columns.len()),
  )
})
