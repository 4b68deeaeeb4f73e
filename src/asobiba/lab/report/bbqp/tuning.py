"""The report of a tuning: what was changed, and how the new set did on fresh seeds."""

from asobiba.core.language import N_, _, ngettext
from asobiba.core.wording import listed
from asobiba.lab.bbqp.tuning import Change, Tuned
from asobiba.lab.plan import Plan
from asobiba.lab.report.bbqp.cards import card_findings, card_section, named
from asobiba.lab.report.document import Exhibit, Finding, Report, Section, plan_facts
from asobiba.render.charts import DataRow, Dataset, grid

_MOVES = {"dominant": N_("▼ Weakened"), "dead": N_("▲ Strengthened")}


def tuning_report(plan: Plan, tuned: Tuned) -> Report:
    changed = len({change.card.id for change in tuned.changes})
    evidence = [
        _(
            "Before tuning: {dominant} dominant and {dead} dead.",
            dominant=sum("dominant" in each.flags for each in tuned.before),
            dead=sum("dead" in each.flags for each in tuned.before),
        )
    ]
    if tuned.after is None:
        evidence.append(_("The new set has not been checked. Run a playtest with it."))
    else:
        evidence.append(_("All else here is about the new set, checked on fresh seeds."))
    if cards := listed(tuned.to_reword):
        evidence.append(_("Bring your own wording up to date on: {cards}.", cards=cards))
    if changed:
        claim = ngettext("Tuning changed {n} card.", "Tuning changed {n} cards.", changed)
        findings, sections = [Finding(claim, evidence, "changes")], [_changes(tuned)]
    else:
        findings, sections = [Finding(_("Tuning changed no card."), evidence)], []
    if tuned.after is not None:
        findings += card_findings(tuned.after)
        sections.append(card_section(tuned.after))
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
    card = change.card
    return DataRow(
        named(card), [change.heading, *cells], marks=[_(_MOVES[change.why])], key=card.id
    )
