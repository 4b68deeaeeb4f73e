"""Whether it matters where one sits."""

from asobiba.core.language import N_, _
from asobiba.lab.estimates import Estimate
from asobiba.lab.findings.answers import CHANGE, Answer, Chart, Claim, chart, text, too_few
from asobiba.lab.findings.bbqp.experiments import BASE, SETUPS, USUAL_SEATS
from asobiba.lab.findings.evidence import Evidence, lead, less, size
from asobiba.render.charts import PERCENT, ReferenceLine

EVEN = 1 / USUAL_SEATS


def seats_in(setup: str) -> int:
    return int(SETUPS[setup].get("seats", USUAL_SEATS))


def first_seats_lead(found: Evidence, setup: str) -> Estimate | None:
    return lead(found(setup, "wins.0"), found(setup, f"wins.{seats_in(setup) - 1}"))


def even_share() -> ReferenceLine:
    return ReferenceLine(EVEN, _("A fair share: {rate}", rate=PERCENT.text(EVEN)))


def favoured(found: Evidence) -> Answer:
    claims = [
        Claim(
            _("Wins of seat {seat}", seat=seat + 1),
            found(BASE, f"wins.{seat}"),
            PERCENT,
            EVEN,
            USUAL_SEATS,
        )
        for seat in range(USUAL_SEATS)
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
            "Yes: seat {best} wins {most} of games, and seat {worst} only {least}.",
            best=best + 1,
            most=claims[best].text,
            worst=worst + 1,
            least=claims[worst].text,
        )
    method = _("Seat 1 is the start player, who places first and wins ties between dice.")
    return Answer(sentence, claims, [_wins(found, BASE, _("Win rate by seat"))], method=method)


def tie_break(found: Evidence) -> Answer:
    last = USUAL_SEATS - 1
    gap = Claim(_("First seat's lead over the last"), first_seats_lead(found, BASE), CHANGE)
    tied = Claim(_("Ties for the best score"), found(BASE, "tied"), PERCENT, line=None)
    sentence = gap.says(
        higher=N_(
            "No: it settles {tied} of games, and the last seat still wins only {last} to the "
            "first seat's {first}."
        ),
        lower=N_(
            "More than that: it settles {tied} of games, and the last seat wins {last} to the "
            "first seat's {first}."
        ),
        unclear=N_(
            "Yes: it settles {tied} of games, and leaves no clear difference between the last "
            "seat ({last}) and the first ({first})."
        ),
        tied=tied.text,
        first=text(found(BASE, "wins.0"), PERCENT),
        last=text(found(BASE, f"wins.{last}"), PERCENT),
    )
    by_seat = _by_seat(found, BASE, "tie_wins")
    return Answer(
        sentence, [gap, tied], [chart(_("Games won with the best score tied"), by_seat, PERCENT)]
    )


def rotation(found: Evidence) -> Answer:
    fixed, rotating = (first_seats_lead(found, setup) for setup in (BASE, "rotate"))
    sentence = Claim("", less(size(rotating), size(fixed)), CHANGE).says(
        higher=N_("No, it hurts: the first seat's lead over the last goes from {old} to {new}."),
        lower=N_("Yes: the first seat's lead over the last goes from {old} to {new}."),
        unclear=N_("Not clearly: the first seat's lead over the last goes from {old} to {new}."),
        old=text(fixed, CHANGE),
        new=text(rotating, CHANGE),
    )
    change = Claim(_("Change in the first seat's lead"), less(rotating, fixed), CHANGE)
    wins = _wins(found, "rotate", _("Win rate by seat, when the start player rotates"))
    method = _("Seats are named for the first round. The tie-break follows the start player.")
    return Answer(sentence, [change], [wins], method=method)


def _wins(found: Evidence, setup: str, title: str) -> Chart:
    return chart(title, _by_seat(found, setup, "wins"), PERCENT, even_share())


def _by_seat(found: Evidence, setup: str, key: str) -> dict[str, Estimate]:
    by_seat = found.series(setup, key)
    return {_("Seat {number}", number=int(seat) + 1): each for seat, each in by_seat.items()}
