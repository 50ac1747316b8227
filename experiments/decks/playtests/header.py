"""What the headings of a log of real games say."""

import re
from collections.abc import Sequence
from functools import lru_cache

from experiments.decks.playtests.game import COLUMNS, ENDINGS
from experiments.decks.reading.limits import MAX_TITLE_ROWS
from experiments.decks.reading.sheets import Sheet
from experiments.decks.spelling.words import Lexicon
from experiments.language.typed import word_key

OF_THE_PLAY = ("turns", "minutes", "ending", "spirit_killed")
FACTS = ("players", "spirit", *OF_THE_PLAY)  # no figure rests on the other columns

# Columns that tell which rows are one game of ours.
_LABELS = Lexicon(
    {
        "title": "jeu game titre title nom_jeu titre_jeu game_name game_title jeu_joué",
        "number": "partie play id n no num numéro n_partie no_partie numéro_partie id_partie play_id game_id",
        "person": "joueur player joueuse pseudo prénom participant nom name nom_joueur player_name qui who",
    }
)
# What is left of a form's question, without the words that any question may hold.
_ASKED = Lexicon(
    {
        "date": "horodateur horodatage timestamp",
        "players": "étiez étiez_autour_table joueurs_étiez joueurs_présents",
        "turns": "tours_duré turns_last",
        "minutes": "temps_duré temps_duré_minutes minutes_duré long long_last long_take long_last_minutes",
        "ending": "fini finie terminée terminé",
        "spirit_killed": "tué_esprit vaincu_esprit spirit_die kill_spirit",
        "winner": "qui_gagné personnage_gagné who_won character_won",
    }
)
_FILLER = {"nb", "nbr", "nbre", "nombre", "n", "no", "number", "en", "in", "partie", "game", "nom", "name"}
_ASKING = set(
    word_key(
        "combien quel quelle comment est ce que qu a t il elle s ete etait avez vous y avait contre votre "
        "vos cette joue joues affronte environ how many much what which did was were is it you your there "
        "against this play played face"
    ).split("_")
)
_OTHER_UNIT = re.compile(r"(?i)[(\[]\s*(en |in )?(h|heures?|hours?|s|secondes?|seconds?)\s*[)\]]")


def headings() -> list[str]:
    return [COLUMNS.spell(column).replace("_", " ") for column in COLUMNS.spellings]


def _meaning(heading: str, dropped: set[str], *lexicons: Lexicon[str]) -> str | None:
    """Every other word counts. A bracket may be dropped, unless it is a unit."""
    whole = heading[:100]
    for text in (whole,) if _OTHER_UNIT.search(whole) else (whole, re.sub(r"\(.*\)|\[.*\]", "", whole)):
        key = "_".join(word for word in re.split(r"[\W_]+", word_key(text)) if word not in dropped)
        if found := next(filter(None, (lexicon.find(key) for lexicon in lexicons)), None):
            return found
    return None


def column_named(heading: str) -> str | None:
    """`Nb de joueurs`, `Durée (min)`, `Esprit tué ? (o/n)`."""
    return _meaning(heading, _FILLER, COLUMNS)


@lru_cache(maxsize=4096)  # each cell of a log may be a heading
def column_asked(heading: str) -> str | None:
    """`Combien de tours ?`, but not `Combien de joueurs sont morts ?`."""
    return column_named(heading) or _meaning(heading, _FILLER | _ASKING, COLUMNS, _ASKED)


def boxes_of(row: Sequence[str]) -> dict[str, int]:
    """By ending, where each has its column. With one missing, the endings known would pass for all."""
    boxes = {ending: i for i, cell in enumerate(row) if (ending := _meaning(cell, _FILLER, ENDINGS))}
    return boxes if boxes.keys() >= {"escape", "last_survivor", "wipe"} else {}


def label_named(heading: str) -> str | None:
    return "number" if heading == "#" else _meaning(heading, _ASKING - {"play"} | {"number"}, _LABELS)


def columns_of(row: Sequence[str]) -> dict[int, str]:
    return {index: column for index, cell in enumerate(row) if cell and (column := column_asked(cell))}


def find_header(sheet: Sheet) -> tuple[int, dict[int, str]]:
    """The row that names most columns, and those columns by their place."""
    rows = enumerate(map(columns_of, sheet.rows[:MAX_TITLE_ROWS]))
    return max(rows, key=lambda row: len(set(row[1].values())), default=(0, {}))
