"""The report of a calibration."""

from typing import Any

from experiments.language import _
from experiments.language.wording import settings_text
from experiments.reports.model import Block, Page, Section
from experiments.reports.pages.calibrate.answer import default_table, explained, unexplained
from experiments.reports.pages.calibrate.calibration import Calibration
from experiments.reports.pages.calibrate.exhibits import (
    charts_beside,
    commands,
    games_blocks,
    shares_chart,
    table_beside,
)
from experiments.running.run import Run
from experiments.studies.sweep import cell_row


def page(run: Run) -> Page:
    title = _("Balloon Rouge: the bots beside your real games")
    if not run.finished:
        return Page(title, [_("The calibration is not finished. Run the same command again.")], [])
    found = Calibration(run)
    charts = charts_beside(found)
    summary, advice = explained(found) if found.fit["explained"] else unexplained(found)
    sections = [
        Section(_("Settings for later runs"), commands(found), unfolded=True),
        Section(_("Predicted beside observed"), [*charts[1:], table_beside(found)]),
        *([Section(_("Who sits at your table"), [shares_chart(found)])] if found.fit["explained"] else []),
        Section(_("Your games"), games_blocks(found)),
    ]
    cells = [cell_row(cell, result) for cell, result in run.results()]
    return Page(
        title,
        summary,
        sections,
        run.cut_games(),
        cells,
        _data(found),
        {},
        advice,
        default_table(found),
        charts[0] if charts else None,
    )


def brief(run: Run) -> list[Block]:
    """For the terminal."""
    found = Calibration(run)
    shares = [shares_chart(found).table] if found.fit["explained"] else []
    return [table_beside(found), *shares, "", *commands(found)]


def _data(found: Calibration) -> dict[str, Any]:
    shown = (
        "settings",
        "explained",
        "predicted",
        "shares",
        "mistakes",
        "minutes_per_turn",
        "misfits",
        "default_table",
    )
    return {name: found.fit[name] for name in shown} | {
        "games": len(found.games),
        "observed": {measure: found.noted(measure).as_data() for measure in ("escape", "turns")},
        "readings": [
            {"change": settings_text(r["change"]), "settings": r["settings"]} for r in found.fit["readings"]
        ],
        "measures": [
            {
                "spirit": spirit or "all",
                "measure": measure,
                "observed": noted.as_data(),
                "predicted": predicted.as_data(),
            }
            for (spirit, measure), (noted, predicted) in found.pairs.items()
        ],
    }
