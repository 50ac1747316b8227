"""One real game, from cells as people type them at the end of an evening."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from experiments.decks.reading.sheets import Log, clean
from experiments.decks.spelling.cells import count, find_number
from experiments.decks.spelling.words import YES_NO, Lexicon, excerpt
from experiments.language.typed import word_key
from sim.cards.model import Deck
from sim.cards.vocabulary import CardType
from sim.limits import MAX_TURNS, MIN_PLAYERS, SEATS
from sim.problems import InputError, Message, fold, unknown_word
from sim.settings import SETTINGS, spell

MAX_MINUTES = 10 * 60  # more is a time of day
ABANDONED = "abandoned"

COLUMNS = Lexicon(
    {
        "date": "date date jour day soirée quand when",
        "players": "joueurs players joueur player joueuses",
        "spirit": "esprit spirit boss",
        "turns": "tours turns tour turn tours_joués turns_played durée_tours duration_turns length_turns",
        "minutes": "minutes minutes min mn durée duration temps time durée_min durée_minutes durée_mn "
        "temps_min temps_minutes temps_jeu duration_min duration_minutes time_min time_minutes",
        "ending": "fin ending end issue résultat result outcome type_fin dénouement",
        "spirit_killed": "esprit_tué spirit_killed tué killed esprit_mort spirit_dead esprit_vaincu "
        "esprit_battu esprit_exorcisé spirit_defeated",
        "winner": "personnage_gagnant winning_character personnage perso perso_gagnant character "
        "personnage_vainqueur winner_character gagnant vainqueur winner",
        "note": "note note notes remarque remarques commentaire commentaires comment comments observations",
    }
)
ENDINGS = Lexicon(
    {
        "escape": "fuite escape évasion escaped évadé échappé échappée enfui fui fled fuite_réussie "
        "fuite_avec_prime",
        "last_survivor": "dernier_survivant last_survivor survivant survivor dernière_survivante "
        "seul_survivant dernier_debout dernier_en_vie dernier_vivant last_standing last_man_standing",
        "wipe": "tous_morts all_dead wipe tous_mort toutes_mortes tout_monde_mort tout_monde_est_mort "
        "aucun_survivant all_die all_died everyone_died everyone_dead no_survivor",
        "card_win": "victoire_par_carte card_win carte par_carte victoire_directe won_by_card",
        ABANDONED: "abandon abandoned abandonné abandonnée arrêt arrêté arrêtée interrompu interrompue "
        "inachevée pas_finie non_terminée timeout gave_up quit stopped unfinished",
    }
)

_BLANK = re.compile(r"[-–—?/.…_]*|n/?[acd]|nsp|inconnue?|unknown|oublie|(je_)?(ne_)?sais_(pas|plus)")
_ROUGHLY = re.compile(
    r"^(~|≈|environ|env\.?|about|around|approx\.?|ca\.?|a peu pres)\s*|\s*(\(?\?\)?|env\.?|environ)$"
)
_NUMBER = r"(\d{1,6}(?:[.,]\d{1,20})?)"
_SPELT = dict(
    enumerate(("trois three", "quatre four", "cinq five", "six six", "sept seven", "huit eight"), 3)
)
_PLAYER_WORDS = Lexicon(_SPELT)
_KILLED = Lexicon({True: "tué killed mort dead ✅ ☒", False: "vivant alive pas_tué"})
_UNTICKED = ("false", "faux", "☐", "0")
_ZERO = re.compile(r"(?:1899-12-3\d )?0+(?:[.,:h]0+)* ?(?:m|mn|mins?|minutes?)?")


@dataclass(frozen=True)
class LoggedGame:
    """Anything may be unknown. `ending` is one of ENDINGS, and `spirit` an id."""

    date: str = ""
    players: int | None = None
    spirit: str | None = None
    turns: int | None = None
    minutes: float | None = None
    ending: str | None = None
    spirit_killed: bool | None = None
    winner: str = ""
    note: str = ""

    @property
    def tells_something(self) -> bool:
        """Of how the game went."""
        return any(told is not None for told in (self.turns, self.minutes, self.ending, self.spirit_killed))

    @property
    def doubt(self) -> Message | None:
        if self.ending == "escape" and self.spirit_killed is False:
            return Message("an escape needs the Prime, yet the Esprit was not killed. Is one cell wrong?")
        return None


def parse_playtest(cells: Mapping[str, Any], deck: Deck) -> LoggedGame:
    """From typed text or plain values, keyed by LoggedGame's fields or by the sheet's headings."""
    log, values = Log(), {}
    for heading, given in cells.items():
        with log.catching(heading):
            column = COLUMNS.find(heading) or (
                heading if heading in COLUMNS.spellings else COLUMNS.parse(heading)
            )
            is_missing = given is None or given != given  # a NaN, as pandas has blanks
            values[column] = parse_cell(column, "" if is_missing else clean(spell(given)), deck)
    log.raise_errors()
    return LoggedGame(**values)


def parse_cell(column: str, text: str, deck: Deck) -> Any:
    if column in ("date", "note", "winner"):
        return text.removesuffix(" 00:00:00") if column != "winner" or not is_blank(text) else ""
    if is_blank(text) or (
        column != "spirit_killed" and _ZERO.fullmatch(text)
    ):  # apps write 0 for "not noted"
        return None
    if column == "spirit":
        return _spirit(text, deck)
    parsers: dict[str, Callable[[str], Any]] = {
        "players": _players,
        "turns": _turns,
        "minutes": _minutes,
        "ending": lambda text: ENDINGS.parse(text.strip(" .!")),
        "spirit_killed": _killed,
    }
    return parsers[column](text[:500])


def is_blank(text: str) -> bool:
    return bool(_BLANK.fullmatch(fold(text[:40])))


def is_ticked(text: str) -> bool:
    return not is_blank(text) and YES_NO.find(text[:40]) is not False


def is_unticked(text: str) -> bool:
    return text.lower() in _UNTICKED


def is_one_name(text: str) -> bool:
    return text[:1].isalpha() and len(_names(text[:500])) == 1 and _PLAYER_WORDS.find(text[:40]) is None


def _names(text: str) -> list[str]:
    return [name.strip() for name in re.split(r"[,;+/|&\n]| et | and ", text) if name.strip()]


def _plain(text: str) -> str:
    return _ROUGHLY.sub("", fold(text).replace("_", " "))


def _amount(text: str, unit: str, widest: float = 2) -> float | None:
    """A number, or the middle of a range such as 12-14, with or without its unit."""
    if (whole := find_number(text)) is not None:
        return whole
    found = re.fullmatch(rf"{_NUMBER}(?: ?(?:-|–|a|ou|to|or) ?{_NUMBER})? ?(?:{unit})?\.?", _plain(text))
    if not found:
        return None
    low, high = (float(number.replace(",", ".")) for number in (found[1], found[2] or found[1]))
    return (low + high) / 2 if low <= high <= widest * low else None


def _whole(text: str, number: float | None, low: int, high: int) -> int:
    return count(text if number is None or number % 1 else spell(number), low, high)


def _players(text: str) -> int:
    """Their number, their names, or the first with the second in brackets."""
    counted, names = re.sub(r" \(\D*\)$", "", text), _names(text)
    number = _amount(counted, "j|p|joueurs?|joueuses?|players?", 1) or _PLAYER_WORDS.find(counted)
    if number is None and len(names) > 1 and all(name[0].isalpha() for name in names):
        number = len(names)
    return _whole(text, number, MIN_PLAYERS, SEATS)


def _turns(text: str) -> int:
    number = _amount(text, "t|tours?|turns?")
    is_range = number and not re.search(r"[.,]\d", text)
    return _whole(text, math.ceil(number) if number and is_range else number, 1, MAX_TURNS)


def _minutes(text: str) -> float:
    plain, unit = _plain(text), "m|mn|mins?|minutes?|'"
    minutes = _amount(text, unit)
    if hours := re.fullmatch(rf"{_NUMBER} ?(?:h|hrs?|heures?|hours?) ?(?:(\d\d?) ?(?:{unit})?)?", plain):
        minutes = 60 * float(hours[1].replace(",", ".")) + int(hours[2] or 0)
    elif clock := re.fullmatch(r"(?:1899-12-3\d )?(\d\d?):([0-5]\d)(?::([0-5]\d))?", plain):
        # Beyond 5, the first number may be minutes, or the time of day.
        minutes = 60 * int(clock[1]) + int(clock[2]) + int(clock[3] or 0) / 60 if int(clock[1]) <= 5 else None
    elif minutes is not None and minutes < 2 and minutes % 1:  # hours, or a spreadsheet's fraction of a day
        minutes = None
    if minutes is None or not 1 <= minutes <= MAX_MINUTES:
        raise InputError(
            Message(
                "“{given}” is not clearly a game's length. Write minutes, as 35, or hours, as 1h10.",
                given=excerpt(text),
            )
        )
    return minutes


def _killed(text: str) -> bool:
    killed = _KILLED.find(text)
    return YES_NO.parse(text.strip(" .!")) if killed is None else killed


def _spirit(text: str, deck: Deck) -> str:
    """By its name, however it is spaced, or by the start of it."""
    spirits = {word_key(card.name).replace("_", ""): card for card in deck.of_type(CardType.SPIRIT)}
    typed, in_english = (
        word_key(str(word)).replace("_", "") for word in (text[:200], SETTINGS["spirit"].parse(text[:200]))
    )
    if card := spirits.get(typed) or spirits.get(in_english):
        return card.id
    begun = [card for name, card in spirits.items() if len(typed) > 3 and name.startswith(typed)]
    if len(begun) != 1:
        raise InputError(unknown_word(excerpt(text), [card.name for card in spirits.values()]))
    return begun[0].id
