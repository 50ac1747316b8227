"""docs/rules.md keeps up with the settings."""

from pathlib import Path

import pytest

from sim.settings import SETTINGS, spell

ROWS = [
    line.split("|")[1:-1]
    for line in (Path(__file__).parents[2] / "docs/rules.md").read_text(encoding="utf-8").splitlines()
    if line.startswith("|")
]


@pytest.mark.parametrize("setting", SETTINGS.values(), ids=SETTINGS)
def test_every_setting_has_a_row_with_its_default_and_what_it_takes(setting):
    [(_, default, takes)] = [row for row in ROWS if len(row) == 3 and f"`{setting.key}`" in row[0]]
    assert ("unset" if setting.default is None else f"`{spell(setting.default)}`") in default
    for value in setting.values[1:]:
        assert f"`{spell(value)}`" in takes
    if setting.bounds:
        assert "{} to {}".format(*setting.bounds) in takes
