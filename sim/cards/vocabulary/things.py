"""What a word applies to: the X of `subit(X)`, or the column `quoi`. Each class is one idea."""

from typing import Any

from sim.cards.vocabulary.word import Pick, Word, word
from sim.limits import ALL_KINDS, KINDS
from sim.problems import Message


class Action(Word):
    """The eight printed kinds of Action card. A deck's own kinds take the next numbers."""

    EXORCISM = word("Exorcisme Exorcisme Exorcismes exorcism exorcisms")
    SHOT = word("Tir Tir Tirs shot shots shoot")
    ROULETTE = word("Roulette Roulette Roulettes roulette_russe russian_roulette")
    DODGE = word("Esquive Esquive Esquives dodge dodges")
    BANDAGE = word("Bandage Bandage Bandages")
    EXTRACTION = word("Extraction Extraction Extractions")
    RITUAL = word("Rituel Rituel Rituels ritual rituals")
    RESUPPLY = word("Ravitaillement Ravitaillement Ravitaillements resupply resupplies")


LOSABLE = ALL_KINDS & ~(1 << Action.RESUPPLY)  # a Ravitaillement is never discarded or stolen

# As printed on the cards. In lower case, these are the ids in settings (`actions.tir`).
ACTION_NAMES = tuple(action.spellings[0] for action in Action)


class Blow(Word):
    """What a player receives besides an Action. They share one mask with the Actions."""

    FURY = word("Furie Furie fury", Message("The Esprit's Furie."), number=KINDS)
    HORDE = word("Horde Horde Hordes", Message("A Horde."))
    DAMAGE = word("dégât damage dégâts perte_pv blessure", Message("Any loss of PV."))
    HEALING = word("soin healing soins heal guérison", Message("Any gain of PV."))
    DEATH = word("mort death", Message("A player's death."))
    OTHER = word("")  # the cause of a draw or a choice, when it is no Action


class Piece(Word):
    """What can change hands."""

    ANY_ACTION = word(
        "toute_action any_action carte cartes action actions toutes_actions toute_carte card cards "
        "all_actions every_action",
        Message("An Action card of any kind."),
    )
    NAMED = word(
        "action_choisie chosen_action action_nommée carte_nommée carte_choisie named_action",
        Message("A kind of Action that the player names."),
        pick=Pick.KIND,
    )
    EFFECT = word(
        "Effet Effet Effets effect effects carte_effet",
        Message("An Effet card. Its zones are its own pile and discards, and the table."),
    )
    ANATHEMA = word(
        "Anathème Anathème Anathèmes anathema anathemas", Message("An Anathème of those not yet turned.")
    )
    THIS = word(
        "cette_carte this_card cet_effet elle_même itself this",
        Message("The Effet or Action that this row is on."),
    )
    PRIME = word("Prime Prime bounty", Message("The Prime."))
    COIN = word("Pièce coin pièce_damnée", Message("The Pièce damnée, from the next turn."))
    SAME = word(
        "même_carte same_card même_action same_action",
        Message("In a test, the kind of Action that “card” would look at: played(same_card, last_turn)."),
    )


class Manner(Word):
    """How a card is picked, when not in the usual way."""

    USUAL = word("")
    RANDOM = word("au_hasard at_random hasard aléatoire random", Message("The cards are taken at random."))
    MY_CHOICE = word(
        "mon_choix my_choice au_choix à_mon_choix votre_choix your_choice",
        Message("The card's player sees the cards, and picks."),
    )


class Holding(Word):
    """What two players can swap."""

    HAND = word("main hand mains cartes hands cards")
    PLACE = word("lieu place lieux location position")
    HP = word("pv hp vie points_vie health life hit_points")
    POINTS = word("points points point score")


class Happening(Word):
    """What a card can set off."""

    FURY = word("Furie Furie fury")
    HORDE = word("Horde Horde")
    ANATHEMA = word("Anathème Anathème anathema")
    BLESSING = word("Bénédiction Bénédiction blessing")


class Whose(Word):
    """Whose death."""

    hook: str

    @classmethod
    def usual_traits(cls) -> dict[str, Any]:
        return {"hook": "DEATH"}

    ME = word("moi me soi self myself owner")
    RIVAL = word("rival rival autre adversaire other opponent", hook="RIVAL_DEATH")
    SPIRIT = word("esprit spirit", hook="SPIRIT_DEATH")
