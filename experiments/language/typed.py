"""The French that may be typed in place of each English name, in any language. The first is the usual one.

Accents, capitals, articles, and hyphens for spaces never matter. The words of cards are in decks/spelling,
and the names of bots in strategies.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from experiments.language import current
from sim.problems import InputError, at, fold, nearest, unknown_word

_ARTICLES = frozenset(("le", "la", "les", "l", "de", "du", "des", "d", "un", "une", "the", "of"))


@lru_cache(maxsize=4096)
def word_key(text: str) -> str:
    """The form in which words are looked up: folded, without hyphens or articles."""
    parts = re.split(r"[_'\-‐‑]", fold(re.sub(r"(?i)(?<![^\W_])dés?(?![^\W_])", "d6", text)))  # no article
    parts = [part for part in parts if part]
    return "_".join([part for part in parts if part not in _ARTICLES] or parts)


class Names:
    """One word may stand for several English names, where no list of choices holds two of them."""

    def __init__(self, french: Mapping[str, str]) -> None:
        self.french = {english: names.split() for english, names in french.items()}

    def find(self, word: str, among: Iterable[str] | None = None) -> str | None:
        key, choices = word_key(word[:200]), list(self.french if among is None else among)
        named = [choice for choice in choices if word_key(choice) == key]
        named += [choice for choice in choices if key in map(word_key, self.french.get(choice, ()))]
        return named[0] if named else None

    def english(self, word: str) -> str:
        """The word itself, if it is not one of these."""
        return self.find(word) or word

    def shown(self, english: str) -> str:
        """In the current language."""
        return self.french.get(english, [english])[0] if current() == "fr" else english

    def parse(self, place: object, word: str, among: Iterable[str], prefix: str = "") -> str:
        """Refuses a word that is not `among` these. `prefix` is shown before each."""
        choices = list(among)
        if (found := self.find(word, choices)) is not None:
            return found
        guess = nearest(word, [*choices, *(name for c in choices for name in self.french.get(c, ()))])
        offered = [prefix + name for name in ([guess] if guess else map(self.shown, choices))]
        raise InputError(at(place, unknown_word(prefix + word[:80], offered)))


COMMANDS = Names(
    {
        "simulate": "simuler simule simulation jouer",
        "sweep": "balayer balayage varier explorer",
        "compare": "comparer comparaison",
        "cards": "cartes",
        "tune": "équilibrer équilibrage régler ajuster optimiser",
        "audit": "auditer diagnostic",
        "tournament": "tournoi",
        "train": "entraîner entraînement apprendre",
        "calibrate": "calibrer calibrage calibration étalonner",
        "print": "imprimer imprime impression",
        "report": "rapport",
        "replay": "rejouer revoir raconter",
        "new": "nouveau créer",
        "check": "vérifier vérifie vérification contrôler",
        "check-bot": "vérifier-bot vérifier-robot",
        "settings": "réglages paramètres",
        "open": "ouvrir atelier",
        "help": "aide",
    }
)

# Also the keys of a study file, and the keywords of the Python functions.
OPTIONS = Names(
    {
        "players": "joueurs joueur nombre-de-joueurs nb-joueurs",
        "spirit": "esprit esprits",
        "deck": "jeu cartes paquet fichier classeur",
        "set": "réglage réglages régler paramètre fixer",
        "keep-size": "garder-le-total même-total total-fixe garder-la-taille même-taille",
        "bots": "robots bot robot table",
        "games": "parties nombre-de-parties nb-parties",
        "precision": "précision",
        "hours": "heures heure durée temps",
        "seed": "graine",
        "workers": "cœurs processeurs processus",
        "scheduler": "ordonnanceur grappe",
        "out": "sortie dossier",
        "lang": "langue language",
        "vary": "varier faire-varier variation",
        "study": "étude",
        "design": "plan",
        "samples": "échantillons échantillon",
        "against": "contre",
        "target": "objectif objectifs cible cibles but targets",
        "only": "seulement uniquement",
        "trials": "essais",
        "lock": "verrouiller bloquer figer",
        "within": "bornes dans entre limites",
        "turns": "tours",
        "minutes-per-turn": "minutes-par-tour",
        "search-games": "parties-de-recherche",
        "ladder": "échelle",
        "ladder-games": "parties-échelle",
        "game": "partie",
        "cell": "cellule case",
        "seat": "siège place",
        "shape": "déroulement forme suspense",
        "each-game": "chaque-partie",
        "details": "détails détail",
        "since": "depuis",
        "images": "images image",
        "force": "forcer écraser",
        "no-browser": "sans-navigateur",
        "help": "aide",
    }
)

# The first word of a setting's key.
KEYS = Names(
    {
        **{key: " ".join(OPTIONS.french[key]) for key in ("players", "spirit", "seed")},
        "deck": "jeu paquet fichier classeur",
        "bots": "robots table",
        "spirit_hp": "pv_esprit esprit_pv vie_esprit points_de_vie_esprit spirit_pv hp_esprit",
        "spirit_hp_offset": "décalage_pv_esprit pv_esprit_décalage décalage_pv décalage bonus_pv_esprit "
        "écart_pv_esprit pv_ajoutés pv_ajoutés_à_esprit",
        "player_hp": "pv_joueur pv_joueurs pv_de_départ vie_joueur vie_joueurs points_de_vie_joueurs",
        "stations": "gares gare nombre_de_gares nb_gares",
        "max_turns": "tours_max max_tours tours_maximum limite_de_tours",
        "pact": "pacte alliance",
        "actions": "actions action",
        "effects": "effets effet effect",
        "characters": "personnages personnage persos perso",
        "hand": "main main_de_départ",
        "card": "carte cartes cards",
        "rules": "règles règle lecture lectures rule",
        "house": "maison règle_maison règles_maison",
        "bot": "robot",
    }
)

# What follows `rules.`, which may be left out.
READINGS = Names(
    {
        "fury_every": "furie furie_chaque furie_tous_les rythme_furie fréquence_furie",
        "fury_ties": "furie_égalité furie_égalités égalité_furie égalités",
        "fury_hidden": "furie_cachée furie_caché furie_esprit_caché",
        "exorcism_range": "portée_exorcisme exorcisme_portée exorcisme",
        "dodge": "esquive",
        "death": "mort",
        "final_blow": "coup_final coup_fatal coup_de_grâce dernier_coup",
        "prime": "prime",
        "blessing": "bénédiction",
        "orphan_prime": "prime_orpheline",
        "escape": "fuite évasion",
        "resupply_move": "déplacement_ravitaillement ravitaillement_déplacement",
        "spare_resupply": "ravitaillements_restants ravitaillements_en_trop",
        "extraction": "extraction",
        "ritual_after_reveal": "rituel_après_révélation rituel",
        "heal_cap": "plafond_de_soin plafond_des_soins soin_plafonné soins_plafonnés",
        "bandage_roots": "bandage_immobilise bandage",
        "character": "choix_du_personnage personnage",
        "hand_limit": "limite_de_main main_max main_maximum taille_de_main",
    }
)

# The last word of the key of a bot's setting, or of a number on a card.
PARAMETERS = Names(
    {
        "mistakes": "erreurs erreur fautes",
        "foresight": "prévoyance anticipation",
        "never": "jamais interdit interdites",
        "heal_at": "soin_à soigne_à soin",
        "dodge_at": "esquive_à esquive",
        "fight_at": "combat_à combat",
        "pounce_at": "attaque_à bondit_à",
        "rollouts": "simulations",
        "value": "valeur",
        "duration": "durée",
        "limit": "limite",
        "game_limit": "limite_par_partie",
        "min_hp": "pv_min pv_minimum seuil seuil_de_pv",
        "blank": "vierge blanche",
        "hp": "pv",
        "cards": "cartes",
        "max_hp": "pv_max pv_maximum",
        "if_hp": "si_pv",
        "if_hand": "si_main",
        "if_points": "si_points",
        "if_neighbours": "si_voisins",
        "if_turn": "si_tour",
        "if_effects": "si_effets",
        "if_markers": "si_marqueurs",
        "if_distance": "si_distance",
        **{f"value{n}": f"valeur{n}" for n in range(1, 10)},
        "if_die": "si_dé",
    }
)

# The values of settings and of options.
VALUES = Names(
    {
        "true": "oui vrai yes on 1",
        "false": "non faux no off 0",
        "none": "aucun aucune sans non",
        "all": "tous toutes tout avec oui",
        "random": "hasard au_hasard aléatoire",
        "turn": "tour chaque_tour",
        "round": "tour_de_table chaque_tour_de_table manche ronde",
        "first_two": "deux_premiers",
        "same": "même_lieu même sur_place",
        "adjacent": "adjacente adjacents voisin voisins voisine",
        "committed": "engagée jouée carte_du_tour",
        "reactive": "réactif en_réponse en_réaction réaction",
        "at_once": "immédiate immédiat immédiatement aussitôt tout_de_suite",
        "end_of_turn": "fin_de_tour en_fin_de_tour",
        "most_points": "plus_de_points",
        "killer": "tueur coup_final",
        "prime_winner": "gagnant_de_la_prime porteur_de_la_prime porteur prime",
        "finder": "découvreur",
        "drops": "tombe au_sol",
        "runner_up": "second deuxième suivant",
        "lost": "perdue perdu",
        "after_move": "après_déplacement après_déplacements après",
        "before_move": "avant_déplacement avant_déplacements avant",
        "step": "pas",
        "anywhere": "partout n'importe_où",
        "instead": "à_la_place",
        "shuffled": "mélangés mélangé",
        "removed": "retirés retiré écartés",
        "lasting": "durable durables",
        "next_effect": "prochain_effet effet_suivant",
        "effect_only": "effet_seul effet_seulement",
        "nothing": "rien",
        "healer": "soigneur",
        "self_heal": "soin_sur_soi soi soi_même",
        "chosen": "choisi au_choix choix",
        "grid": "grille",
        "each": "chacun chaque un_par_un",
        "sample": "échantillon",
        "fr": "français french fr_FR",
        "en": "anglais english en_GB en_US",
        # What `tune` may change, and the ready studies.
        **{
            key: " ".join(KEYS.french[key])
            for key in ("actions", "effects", "hand", "stations", "player_hp", "house")
        },
        **dict.fromkeys(("spirit_hp", "spirit-hp"), "pv_esprit pv"),
        "characters": "personnages",
        "cards": "cartes",
        "readings": "lectures règles",
    }
)

MEASURES = Names(
    {
        "escape": "fuite fuites évasion évasions taux_de_fuite taux_d'évasion escapes",
        "last_survivor": "dernier_survivant survivant",
        "wipe": "tous_morts hécatombe",
        "card_win": "victoire_par_carte",
        "timeout": "interrompues sans_fin limite_de_tours",
        "no_winner": "sans_vainqueur sans_gagnant aucun_vainqueur aucun_gagnant pas_de_vainqueur "
        "pas_de_gagnant nul nulles parties_nulles match_nul",
        "spirit_killed": "esprit_tué esprit_mort esprit_vaincu mort_de_l'esprit",
        "turns": "tours tour durée longueur nombre_de_tours length",
        "found_on": "tour_de_découverte découverte",
        "found_at_once": "trouvé_d'emblée découverte_immédiate",
        "sits_out": "attente",
        "prime_changes": "vols_de_prime",
        "prime_moved": "prime_volée poursuite",
        "first_holder_wins": "premier_porteur_gagne",
        "leader_wins": "meneur_gagne",
        "final_blow_denied": "coup_final_sans_prime",
        "final_blow_loses": "coup_final_perd",
        "strongest": "plus_fort le_plus_fort personnage_le_plus_fort",
        "weakest": "plus_faible le_plus_faible personnage_le_plus_faible",
        "choices": "vrais_choix choix",
        "comeback": "remontée remontées remontada",
        "lead_changes": "changements_de_favori",
        "decided_at": "décidée_à décidée",
        "hopeless": "sans_espoir",
        "pact": "pacte",
        "start_corner": "départ_coin",
        "start_edge": "départ_bord",
        "start_centre": "départ_centre",
        "start_station": "départ_gare",
        "seat": "siège",
        "bot": "robot",
        "character": "personnage",
        "place": "lieu",
        "picked": "choisi",
        "played": "jouée",
        "useful": "utile",
        "unplayed": "en_main",
        "acts": "agit",
    }
)
