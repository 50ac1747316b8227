"""The sentences with which a calibration opens."""

from experiments.language import _, plural
from experiments.language.wording import RATE, TURNS, bot_name, figure, metric_name, unit_of
from experiments.reports.pages.calibrate.calibration import Calibration
from experiments.stats.intervals import Estimate, bounds, with_interval

_FEW_GAMES = 20
_WIDE = 0.3  # a range of escapes that leaves the answer open


def explained(found: Calibration) -> tuple[list[str], str]:
    count = sum(game.tells_something for game in found.games)
    predicts = plural(
        "A table of bots explains your {n} game: it predicts {escape} of escapes and {turns} turns "
        "for games like it.",
        "A table of bots explains your {n} games: it predicts {escape} of escapes and {turns} turns"
        " for games like them.",
        count,
        escape=with_interval(found.escape, RATE),
        turns=with_interval(found.turns, TURNS),
    )
    style = max(found.shares, key=lambda style: found.shares[style].half_width)
    doubt = {
        "style": bot_name(style),
        "share": bounds(found.shares[style], RATE),
        "mistakes": bounds(found.mistakes, RATE),
    }
    if count < _FEW_GAMES or 2 * found.escape.half_width > _WIDE:
        known = _(
            "Little is known from so few games: very different tables explain them as well, with "
            "{share} of the style {style} and {mistakes} of mistakes.",
            **doubt,
        )
        advice = _(
            "Keep noting games, since four times as many about halve the predictions' ranges, and until"
            " then take the settings below as a first guess."
        )
    else:
        known = _(
            "Who sits at it is less sure than that: {share} of the style {style}, and {mistakes} of "
            "mistakes, explain them as well.",
            **doubt,
        )
        advice = _("Give later runs the settings below, so that their bots play as your evenings go.")
    return [predicts, known, *_pace(found)], advice


def unexplained(found: Calibration) -> tuple[list[str], str]:
    worst = found.fit["misfits"][0]
    what = metric_name(worst["measure"])
    what = f"{what}, {found.names[worst['spirit']]}" if worst["spirit"] else what
    if pair := found.pairs.get((worst["spirit"], worst["measure"])):
        noted, predicted = (figure(estimate.value, unit_of(worst["measure"])) for estimate in pair)
        first = _(
            "No table of bots explains your games: for “{what}” you noted {noted}, and the closest "
            "table gives {predicted}.",
            what=what,
            noted=noted,
            predicted=predicted,
        )
    else:
        first = _("No table of bots explains your games: none gives their “{what}”.", what=what)
    if readings := [found.reading(reading) for reading in found.fit["readings"]]:
        second = _(
            "Another reading of the rules would explain them: {readings}.", readings=_(" Or:").join(readings)
        )
        advice = _(
            "Ask how your table plays that point; if it is so, calibrate again with that reading, and "
            "keep it in later runs."
        )
    else:
        second = _("No other reading of any one point of the rules would explain them.")
        advice = _(
            "Check that the deck and PV given here are those that you played with; until the gap is "
            "understood, trust your evenings over the bots."
        )
    return [first, second, *_pace(found)], advice


def _pace(found: Calibration) -> list[str]:
    if not found.pace:
        return []
    minutes = with_interval(found.pace, TURNS)
    if found.fit["timed_games"]:
        return [_("A turn takes {minutes} minutes at your table.", minutes=minutes)]
    return [
        _(
            "A turn takes {minutes} minutes if your games have as many turns as the bots': no row gives"
            " both.",
            minutes=minutes,
        )
    ]


def default_table(found: Calibration) -> str:
    default = found.fit["default_table"]
    values = {
        "escape": with_interval(Estimate(**default["escape"]), RATE),
        "turns": with_interval(Estimate(**default["turns"]), TURNS),
    }
    if default["kept"] and found.fit["explained"]:
        return _(
            "The default table predicts {escape} and {turns} turns, and explains them about as well.",
            **values,
        )
    return _(
        "The default table, which fits them less well, predicts {escape} of escapes and {turns} turns.",
        **values,
    )
