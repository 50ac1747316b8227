"""The sentence for each piece of advice. A verdict's `about` fills it in, and its cases give {where}."""

from experiments.judging import Advice
from sim.problems import Message

SENTENCES = {
    Advice.UNFINISHED: Message("This run is not finished: resume it before you act."),
    Advice.CUT_SHORT: Message(
        "Mend that card first, with a limit for instance: those games could overturn any advice."
    ),
    Advice.MORE_GAMES: Message("There is no clear answer yet: play more games before changing anything."),
    Advice.OTHER_VERSIONS: Message(
        "Print nothing from this: the simulator changed between these runs, and that alone may explain "
        "the difference. Compare the decks themselves."
    ),
    Advice.PLAY_AGAIN: Message(
        "An earlier version made this audit, and its remedies had no bounds: run it again before you act."
    ),
    Advice.CIRCUMSTANCES: Message(
        "Print nothing from this: the two sides differ in who plays, how many, or against which Esprit."
    ),
    Advice.SAME_GAME: Message("Nothing was compared: in the cases played, both sides are the same game."),
    Advice.NO_CHOICE: Message(
        "No advice is given: these games were not set against today's game and the targets."
    ),
    Advice.CHANGE_NOTHING: Message(
        "Change nothing for these targets: “balloon audit” looks for other faults."
    ),
    Advice.CALIBRATE: Message(
        "Reprint nothing yet: other tables meet the targets, so note a few real games and give them to "
        "“balloon calibrate”."
    ),
    Advice.MEND: Message(
        "Mend the game {where} before printing: “balloon tune” looks for the smallest change that does."
    ),
    Advice.ADOPT: Message("To print: {change}."),
    Advice.ADOPT_WITHOUT: Message(
        "Keep the new version, but try it without the change to {cards}, which does harm."
    ),
    Advice.FAIRER: Message("Keep the change: it brings {card} nearer its fair share."),
    Advice.FAIRER_AT_A_COST: Message(
        "Keep the change to {cards}, which makes the game fairer, and ask “balloon tune” to mend the rest "
        "before printing."
    ),
    Advice.SIDE_EFFECTS: Message(
        "Before printing, ask “balloon cards” how to mend the cards that this makes less fair: {change}."
    ),
    Advice.PLAYTEST: Message("To playtest before printing, since it does not suit every table: {change}."),
    Advice.FRAIL_SPIRIT: Message(
        "To playtest before printing, since so few PV leave little of the hunt: {change}."
    ),
    Advice.NOT_ENOUGH: Message(
        "Ask “balloon tune” for the rest before printing, since this comes nearer the targets without being "
        "enough: {change}."
    ),
    Advice.REWORK: Message(
        "Rework {card} before printing: it now wins {rate} of its games, for a fair share of {fair}."
    ),
    Advice.HARMS_CASES: Message(
        "Do not print this as it is, since it makes the game worse {where}: {change}."
    ),
    Advice.CANNOT_DEAL: Message("Do not print this, since it cannot be dealt to {counts} players: {change}."),
    Advice.TAKE_BACK: Message("Do not print this version: first take back the change to {cards}."),
    Advice.GO_BACK: Message("Go back to {version}."),
    Advice.NO_GAIN: Message("Keep whichever version you prefer: these targets give no reason to reprint."),
    Advice.KEEP: Message("Keep today's values: nothing that was tried does better."),
    Advice.NONE_MENDS: Message(
        "None of the values tried mends the game {where}: keep today's, and ask “balloon tune” for "
        "another change."
    ),
    Advice.PROPOSE: Message("Try this at your next playtest (it is in proposal.xlsx) — {change}."),
    Advice.EASE_TARGET: Message(
        "Print nothing from this: ease that target, or allow more with {@within} or {@only}."
    ),
    Advice.MEND_CARDS: Message("Try this at your next playtest — {change}."),
    Advice.REWRITE_CARDS: Message("Look again at {cards} before printing."),
    Advice.KEEP_CARDS: Message("Reprint no card on this evidence."),
    Advice.MAKE_HUNTING_PAY: Message(
        "Make hunting pay {against}: players who find that {bot} wins more will stop hunting."
    ),
    Advice.EXPECT_COPIES: Message(
        "Expect players to copy {bot} {against}, and change the game if you do not want it played so."
    ),
    Advice.HUNTING_WINS: Message(
        "Change nothing for this: the way of playing that wins is to hunt, or to play well."
    ),
    Advice.NO_STYLE_WINS: Message(
        "Change nothing for this: none of these ways of playing beats all the others."
    ),
    Advice.TRY_HABITS: Message(
        "At the next playtest, have one player adopt its habits in secret: if that wins too often "
        "or spoils the evening, change the cards that it relies on and train again."
    ),
    Advice.TRY_STYLE: Message(
        "It found little that the style {bot} does not already do: have one player try that style at "
        "the next "
        "playtest."
    ),
    Advice.TRAIN_LONGER: Message(
        "This training was too brief to catch up with that style: run it again with more {@games}."
    ),
    Advice.NO_EXPLOIT: Message("This training shows nothing to change, though a longer one may find more."),
    Advice.USE_TABLE: Message(
        "Give later runs the settings below, so that their bots play as your evenings go."
    ),
    Advice.NOTE_MORE_GAMES: Message(
        "Keep noting games, since four times as many about halve the predictions' ranges, and until"
        " then take the settings below as a first guess."
    ),
    Advice.CHECK_READING: Message(
        "Ask how your table plays that point; if it is so, calibrate again with that reading, and "
        "keep it in later runs."
    ),
    Advice.CHECK_DECK: Message(
        "Check that the deck and PV given here are those that you played with; until the gap is "
        "understood, trust your evenings over the bots."
    ),
    Advice.NO_FAULT: Message(
        "Reprint nothing on this evidence; the report ends with what to try at the next playtest."
    ),
    Advice.CURE: Message("One change brings {figure} to {size} — {change}."),
    Advice.PARTIAL_CURE: Message(
        "The best single change helps but is no sure cure, and brings {figure} to {size} — {change}."
    ),
    Advice.RULE_CURES: Message(
        "No number cures it, but a rule of ours, to playtest first, brings {figure} to {size} — {change}."
    ),
    Advice.RULE_HELPS: Message(
        "No number cures it. A rule of ours, to playtest first, helps but is no sure cure, and brings "
        "{figure} to {size} — {change}."
    ),
    Advice.WRITE_RULE: Message(
        "Write the answer in the rulebook, and enter it in your deck: the other figures depend on it."
    ),
    Advice.STAND_IN: Message("This card is our stand-in: audit your own cards before you change anything."),
    Advice.COMBINE_EDITS: Message("No single change within the bounds helps; tune can combine several."),
    Advice.NEW_RULE: Message(
        "No single change that was tried helps: if it bothers your players, it needs a rule of your own."
    ),
    Advice.NO_TIME: Message("No time was left to look for a remedy: give the audit more {@hours}."),
    Advice.NO_REMEDY_SOUGHT: Message("Look at this first; no remedy was searched for it."),
}
