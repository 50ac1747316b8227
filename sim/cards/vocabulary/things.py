"""What a word applies to: the X of `subit(X)`, or the column `quoi`. Each class is one idea."""

from typing import Any

from sim.cards.vocabulary.word import Pick, Word, word
from sim.limits import ALL_KINDS, KINDS
from sim.problems import Message


class Action(Word):
    """The eight printed kinds of Action card. A deck's own kinds take the next numbers."""

    EXORCISM = word("Exorcisme Exorcisme Exorcismes exorcism exorcisms", says=Message("an Exorcisme"))
    SHOT = word("Tir Tir Tirs shot shots shoot", says=Message("a Tir"))
    ROULETTE = word("Roulette Roulette Roulettes roulette_russe russian_roulette", says=Message("a Roulette"))
    DODGE = word("Esquive Esquive Esquives dodge dodges", says=Message("an Esquive"))
    BANDAGE = word("Bandage Bandage Bandages", says=Message("a Bandage"))
    EXTRACTION = word("Extraction Extraction Extractions", says=Message("an Extraction"))
    RITUAL = word("Rituel Rituel Rituels ritual rituals", says=Message("a Rituel"))
    RESUPPLY = word(
        "Ravitaillement Ravitaillement Ravitaillements resupply resupplies", says=Message("a Ravitaillement")
    )


LOSABLE = ALL_KINDS & ~(1 << Action.RESUPPLY)  # a Ravitaillement is never discarded or stolen

# As printed on the cards. In lower case, these are the ids in settings (`actions.tir`).
ACTION_NAMES = tuple(action.spellings[0] for action in Action)


class Blow(Word):
    """What a player receives besides an Action. They share one mask with the Actions."""

    FURY = word("Furie Furie fury", Message("The Esprit's Furie."), Message("the Furie"), number=KINDS)
    HORDE = word("Horde Horde Hordes", Message("A Horde."), Message("a Horde"))
    DAMAGE = word(
        "dégât damage dégâts perte_pv blessure", Message("Any loss of PV."), Message("a loss of PV")
    )
    HEALING = word("soin healing soins heal guérison", Message("Any gain of PV."), Message("healing"))
    DEATH = word("mort death", Message("A player's death."), Message("death"))
    OTHER = word("")  # the cause of a draw or a choice, when it is no Action


class Piece(Word):
    """What can change hands."""

    ANY_ACTION = word(
        "toute_action any_action carte cartes action actions toutes_actions toute_carte card cards "
        "all_actions every_action",
        Message("An Action card of any kind."),
        Message("a card"),
    )
    NAMED = word(
        "action_choisie chosen_action action_nommée carte_nommée carte_choisie named_action",
        Message("A kind of Action that the player names."),
        Message("a card of the kind named"),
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
        Message("this card"),
    )
    PRIME = word("Prime Prime bounty", Message("The Prime."), Message("the Prime"))
    COIN = word(
        "Pièce coin pièce_damnée",
        Message("The Pièce damnée, from the next turn."),
        Message("the Pièce damnée (for the next turn)"),
    )
    SAME = word(
        "même_carte same_card même_action same_action",
        Message("In a test, the kind of Action that “card” would look at: played(same_card, last_turn)."),
        Message("that same Action"),
    )


class Manner(Word):
    """How a card is picked, when not in the usual way."""

    USUAL = word("")
    RANDOM = word(
        "au_hasard at_random hasard aléatoire random",
        Message("The cards are taken at random."),
        Message("at random"),
    )
    MY_CHOICE = word(
        "mon_choix my_choice au_choix à_mon_choix votre_choix your_choice",
        Message("The card's player sees the cards, and picks."),
        Message("of your choice"),
    )


class Holding(Word):
    """What two players can swap."""

    shown: Message

    HAND = word(
        "main hand mains cartes hands cards",
        says=Message("[swap|swaps|swap] hands with {who} (Ravitaillements stay)"),
        shown=Message("hands"),
    )
    PLACE = word(
        "lieu place lieux location position",
        says=Message("[swap|swaps|swap] places with {who}"),
        shown=Message("Lieux"),
    )
    HP = word(
        "pv hp vie points_vie health life hit_points",
        says=Message("[swap|swaps|swap] PV with {who}"),
        shown=Message("PV"),
    )
    POINTS = word(
        "points points point score",
        says=Message("[swap|swaps|swap] points with {who}"),
        shown=Message("points"),
    )


class Happening(Word):
    """What a card can set off."""

    FURY = word("Furie Furie fury", says=Message("the Furie strikes"))
    HORDE = word("Horde Horde", says=Message("a Horde is unleashed"))
    ANATHEMA = word("Anathème Anathème anathema", says=Message("an Anathème is turned"))
    BLESSING = word("Bénédiction Bénédiction blessing", says=Message("you receive the Esprit's Bénédiction"))


class Whose(Word):
    """Whose death."""

    hook: str

    @classmethod
    def usual_traits(cls) -> dict[str, Any]:
        return {"hook": "DEATH"}

    ME = word("moi me soi self myself owner")
    RIVAL = word("rival rival autre adversaire other opponent", says=Message("a rival"), hook="RIVAL_DEATH")
    SPIRIT = word("esprit spirit", says=Message("the Esprit"), hook="SPIRIT_DEATH")
