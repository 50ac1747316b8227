"""The words that say what kind of card a row is on, how it joins the row above, and how long it lasts."""

from enum import Enum

from sim.cards.vocabulary.word import Word, word
from sim.problems import Message


class CardType(Enum):
    ACTION = "action"
    EFFECT = "effect"
    CHARACTER = "character"
    PLACE = "place"
    SPIRIT = "spirit"
    RULE = "rule"


class Link(Word):
    """Column `lien`, with `peut` and a Decider."""

    NONE = word("")
    THEN = word(
        "puis then ensuite et and next",
        Message("Goes on after the rows above, whatever came of them, if the first row's condition is met."),
    )
    IF_SO = word(
        "alors if_so si_oui dans_ce_cas si_vous_le_faites if_you_do so",
        Message("Only if the row above happened in full."),
    )
    OTHERWISE = word(
        "sinon otherwise else si_non if_not",
        Message(
            "Only if the condition above is not met or, with none, if that row was declined or fell short."
        ),
    )
    OR = word(
        "ou or ou_bien soit",
        Message("A player picks this row or the one above, among those that can be done."),
    )


class Decider(Word):
    """Who answers a `peut` or an `ou`."""

    UNSAID = word("")
    ME = word("moi me vous je you i", Message("With “may” or “or”: the card's player decides."))
    TARGET = word("cible target chacun each il", Message("With “may” or “or”: each target decides, in turn."))


class Duration(Word):
    """Column `durée`."""

    INSTANT = word("instant instant instantané instantanée")
    TURNS = word("")
    NEXT_TURN = word(
        "prochain_tour next_turn tour_suivant tour_prochain au_prochain_tour",
        Message("The next turn, and not the rest of this one."),
    )
    ROUND = word(
        "tour_de_table round 1_tour_table 1_round one_round",
        Message("As many turns as there are living players."),
    )
    UNTIL_BURNT = word(
        "extraction until_burnt until_burned burnt until_extraction jusqu'à_extraction",
        Message("Until an Extraction burns the Effet."),
    )
    GAME = word(
        "partie game toute_partie whole_game all_game", Message("All game; the Effet cannot be burnt.")
    )


class Period(Word):
    """Column `limite`."""

    UNLIMITED = word("")
    TURN = word("tour turn tours turns")
    GAME = word("partie game")
    ROUND = word("tour_de_table round")
