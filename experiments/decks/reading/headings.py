"""Words of designers' own headings and titles, beyond the names of our columns. All are folded."""

import re

from experiments.decks.spelling import words
from experiments.decks.spelling.words import Kind, word_key
from sim.cards.vocabulary import CardType


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# What a card does. A heading made of these, of FILLERS and of TEXT_PLACES holds printed text.
TEXTS = _set(
    "texte textes text texts effet effets effect effects description descriptions descriptif pouvoir "
    "pouvoirs power powers capacite capacites ability abilities competence competences skill skills talent "
    "regle regles rule rules furie fury benediction blessing body contenu instructions"
)
TEXT_PLACES = _set(
    "main principal principale secondaire secondary special speciale speciaux imprime printed recto front "
    "passif passive actif active full complet court short long game en fr sur on"
)
# Headings of what is not ours: such a column is never our text, nor a slip for one of ours.
OTHERS = _set(
    "ambiance flavor flavour citation citations quote lore histoire story illustration illustrations image "
    "art artiste artist auteur author note notes commentaire commentaires comment comments remarque "
    "remarques idee idees idea ideas statut status cout couts cost prix price tarif date version sujet "
    "poste total totaux bio biographie background source tests test retours feedback verso liens "
    "links rang rank"
)
# In brackets after a count's heading: what it counts.
CARD_COUNTS = _set(
    "boite box paquet pioche total totale exemplaires ex exemplaire copies dans in par per x base tirage"
)
OTHER_COUNTS = _set(
    "degat degats damage pv hp vie point points tour tours turn turns joueur joueurs player players case "
    "cases pas soin soins cible cibles targets piochees piocher defaussees drawn utilisations uses charges "
    "jetons tokens des parties victoires wins euros"
)
# Titles of sheets that hold cards which are not in the game.
DRAFTS = _set(
    "brouillon brouillons draft drafts idee idees idea ideas archive archives archivees ancien anciens "
    "ancienne anciennes old corbeille trash rebut rebuts retire retires retiree retirees removed "
    "abandonnes abandonnees rejetes rejetees supprimes supprimees backup sauvegarde"
)
# Titles of sheets that speak of cards without being the deck.
ASIDES = _set(
    "notes remarques commentaires stats statistiques statistics resultats results budget couts costs devis "
    "todo faire taches planning contacts changelog historique history journal test tests"
)
PRINT_RUNS = _set("imprimer impression print printing tirage commande order")
# Rows under a total that check it.
CHECKS = _set("attendu attendus expected objectif cible target ecart difference reste manque boite")
_FILLER = re.compile(r"cartes?|cards?|listes?|lists?|deck|jeu|mes|nos|my|our|balloon|rouge|[vx]?[0-9]*")


def telling_words(text: str) -> list[str]:
    """The folded words of a heading or title, without those that any could hold."""
    return [word for word in re.split(r"[\W_]+", word_key(text[:200])) if not _FILLER.fullmatch(word)]


def kind_named(title: str) -> Kind | None:
    """For a title that is only a type: `Effets`, `Cartes Effets v2`, `— LIEUX (20) —`, `jeu - Effets`."""
    whole, last = (telling_words(text) for text in (title, title.rpartition(" - ")[2]))
    return words.KINDS.find("_".join(whole)) or words.KINDS.find("_".join(last))


def kind_mentioned(title: str) -> Kind | None:
    """For any title with one type in it."""
    kinds = {words.KINDS.find(word) for word in telling_words(title)} - {None}
    return kind_named(title) or (kinds.pop() if len(kinds) == 1 else None)


def kind_of_sheet(title: str, alone: bool) -> Kind | None:
    """Among other sheets, the type must come first: `Effets rares`, but not `Dessins des effets`."""
    kind = kind_mentioned(title)
    leads = kind in (CardType.EFFECT, CardType.CHARACTER, CardType.PLACE, CardType.SPIRIT) and any(
        map(words.KINDS.find, telling_words(title)[:1])
    )
    return kind if alone or leads else kind_named(title)
