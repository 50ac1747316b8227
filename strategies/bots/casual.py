"""A first-time player: hunts as the rulebook suggests, heals late, and now and then does just anything."""

from strategies.bots.hunter import hunter

DEFAULTS = {"mistakes": 0.2, "heal_at": 1}

casual = hunter
