"""The Parties sheet of a workbook, with a hint and a list for each column."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from experiments.decks.playtests.game import COLUMNS, ENDINGS
from experiments.decks.spelling.words import YES_NO
from experiments.language import _
from sim.cards.model import Deck
from sim.cards.vocabulary import CardType
from sim.settings import PLAYER_COUNTS

Games = Sequence[Mapping[str, str]]  # the cells of each, by the key of their column


@dataclass(frozen=True)
class PlaytestColumn:
    key: str
    heading: str
    width: int
    hint: str
    offered: Sequence[str | int]


def playtest_columns(deck: Deck) -> list[PlaytestColumn]:
    def names(card_type: CardType) -> list[str]:
        return [card.name for card in deck.of_type(card_type)]

    columns: dict[str, tuple[int, str, Sequence[str | int]]] = {
        "date": (
            13,
            _(
                "One row for each real game, the failed ones too. Any cell may be blank. `balloon "
                "calibrate` fits the bots to them."
            ),
            [],
        ),
        "players": (11, _("How many played."), PLAYER_COUNTS),
        "spirit": (19, _("The Esprit that you faced."), names(CardType.SPIRIT)),
        "turns": (9, _("In one turn, every player plays one card. A rough count will do."), []),
        "minutes": (11, _("From the first card to the end, as 35 or 1h10."), []),
        "ending": (
            20,
            _("How the game ended."),
            [ENDINGS.spell(e).replace("_", " ") for e in ENDINGS.spellings],
        ),
        "spirit_killed": (13, _("Whether the Esprit died."), [YES_NO.spell(True), YES_NO.spell(False)]),
        "winner": (24, _("The winner's Personnage."), names(CardType.CHARACTER)),
        "note": (50, _("Anything that you want to remember."), []),
    }
    return [
        PlaytestColumn(key, COLUMNS.spell(key).replace("_", " "), *column) for key, column in columns.items()
    ]
