"""The text that a workbook teaches with: what each column is for, and what each word means."""

from experiments.decks.spelling import words
from experiments.decks.spelling.spell import spell_duration, spell_limit
from experiments.decks.spelling.words import Column, Lexicon
from experiments.language import _
from sim.cards.vocabulary import About, Duration, Operation, Period, Quantity, Stat, Target, When


def introduction() -> list[str]:
    return [
        _(
            "Each sheet holds one type of card. Apart from the Esprits, our cards are stand-ins: "
            "type yours over them."
        ),
        _(
            "One row is one clause: when, if, to whom, what. For a second clause, "
            "repeat the name and number it 2."
        ),
        _(
            "The printed text is never interpreted. A card with a text but no clause "
            "is dealt and does nothing."
        ),
        _(
            "Save, then run “balloon check FILE” to read what was understood, "
            "and “balloon simulate --deck FILE” to play."
        ),
    ]


def column_help() -> dict[Column, str]:
    return {
        Column.NAME: _("The card's name."),
        Column.COPIES: _("How many copies; empty is 1. Give it on the card's first row only."),
        Column.TEXT: _("The printed text: shown, never interpreted."),
        Column.CLAUSE: _("1, 2, 3… for the rows of one card, in the order in which they act."),
        Column.WHEN: _("When the clause acts. Empty means at once."),
        Column.IF: _("A condition, such as “hp <= 2 and not prime”. Empty means always."),
        Column.TARGET: _("Whom the clause acts on. Empty means the card's player."),
        Column.OPERATION: _("What the clause does."),
        Column.WHAT: _("What is modified, forbidden, cancelled, triggered or swapped."),
        Column.VALUE: _("A whole number: -1 to lose 1 PV, 2 to draw 2 cards."),
        Column.DURATION: _("How long it lasts. A lasting Effet with no duration stays until it is burnt."),
        Column.LIMIT: _("How many times at most, each turn or each game."),
        Column.ANATHEMAS: _("The Lieu's three symbols, separated by commas."),
        Column.STATION: _("Whether the Lieu is a Gare or Station."),
    }


def _spelt(lexicon: Lexicon, meanings: dict) -> list[tuple[str, str]]:
    return [(lexicon.spell(word), meaning) for word, meaning in meanings.items()]


def vocabulary() -> dict[Column, list[tuple[str, str]]]:
    """For each column, its words and their meanings."""
    whens = {
        When.NOW: _("When the Effet is turned. On another card, from the start of the game."),
        When.ALWAYS: _("All the time: for a bonus, a ban or a shield."),
        When.SET_UP: _("Once, before the first turn."),
        When.TURN_START: _("At the start of each turn."),
        When.TURN_END: _("At the end of each turn, after the escape check."),
        When.PLAYS: _("Just before an Action acts: plays(Tir)."),
        When.SUFFERS: _("On receiving a blow: suffers(Tir), or Roulette, Furie, damage."),
        When.INFLICTS: _("On dealing a blow: inflicts(Tir), or Roulette, Exorcisme, damage."),
        When.DEATH: _("At a death: death(me) or death(rival)."),
        When.REVEAL: _("When the Esprit is found."),
        When.FURY: _("For an Esprit: its Furie."),
        When.BLESSING: _("For an Esprit: its Bénédiction, whose player is “me”."),
        When.HORDE: _("For a Règle: what a Horde does."),
    }
    quantities = {
        Quantity.HP: _("PV, compared with a number by =, !=, <, <=, > or >=."),
        Quantity.HAND: _("The number of cards in hand."),
        Quantity.POINTS: _("The points scored on the Esprit."),
        Quantity.NEIGHBOURS: _("The number of living rivals in range."),
        Quantity.TURN: _("The number of the turn."),
        Quantity.DIE: _("The roll of a six-sided die."),
        Quantity.PRIME: _("Holds the Prime. Put “not” before a condition for its opposite."),
        Quantity.REVEALED: _("The Esprit has been found."),
        Quantity.ON_STATION: _("Stands on a Gare."),
        Quantity.HOLDS: _("Holds that Action: has(Esquive)."),
    }
    abouts = {
        About.ME: _("Before a condition: it measures the card's player."),
        About.TARGET: _("Before a condition: only the targets that meet it are kept."),
    }
    targets = {
        Target.ME: _("The card's player. For an Effet, whoever turned it."),
        Target.CHOSEN: _("A player in range, picked by the card's player; chosen(anywhere) at any distance."),
        Target.ALL: _("Every living player."),
        Target.OTHERS: _("Every living rival."),
        Target.NEIGHBOURS: _("The rivals in range."),
        Target.SAME_PLACE: _("The rivals on the same Lieu."),
        Target.RANDOM_PLACE: _("Everyone on one Lieu drawn at random."),
        Target.MOST: _("All those who have the most: most(hp), most(hand), most(points)."),
        Target.LEAST: _("All those who have the least: least(hp), least(hand), least(points)."),
        Target.SOURCE: _("Whoever caused the event: the shooter, the killer, the player of the card."),
        Target.SUBJECT: _("The player to whom the event happens."),
        Target.HOLDER: _("Whoever holds the Prime."),
        Target.SPIRIT: _("The Esprit, which can only gain or lose PV."),
        Target.VICTIMS: _("The Furie's victims: most PV, then most cards."),
    }
    operations = {
        Operation.HP: _("The target gains PV, or loses them if the value is negative."),
        Operation.POINTS: _("The target gains or loses points."),
        Operation.DRAW: _("The target draws cards."),
        Operation.DISCARD: _("The target discards cards of their choice, or of the Action named."),
        Operation.STEAL: _(
            "The card's player takes cards from the target at random, or of the Action named."
        ),
        Operation.RECOVER: _("The target takes cards back from the discards."),
        Operation.MOVE: _("The target takes steps of their choice."),
        Operation.SWAP: _("The card's player and the target swap: hand, place or hp."),
        Operation.TRIGGER: _("Sets off a Furie, a Horde or an Anathème."),
        Operation.MODIFY: _("Adds the value to one of the numbers listed below."),
        Operation.FORBID: _("Bans an Action, any_action (the player passes), or move."),
        Operation.CANCEL: _(
            "Stops a Tir, Roulette, Furie, damage or death suffered, or another Action played."
        ),
    }
    stats = {
        Stat.DAMAGE: _("The damage of an Action: damage(Tir), or Roulette, Exorcisme."),
        Stat.RANGE: _(
            "The range of an Action: range(Tir). 0 is the same Lieu, 1 around it, 2 the whole board."
        ),
        Stat.VELOCITY: _("The line at which an Action resolves: velocity(Tir). +1 is one line earlier."),
        Stat.HEAL: _("The PV that the target's Bandages heal."),
        Stat.DRAW: _("The number of cards in each of the target's draws."),
        Stat.STEPS: _("The number of steps in the turn's move."),
        Stat.MAX_HP: _("Starting PV, which is also where healing stops."),
        Stat.MAX_HAND: _("The hand limit. With none set, a negative value counts down from 6."),
    }
    durations = {
        Duration.ROUND: _("As many turns as there are living players."),
        Duration.UNTIL_BURNT: _("Until an Extraction burns the Effet."),
        Duration.GAME: _("All game; the Effet cannot be burnt."),
    }
    return {
        Column.WHEN: _spelt(words.WHENS, whens),
        Column.IF: _spelt(words.QUANTITIES, quantities) + _spelt(words.ABOUTS, abouts),
        Column.TARGET: _spelt(words.TARGETS, targets),
        Column.OPERATION: _spelt(words.OPERATIONS, operations),
        Column.WHAT: _spelt(words.STATS, stats),
        Column.DURATION: [
            (spell_duration(Duration.TURNS, 2), _("The next 2 turns in which the clause can matter.")),
            *_spelt(words.DURATIONS, durations),
        ],
        Column.LIMIT: [
            (spell_limit(1, Period.TURN), _("Once a turn at most.")),
            (spell_limit(2, Period.GAME), _("Twice a game at most.")),
        ],
    }
