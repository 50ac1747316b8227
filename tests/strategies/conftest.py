import pytest

from tests.strategies.tables import EXAMPLE


@pytest.fixture(scope="session")
def save(tmp_path_factory):
    """Saves a plug-in and gives its name for --bots. The same source is compiled only once."""
    saved = {}

    def save(source, name="bot"):
        if source not in saved:
            saved[source] = tmp_path_factory.mktemp("plugin") / "my_bot.py"
            saved[source].write_bytes(source if isinstance(source, bytes) else source.encode())
        return f"{saved[source]}:{name}"

    return save


@pytest.fixture(scope="session")
def sniper(save):
    return save(EXAMPLE, "sniper")
