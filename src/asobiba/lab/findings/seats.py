"""Win rates by seat, which both games ask about."""

from asobiba.core.language import _
from asobiba.lab.estimates import Estimate
from asobiba.lab.findings.answers import CHANGE, Answer, Chart, Claim, chart, too_few
from asobiba.lab.findings.evidence import Evidence, lead
from asobiba.render.charts import PERCENT, even_share


def seat_order(found: Evidence, setup: str, seats: int) -> Answer:
    claims = [
        Claim(
            _("Wins of seat {seat}", seat=seat + 1),
            found(setup, f"wins.{seat}"),
            PERCENT,
            1 / seats,
            seats,
        )
        for seat in range(seats)
    ]
    rates = [claim.estimate.value if claim.estimate else 0 for claim in claims]
    best, worst = rates.index(max(rates)), rates.index(min(rates))
    verdicts = {claim.verdict for claim in claims}
    if "too_few" in verdicts:
        sentence = too_few()
    elif verdicts == {"unclear"}:
        sentence = _("No seat has a clear advantage.")
    else:
        sentence = _(
            "Yes. At a table of {seats}, seat {best} wins {most} of the time, and seat {worst} "
            "only {least}.",
            seats=seats,
            best=best + 1,
            most=claims[best].text,
            worst=worst + 1,
            least=claims[worst].text,
        )
    wins = wins_chart(found, setup, seats, _("Win rate by seat"))
    return Answer(sentence, claims, [wins])


def first_seats_lead(found: Evidence, setup: str, seats: int) -> Estimate | None:
    return lead(found(setup, "wins.0"), found(setup, f"wins.{seats - 1}"))


def lead_claim(found: Evidence, setup: str, seats: int) -> Claim:
    gap = first_seats_lead(found, setup, seats)
    return Claim(_("First seat's lead over the last"), gap, CHANGE)


def wins_chart(found: Evidence, setup: str, seats: int, title: str) -> Chart:
    return chart(title, by_seat(found, setup, "wins"), PERCENT, even_share(seats))


def by_seat(found: Evidence, setup: str, key: str) -> dict[str, Estimate]:
    figures = found.series(setup, key)
    return {_("Seat {number}", number=int(seat) + 1): each for seat, each in figures.items()}
