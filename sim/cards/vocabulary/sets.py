"""Words for players, for Lieux, and for the zones that cards go between. Handlers: sim/formulas/."""

from typing import Any

from sim.cards.vocabulary.word import AGO, AMONG, HERE, WHOSE, Default, Param, Pick, Sort, Word, word
from sim.problems import Message

_SOME_PLACES = Param(Sort.PLACES, Default.ALL)
_CANDIDATES = (Param(Sort.PLAYERS, Default.NONE),)
_MEASURE = (Param(Sort.NUMBER, each=True), AMONG)
_TOWARDS = (Param(Sort.PLACES, Default.ME), Param(Sort.PLACES, Default.OTHER))


class Target(Word):
    """Column `cible`."""

    @classmethod
    def usual_traits(cls) -> dict[str, Any]:
        return {"sort": Sort.PLAYERS}

    ME = word(
        "moi me soi moi_même vous self myself you",
        Message("The card's player. For an Effet, whoever turned it or has it in front of them."),
    )
    CHOSEN = word(
        "choisi chosen choisie au_choix choice choose joueur_choisi",
        Message(
            "A player in range, picked by the card's player; or one of those in brackets: "
            "chosen(anywhere), chosen(same_place)."
        ),
        takes=_CANDIDATES,
        pick=Pick.CHOSEN,
    )
    SECOND = word(
        "autre_choisi second_chosen second_choisi deuxième_choisi",
        Message("A second chosen player, other than the first."),
        takes=_CANDIDATES,
        pick=Pick.SECOND,
    )
    RANDOM = word(
        "au_hasard random joueur_au_hasard random_player",
        Message("A player drawn at random, among all or among those in brackets."),
        takes=(AMONG,),
        pick=Pick.RANDOM_PLAYER,
    )
    TARGET = word(
        "cible target même_joueur ce_joueur same_player",
        Message(
            "On a linked row, the player whom the first row is dealing with. In “if” and “value”, the "
            "row's own target."
        ),
    )
    ALL = word(
        "tous all tout_le_monde tous_joueurs joueurs chacun vivants everyone everybody all_players players "
        "chaque_joueur each_player",
        Message("Every living player."),
    )
    OTHERS = word(
        "autres others tous_autres rivaux rival rivals opponents all_others "
        "chaque_rival chaque_autre_joueur autres_joueurs adversaires each_rival",
        Message("Every living rival."),
        takes=(WHOSE,),
    )
    NEIGHBOURS = word(
        "voisins neighbours voisin neighbors in_range à_portée",
        Message("The rivals in range."),
        takes=(WHOSE,),
    )
    SAME_PLACE = word(
        "même_lieu same_place same_lieu same_location",
        Message("The rivals on the same Lieu."),
        takes=(WHOSE,),
    )
    LEFT = word(
        "gauche left à_gauche joueur_gauche voisin_gauche suivant next",
        Message("The next living player clockwise."),
        takes=(WHOSE,),
    )
    RIGHT = word(
        "droite right à_droite joueur_droite voisin_droite",
        Message("The living player on the other side."),
        takes=(WHOSE,),
    )
    NEAREST = word(
        "plus_proche nearest plus_proches rival_plus_proche closest",
        Message("The rivals at the fewest steps."),
        takes=(WHOSE,),
    )
    FARTHEST = word(
        "plus_éloigné farthest plus_éloignés plus_lointain furthest",
        Message("The rivals at the most steps."),
        takes=(WHOSE,),
    )
    MOST = word(
        "plus most max highest",
        Message("All those tied for the most: most(hp), most(hand, others)."),
        takes=_MEASURE,
    )
    LEAST = word(
        "moins least min lowest fewest", Message("All those tied for the least: least(hp)."), takes=_MEASURE
    )
    THOSE = word(
        "ceux those ceux_qui those_who",
        Message("Those who meet a condition: those(hp = 1), those(played(Tir), others)."),
        takes=(Param(Sort.TRUTH, each=True), AMONG),
    )
    SOURCE = word(
        "source source attaquant tireur tueur attacker killer",
        Message("Whoever caused the event: the shooter, the killer, the player of the card."),
    )
    SUBJECT = word("concerné subject concerned affected", Message("The player to whom the event happens."))
    ATTACKERS = word(
        "agresseurs attackers agresseur",
        Message("Those who made the player lose PV this turn, or last turn."),
        takes=(WHOSE, AGO),
    )
    HOLDER = word(
        "porteur holder porteur_prime prime_holder bearer carrier", Message("Whoever holds the Prime.")
    )
    FIRST = word(
        "premier_joueur first_player porteur_pièce porteur_pièce_damnée pièce pièce_damnée coin",
        Message("Whoever has the Pièce damnée."),
    )
    OWNER = word(
        "poseur layer propriétaire owner",
        Message("For an Effet, whoever turned it, wherever it now lies. Elsewhere, the card's player."),
    )
    VICTIMS = word(
        "victimes victims victime victim",
        Message("The Furie's victims: most PV, then most cards."),
        pick=Pick.VICTIMS,
    )
    SPIRIT = word(
        "esprit spirit", Message("The Esprit, which can gain or lose PV, be moved, and suffer an Exorcisme.")
    )
    DEAD = word("morts dead éliminés", Message("The dead, to count them."))
    ON = word(
        "sur on présents",
        Message("Everyone on these Lieux. Naming the Lieux alone does the same."),
        takes=(Param(Sort.PLACES),),
    )
    LAST_HITTER = word(
        "dernier_frappeur last_hitter dernier_exorciste",
        Message("Whoever last scored by hurting the Esprit."),
    )
    IT = word("lui it")  # inside `plus`, `moins` and `ceux`: each player in turn
    GIVEN = word("")  # what `cible` becomes where it means the player of the first row


class Where(Word):
    """Lieux. Players stand for the Lieux that they are on."""

    @classmethod
    def usual_traits(cls) -> dict[str, Any]:
        return {"sort": Sort.PLACES}

    OF = word(
        "lieu place ici here mon_lieu position",
        Message(
            "The Lieu of a player, or the one with this name or Anathème: place(source), place(Chapelle)."
        ),
        takes=(WHOSE,),
    )
    THIS = word("ce_lieu this_place", Message("The Lieu that this card is, or lies on."))
    CHOSEN = word(
        "lieu_choisi chosen_place lieu_au_choix",
        Message("A Lieu that the player picks, among all or among those in brackets."),
        takes=(_SOME_PLACES,),
        pick=Pick.CHOSEN_PLACE,
    )
    RANDOM = word(
        "lieu_au_hasard random_place lieu_aléatoire random_lieu random_location",
        Message("A Lieu drawn at random."),
        takes=(_SOME_PLACES,),
        pick=Pick.RANDOM_PLACE,
    )
    ALL = word("partout anywhere everywhere plateau n'importe_où", Message("Any Lieu."))
    ADJACENT = word(
        "adjacents adjacent lieux_adjacents lieu_adjacent",
        Message("The Lieux one step away, without diagonals."),
        takes=(HERE,),
    )
    AROUND = word("autour around alentour", Message("The Lieux around, diagonals included."), takes=(HERE,))
    CLOSER = word(
        "plus_près closer rapproché",
        Message("One step of the target towards “me”, or towards what is in brackets."),
        takes=_TOWARDS,
    )
    FARTHER = word(
        "plus_loin farther further", Message("One step of the target away from the same."), takes=_TOWARDS
    )
    ROW = word("rangée row ligne", Message("The three Lieux of the row."), takes=(HERE,))
    COLUMN = word("colonne column", Message("The three Lieux of the column."), takes=(HERE,))
    OPPOSITE = word("opposé opposite lieu_opposé", Message("The Lieu across the centre."), takes=(HERE,))
    CENTRE = word("centre centre center lieu_central", Message("The central Lieu."))
    CORNERS = word("coins corners corner", Message("The four corners."))
    STATIONS = word("gares stations gare station", Message("The Gares and Stations."))
    GARES = word("gares_seules gares_only gare_seule", Message("The Gares, without the Stations."))
    HALTS = word(
        "stations_seules stations_only station_seule",
        Message("The Stations: those with “station” in their column “station”, or else in their name."),
    )
    LAIR = word("repaire lair antre", Message("The Esprit's Lieu, once it is found."))
    CANDIDATES = word(
        "non_écartés candidates candidats", Message("The Lieux that no Anathème has ruled out.")
    )
    ORIGIN = word(
        "départ origin lieu_départ lieu_quitté",
        Message("At “enters” or “leaves”: where the player comes from."),
    )
    DESTINATION = word(
        "arrivée destination lieu_arrivée", Message("At “enters” or “leaves”: where the player goes.")
    )
    NAMED = word("", takes=(Param(Sort.NUMBER),))  # what a Lieu's name becomes
    BEARING = word("", takes=(Param(Sort.NUMBER),))  # and an Anathème's


class Zone(Word):
    """Columns `de` and `vers`. A player stands for their hand, and a Lieu for what lies on it."""

    @classmethod
    def usual_traits(cls) -> dict[str, Any]:
        return {"sort": Sort.ZONE}

    NONE = word("")
    PILE = word("pioche pile dessus top dessus_pioche sur_pioche deck", Message("The top of the pile."))
    BOTTOM = word("dessous bottom sous_pioche dessous_pioche", Message("The bottom of the pile."))
    DISCARDS = word("défausse discards discard_pile", Message("The discards."))
    HAND = word("main hand", Message("A player's hand."), takes=(WHOSE,))
    ASIDE = word(
        "retournées turned vues regardées révélées seen cartes_retournées cartes_vues",
        Message(
            "The cards that this clause turned up or looked at. At its end the first are discarded, and"
            " the others go back."
        ),
    )
    FRONT = word("devant front in_front", Message("In front of a player."), takes=(WHOSE,))
    TABLE = word("table table en_jeu", Message("All the lasting Effets, wherever they lie."))
    ON_CARD = word(
        "cette_carte this_card sur_cette_carte sous_cette_carte", Message("On the card that this row is on.")
    )
    PLAYED = word(
        "jouée played carte_jouée",
        Message("The card that a player committed this turn, until it has resolved."),
        takes=(WHOSE,),
    )
    OUT = word("hors_jeu out boîte box out_of_game", Message("Out of the game."))
    PLACE = word("sur on", takes=(Param(Sort.PLACES),))
    LAST_DISCARD = word(
        "dessus_défausse top_discard sommet_défausse",
        Message("The top of the discards: the last Action put there."),
    )
