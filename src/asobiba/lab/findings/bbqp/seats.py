"""Whether it matters where one sits."""

from dataclasses import replace

from asobiba.core.language import N_, _
from asobiba.lab.findings.answers import CHANGE, NEAR_RATE, Answer, Claim, chart, paragraph, text
from asobiba.lab.findings.bbqp.experiments import BASE, USUAL_SEATS
from asobiba.lab.findings.evidence import Evidence, less, size
from asobiba.lab.findings.seats import by_seat, first_seats_lead, lead_claim, seat_order, wins_chart
from asobiba.render.charts import PERCENT


def favoured(found: Evidence) -> Answer:
    method = _("Seat 1 is the start player, who places first and wins ties between dice.")
    return replace(seat_order(found, BASE, USUAL_SEATS), method=method)


def tie_break(found: Evidence) -> Answer:
    gap = lead_claim(found, BASE, USUAL_SEATS)
    tied = Claim(
        _("Ties for the best score"), found(BASE, "tied"), PERCENT, None, checked_within=NEAR_RATE
    )
    first, last = _first_and_last(found, BASE)
    sentence = gap.says(
        higher=N_(
            "No. The later seat wins a tie, and {tied} of games end in one. Even so, the last seat "
            "wins only {last} of games, while the first wins {first}."
        ),
        lower=N_(
            "It overdoes it. The later seat wins a tie, and {tied} of games end in one. So the "
            "last seat wins {last} of games, while the first wins only {first}."
        ),
        unclear=N_(
            "Yes. The later seat wins a tie, and {tied} of games end in one. That leaves the last "
            "seat winning about as often as the first: {last} against {first}."
        ),
        tied=tied.text,
        first=first,
        last=last,
    )
    tie_wins = chart(_("Games won on the tie-break"), by_seat(found, BASE, "tie_wins"), PERCENT)
    return Answer(sentence, [gap, tied], [tie_wins])


def rotation(found: Evidence) -> Answer:
    fixed, rotating = (first_seats_lead(found, each, USUAL_SEATS) for each in (BASE, "rotate"))
    widening = Claim("", less(size(rotating), size(fixed)), CHANGE)
    sentence = widening.says(
        higher=N_("No, it widens the gap between the first seat and the last."),
        lower=N_("Yes, it narrows the gap between the first seat and the last."),
        unclear=N_("Not clearly. The gap between the first seat and the last stays about as wide."),
    )
    if widening.verdict != "too_few":
        first, last = _first_and_last(found, BASE)
        new_first, new_last = _first_and_last(found, "rotate")
        rates = _(
            "The first seat's win rate goes from {first} to {new_first}, and the last seat's from "
            "{last} to {new_last}.",
            first=first,
            new_first=new_first,
            last=last,
            new_last=new_last,
        )
        sentence = paragraph(sentence, rates)
    change = Claim(_("Change in the first seat's lead"), less(rotating, fixed), CHANGE)
    title = _("Win rate by seat, when the start player rotates")
    method = _("Seat 1 starts the first round. The tie-break moves round with the start player.")
    wins = wins_chart(found, "rotate", USUAL_SEATS, title)
    return Answer(sentence, [change], [wins], method=method)


def _first_and_last(found: Evidence, setup: str) -> list[str]:
    return [text(found(setup, f"wins.{seat}"), PERCENT) for seat in (0, USUAL_SEATS - 1)]
