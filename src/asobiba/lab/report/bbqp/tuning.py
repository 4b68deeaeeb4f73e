"""The report of a tuning: what was changed, and how the new set did on fresh seeds."""

from asobiba.core.language import _, ngettext
from asobiba.lab.bbqp.misjudging import named
from asobiba.lab.bbqp.tuning import Change, Tuned
from asobiba.lab.plan import Plan
from asobiba.lab.report.bbqp.balance import balance_chapters
from asobiba.lab.report.document import Exhibit, Finding, Report, Section, plan_facts
from asobiba.render.charts import DataRow, Dataset, grid


def tuning_report(plan: Plan, tuned: Tuned) -> Report:
    changed = len({change.card.id for change in tuned.changes})
    evidence = [
        _(
            "Before tuning: {dominant} dominant, {dead} dead, and {pairs} in broken pairs.",
            dominant=len(tuned.before.flagged("dominant")),
            dead=len(tuned.before.flagged("dead")),
            pairs=len({card for each in tuned.before.broken_pairs for card in each.suspect.ids}),
        )
    ]
    if tuned.after is None:
        evidence.append(_("The new set has not been checked. Run a playtest with it."))
    else:
        evidence.append(_("All else here is about the new set, checked on fresh seeds."))
    evidence += tuned.notes
    if changed:
        claim = ngettext("Tuning changed {n} card.", "Tuning changed {n} cards.", changed)
        findings, sections = [Finding(claim, evidence, "changes")], [_changes(tuned)]
    else:
        findings, sections = [Finding(_("Tuning changed no card."), evidence)], []
    if tuned.after is not None:
        chapters = balance_chapters(tuned.after)
        findings += chapters.findings
        sections += chapters.sections
    return Report(
        title=_("Tuning report"),
        facts=[*plan_facts(plan, plan.games), (_("Passes"), str(tuned.passes))],
        findings=findings,
        sections=sections,
        cancelled=tuned.after is None,
    )


def _changes(tuned: Tuned) -> Section:
    columns = [_("Column"), _("Before"), _("After")]
    table = Dataset(_("Cells changed"), _("Card"), columns, [*map(_row, tuned.changes)])
    note = _("Tuning also moves a card that is nearly dominant or nearly dead.")
    return Section("changes", _("Changes"), [Exhibit("changes", table, grid, note, wide=True)])


def _row(change: Change) -> DataRow:
    cells = (int(cell) if cell.lstrip("-").isdigit() else cell for cell in (change.old, change.new))
    is_weaker = change.why in ("dominant", "pair", "crowds_out")
    return DataRow(
        named(change.card),
        [change.heading, *cells],
        note=change.reason,
        marks=[_("▼ Weakened") if is_weaker else _("▲ Strengthened")],
        key=change.card.id,
    )
