"""Tables of everything that is counted in one scenario's games."""

from collections.abc import Sequence

from experiments.language import _
from experiments.language.wording import RATE, TIMES, TURNS, WHOLE, card_label, metric_name, unit_of
from experiments.reports.model import DataTable, Figure
from experiments.stats.intervals import Estimate
from experiments.stats.result import OUTCOMES, STARTS, STORY, Result
from sim.cards.vocabulary import CardType
from sim.counting import Measure


def endings_table(result: Result) -> DataTable:
    rows = [
        [metric_name(metric), Figure(result.estimate(metric), RATE), "" if game is None else str(game)]
        for metric, game in zip(OUTCOMES, map(result.tally.example, range(len(OUTCOMES))), strict=True)
    ]
    rows.append([metric_name("spirit_killed"), Figure(result.estimate("spirit_killed"), RATE), ""])
    return DataTable(
        "endings", _("How games end"), [_("Ending"), _("Share of games"), _("Game to replay")], rows
    )


def length_table(result: Result) -> DataTable:
    lengths = [result.estimate("turns"), *map(result.length_quantile, (10, 50, 90))]
    columns = [_("Mean"), _("Shortest tenth, up to"), _("Median"), _("Longest tenth, from")]
    return DataTable(
        "length", _("Length, in turns"), columns, [list(map(Figure, lengths, (TURNS, WHOLE, WHOLE, WHOLE)))]
    )


def metrics_table(name: str, title: str, result: Result, metrics: Sequence[str]) -> DataTable:
    rows = [[metric_name(metric), Figure(result.estimate(metric), unit_of(metric))] for metric in metrics]
    return DataTable(name, title, [_("Measure"), _("Value")], rows)


def story_table(result: Result) -> DataTable:
    return metrics_table("story", _("The hunt and the chase"), result, STORY)


def wins(result: Result, rate: Estimate) -> list[Figure]:
    return [Figure(rate, RATE), Figure(result.in_fair_shares(rate), TIMES)]


def wins_columns() -> list[str]:
    return [_("Wins"), _("Wins, in fair shares")]


def starts_table(result: Result) -> DataTable:
    rows = [[metric_name(metric), *wins(result, result.estimate(metric))] for metric in STARTS]
    rows += [
        [card_label(card), *wins(result, result.card_wins(n))] for n, card in result.cards(CardType.PLACE)
    ]
    return DataTable("starts", _("Wins by starting Lieu"), [_("Name"), *wins_columns()], rows)


def actions_table(result: Result) -> DataTable:
    rows = [
        [
            name,
            Figure(result.mean(Measure.PLAYED + kind), TIMES),
            Figure(result.share(Measure.USEFUL + kind), RATE),
            Figure(result.share(Measure.UNPLAYED + kind), RATE),
        ]
        for kind, name in enumerate(result.scenario.variant.deck.action_names)
    ]
    columns = ["Action", _("Played per game"), _("Does its job"), _("Never leaves the hand")]
    return DataTable("action-use", _("How the Actions are used"), columns, rows)


def cards_table(result: Result) -> DataTable:
    rows = [
        [card_label(card), Figure(result.card_fires(n), RATE), *wins(result, result.card_wins(n))]
        for n, card in result.cards(CardType.CHARACTER, CardType.EFFECT, CardType.RULE, CardType.PLACE)
        if card.clauses or card.type is CardType.CHARACTER
    ]
    return DataTable(
        "cards", _("Cards"), [_("Name"), _("Acts, in games where it is in play"), *wins_columns()], rows
    )


def picks_table(result: Result) -> DataTable:
    """Empty unless players choose their Personnage."""
    picks = [(result.card_picks(n), n, card) for n, card in result.cards(CardType.CHARACTER)]
    rows = [
        [card_label(card), Figure(picked, RATE), *wins(result, result.card_wins(n))]
        for picked, n, card in sorted((p for p in picks if p[0].known), key=lambda p: -p[0].value)
    ]
    title = _("Personnages, for bots who favour those that win more")
    return DataTable("picks", title, [_("Name"), _("Picked, when drawn"), *wins_columns()], rows)


def all_details(result: Result) -> list[DataTable]:
    tables = [story_table(result), actions_table(result), cards_table(result), starts_table(result)]
    return [table for table in tables if table.rows]
