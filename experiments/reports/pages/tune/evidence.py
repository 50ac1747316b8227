"""What a tuning's answer rests on: the targets case by case, the other tables, and the search itself."""

from dataclasses import replace

from experiments.language import _, plural
from experiments.language.names import bots_name
from experiments.language.wording import RATE, change_unit, figure, metric_name
from experiments.reports.model import Block, Command, DataTable, Figure, Note, Section
from experiments.reports.pages.standing import fewer_games, name_of, standing_table, typed_targets
from experiments.reports.pages.tune.answer import other_tables, target_chart
from experiments.reports.pages.tune.proposals import named
from experiments.stats.result import KEY_METRICS
from experiments.studies.edits.sentences import hp_rows
from experiments.studies.judging import Standing
from experiments.studies.tune.conclusion import Conclusion
from experiments.studies.tune.exploits import wins_of
from sim.settings import PLAYER_COUNTS


def sections(found: Conclusion) -> list[Section]:
    decks = {_("Today"): found.today} | named(found)
    standings = {name: finalist.standing for name, finalist in decks.items()}
    against: list[Block] = [
        _("Every figure comes from fresh deals that the search never saw."),
        *(target_chart(found, f"target-{target.metric}", target) for target in found.targets),
        standing_table("checks", _("Case by case"), _("Deck"), standings),
        *([_side_effects(found)] if found.proposal.changes else []),
    ]
    tables = {bots_name(table): standing for table, standing in other_tables(found.proposal).items()}
    title = _("{deck}, case by case", deck=next(iter(named(found)), _("Today")))
    elsewhere: list[Block] = [
        tables_table(found),
        Note(fewer_games()),
        standing_table("tables", title, _("Table"), tables),
    ]
    return [
        Section(_("Against the targets"), against),
        Section(_("With other tables"), elsewhere),
        *([Section(_("Can a player take advantage of it?"), _exploits(found))] if found.exploits else []),
        Section(_("How it was searched"), _search(found)),
    ]


def tables_table(found: Conclusion) -> DataTable:
    def met(standing: Standing) -> str:
        most = len(standing.cases) - len(standing.having("missed"))
        return _("{low} to {high}", low=standing.met, high=most) if most > standing.met else str(standing.met)

    decks = {_("Today"): found.today} | named(found)
    rows = [[name, *map(met, (own.standing, *other_tables(own).values()))] for name, own in decks.items()]
    columns = [_("Deck"), *map(bots_name, (found.run.base.roster.typed, *other_tables(found.today)))]
    title = _(
        "Cases that meet every target, out of {n} (a range where some are too close to call)",
        n=len(found.today.standing.cases),
    )
    return DataTable("trade-offs", title, columns, rows)


def _side_effects(found: Conclusion) -> DataTable:
    rows = [
        [
            name_of(old),
            *(Figure((new.paired(m) - old.paired(m)).estimate(), change_unit(m)) for m in KEY_METRICS),
        ]
        for old, new in zip(found.today.standing.cases, found.proposal.standing.cases, strict=True)
    ]
    title = _("What {deck} changes, targets or not", deck=next(iter(named(found))))
    return DataTable("side-effects", title, [_("Case"), *map(metric_name, KEY_METRICS)], rows, folded=True)


def _exploits(found: Conclusion) -> list[Block]:
    decks = {_("Today"): [exploit.today for exploit in found.exploits if exploit.today]}
    decks |= {name: [exploit.proposed for exploit in found.exploits] for name in list(named(found))[:1]}
    rows = [
        [name_of(result), name, Figure(wins_of(result), RATE), figure(result.fair_share, RATE)]
        for name, results in decks.items()
        for result in results
    ]
    columns = [_("Case"), _("Deck"), _("Wins"), _("Fair share")]
    return [
        _(
            "One seat learnt for {games} games among your bots, then played fresh deals. Two trainings "
            "can differ by more than these intervals, and a longer one may win more: “balloon train” "
            "says how it does.",
            games=found.run.spec["training_games"],
        ),
        DataTable("exploits", _("A briefly trained bot"), columns, sorted(rows, key=lambda row: str(row[0]))),
    ]


def _search(found: Conclusion) -> list[Block]:
    spec = found.run.spec
    blocks: list[Block] = [
        plural(
            "{n} deck was tried. A better one may exist: the search adds one edit at a time to the best"
            " so far.",
            "{n} decks were tried. A better one may exist: the search adds one edit at a time to the "
            "best so far.",
            spec["trials"],
        ),
        _("An edit is one card, count or rule to reprint or reword. The whole table of PV is one."),
    ]
    if "asked" in spec:
        blocks.append(
            _(
                "Unless {@within} says otherwise, the Esprit keeps at least half of the rulebook's PV, an "
                "Action at least half of its copies, and a card's number its sign. Totals are kept."
            )
        )
    if spec.get("slow"):
        blocks.append(
            _(
                "Some cards here are so deadly that the bots look ahead at every turn, which is slow. In "
                "those cases the search did without their foresight, and the replay has it but plays fewer "
                "games."
            )
        )
    if spec.get("cut_short"):
        blocks.append(_("{@hours} ran out before the end of the search."))
    if line := command(found):
        blocks.append(Command(_("To run this search again:"), line))
    return blocks


def command(found: Conclusion) -> str | None:
    """None if no command is sure to find the same: the clock stopped the search, or an older one ran."""
    run, cases = found.run, found.today.standing.cases
    if "asked" not in run.spec or run.spec["cut_short"]:
        return None
    players, spirits = sorted({c.players for c in cases}), list(dict.fromkeys(c.spirits[0].id for c in cases))
    options = {"targets": typed_targets(found.targets), "keep_size": run.base.keep_size, **run.spec["asked"]}
    if len(players) < len(PLAYER_COUNTS) or "players" in run.base.options:
        options["players"] = ",".join(map(str, players))
    if len(spirits) < len(hp_rows(run.base, {})) or "spirit" in run.base.options:
        options["spirit"] = ",".join(spirits)
    return replace(run.base, keep_size=False).command("tune", **options, out="tuned")
