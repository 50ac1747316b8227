"""Made-up powers for a Personnage, each played against a blank on the same deals.

`python -m tests.strategies.powers FIRST LAST` tries more of them than the tests do.
"""

import math
import random
import sys
from functools import cache

import numpy as np

from sim.cards.vocabulary import CardType
from sim.problems import InputError
from strategies.match import Match
from strategies.roster import parse_roster
from tests.sim.scene import character, deck_of, variant_of
from tests.strategies.tables import results_of

SPIRITS = ("tranchemoelle", "languenoire", "voracharnel")
_MOMENTS = (
    *("début_tour", "fin_tour", "à_tout_moment", "cartes_révélées", "avant_déplacements", "entre"),
    *("joue(Ravitaillement)", "joue(Exorcisme)", "subit(dégât)"),
)
# Each is `cible;opération;quoi;valeur`.
_COSTS = (
    *(
        f"moi;défausser;{cards}"
        for cards in (";1", ";2", ";3", ";toutes", ";main / 2", "Exorcisme;1", "Tir;1")
    ),
    *("moi;pv;;-1", "moi;pv;;-2", "moi;points;;-1", "", "", ""),
)
_GAINS = (
    *(f"moi;{deed};;{value}" for deed in ("pv", "piocher") for value in (1, 2, "pv_manquants")),
    *(
        "moi;points;;1",
        "moi;récupérer;;1",
        "moi;déplacer;;1",
        "moi;jouer;;",
        "esprit;pv;;-1",
        "même_lieu;pv;;-1",
    ),
    *("moi;modifier;dégâts(Exorcisme);1", "choisi(voisins ou moi);pv;;2 - pv(cible)"),
    *(f"choisi(voisins);{deed}" for deed in ("pv;;-1", "voler;;1", "défausser;;2", "infliger;Tir;1")),
    *(f"choisi(voisins);{deed}" for deed in ("échanger;pv;", "échanger;main;", "interdire;déplacement;")),
)
_GAINS += (
    "moi;déclencher;Furie;",
    "choisi(voisins);déplacer;;1",
    "choisi(voisins);interdire;Exorcisme;",
    "choisi(voisins);donner;;1",
)
_LIMITS = ("1/tour", "1/tour", "1/partie", "2/partie")


def optional_power(number):
    """Its rows, and the number of players to try it with."""
    draw = random.Random(number).choice
    moment, cost, gain, limit = map(draw, (_MOMENTS, _COSTS, _GAINS, _LIMITS))
    rows = (f"moi peut|{moment};;{cost or gain};;{limit}", *[f"alors|;;{gain}"] * bool(cost))
    try:
        deck_of(character(*rows))
    except InputError:
        return optional_power(number + 1_000_000)
    return rows, draw((3, 4, 5, 6))


def card_of(rows):
    return deck_of(character(*rows)).of_type(CardType.CHARACTER)[0]


@cache
def _wins(rows, spirit, players, games):
    variant = variant_of(deck_of(character(*rows)), {"players": players, "spirit": spirit})
    played = results_of(Match(variant, parse_roster("mixed")), games)
    return ((played["winner"] >= 0) & (played["character"][np.arange(games), played["winner"]] >= 0)) * 1


def gain(rows, spirit, players, games):
    """In the share of games won, with its standard error."""
    gains = _wins(rows, spirit, players, games) - _wins((), spirit, players, games)
    return gains.mean(), gains.std() / math.sqrt(games)


def loss(rows, spirit, players):
    """What it clearly loses beyond half a point, or 0. More games are played only if there is a doubt."""
    for games, errors in ((1000, 0.5), (8000, 2.5)):
        found, error = gain(rows, spirit, players, games)
        if found + 0.005 > -errors * error:
            return 0
    return -found


if __name__ == "__main__":
    for rows, players in map(optional_power, range(int(sys.argv[1]), int(sys.argv[2]))):
        for spirit in SPIRITS:
            if lost := loss(rows, spirit, players):
                print(f"{lost:.1%} less than a blank with {players} players against {spirit}: {rows}")
