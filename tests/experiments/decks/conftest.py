import pytest

from experiments.decks.load import load_deck
from sim.problems import InputError

HEADER = "nom;type;exemplaires;texte;quand;si;cible;opération;quoi;valeur;durée;limite"


@pytest.fixture
def load_text(tmp_path):
    """Loads a file with this content."""

    def load(content, name="jeu.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_deck(path)

    return load


@pytest.fixture
def load_rows(load_text):
    """Loads these rows under the usual header."""
    return lambda *rows: load_text("\n".join([HEADER, *rows]))


@pytest.fixture
def card_of(load_rows):
    """Loads one card of this type from the clause columns of its rows."""

    def card(card_type, first, *more):
        loaded = load_rows(f"Essai;{card_type};;;{first}", *(f";;;;{clause}" for clause in more))
        return next(card for card in loaded.deck.cards if card.name == "Essai")

    return card


@pytest.fixture
def errors_of():
    """The messages with which a call is refused."""

    def errors(load, *arguments):
        with pytest.raises(InputError) as refusal:
            load(*arguments)
        return [str(message) for message in refusal.value.messages]

    return errors
