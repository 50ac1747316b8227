// One image for a virtual table: a gapless grid whose last cell is the back. A cell is 408 × 570 pixels.

#import "card.typ": back, data, face

#let (width, height) = (204pt, 285pt)
#set page(width: data.columns * width, height: data.rows * height, margin: 0pt, fill: white)
#set text(font: "Libertinus Serif", lang: data.language)

#let put(cell, card) = place(
  dx: calc.rem(cell, data.columns) * width,
  dy: calc.quo(cell, data.columns) * height,
  scale(x: width, y: height, origin: top + left, card),
)
#for (cell, card) in data.cards.enumerate() { put(cell, face(card)) }
#put(data.columns * data.rows - 1, back(data.back))
