// A card's face and back, 63 × 88 mm.

#let data = json(bytes(sys.inputs.data))
#let (card-width, card-height) = (63mm, 88mm)
#let colours = (
  action: rgb("#9b2226"),
  effect: rgb("#5a3e85"),
  character: rgb("#1f5673"),
  place: rgb("#386641"),
  spirit: rgb("#222222"),
  rule: rgb("#7f5539"),
)

// In the largest type, up to `size`, that lets all of it into its box.
#let fitted(size, body) = layout(room => {
  let at(size) = block(width: room.width, text(size: size, body))
  let size = size
  while measure(at(size)).height > room.height { size *= 0.95 }
  at(size)
})

#let face(card) = block(width: card-width, height: card-height, inset: 3.5mm, clip: true, {
  let colour = colours.at(card.type)
  set block(spacing: 0pt)
  set text(top-edge: "ascender", bottom-edge: "descender")
  set par(leading: 0.15em, spacing: 0.5em)
  let part(alignment, size, body) = block(width: 100%, height: 100%, align(alignment, fitted(size, body)))
  block(stroke: 0.5mm + colour, radius: 2mm, inset: (x: 2.5mm, y: 1.5mm), grid(
    columns: 100%,
    rows: (4mm, 12mm, 1fr, if card.facts == () { 0mm } else { 9mm }, 3mm),
    row-gutter: 1mm,
    align(center, text(8pt, colour, tracking: 0.1em, upper(card.label))),
    part(center + horizon, 15pt, strong(card.name)),
    grid.hline(stroke: 0.2mm + colour),
    part(center + horizon, 11pt, card.lines.map(par).join()),
    if card.facts != () { part(center + bottom, 9pt, text(colour, card.facts.map(strong).join(linebreak()))) },
    part(center + bottom, 6pt, text(luma(35%), card.stamp)),
  ))
})

#let back(card) = block(width: card-width, height: card-height, fill: colours.at(card.type), {
  set align(center + horizon)
  text(11pt, white, smallcaps[Balloon Rouge])
  parbreak()
  text(20pt, white, strong(card.label))
})
