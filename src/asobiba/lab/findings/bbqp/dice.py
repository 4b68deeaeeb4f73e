"""Dice, and the areas that they go to."""

from asobiba.core.language import N_, _
from asobiba.core.wording import listed
from asobiba.games.bbqp.cards.model import Area
from asobiba.lab.bbqp.counting import TOP_VALUE
from asobiba.lab.findings.answers import (
    POINTS,
    Answer,
    Claim,
    chart,
    paragraph,
    too_few,
    verdict_of,
)
from asobiba.lab.findings.bbqp.experiments import BASE, USUAL_SEATS
from asobiba.lab.findings.bbqp.plates import by_round
from asobiba.lab.findings.evidence import Evidence, size
from asobiba.render.bbqp.card_text import area_name
from asobiba.render.charts import GAIN, PERCENT, even_share

_EVEN = 1 / USUAL_SEATS
_ESSENTIAL = _EVEN / 2
"""An area is essential if a seat that never goes there wins less often than this."""
_SLIGHT = 0.25
"""A difference in points that nobody would notice."""


def high_rolls(found: Evidence) -> Answer:
    pip = Claim(_("Points for one more pip"), found(BASE, "pip_worth"), GAIN, checked_within=0.03)
    sentence = pip.says(
        higher=N_(
            "Yes. Each time a die rolls one pip higher, its owner finishes {amount} points better "
            "off against the others, on average."
        ),
        lower=N_(
            "They do harm. Each time a die rolls one pip higher, its owner finishes {amount} "
            "points worse off against the others, on average."
        ),
        unclear=N_(
            "Not clearly. Seats that roll high finish about level with those that roll low."
        ),
    )
    by_value = {
        _("{value} or more", value=value) if int(value) == TOP_VALUE else value: each
        for value, each in found.series(BASE, "success_by_value").items()
    }
    charts = [
        chart(_("Worth in points"), {pip.title: pip.estimate}, GAIN),
        chart(_("Dice that take something, by value"), by_value, PERCENT),
    ]
    method = _(
        "We compare how high each seat rolled with how far it finished above the others' average "
        "score. Rolls are random, so the difference is their doing."
    )
    return Answer(sentence, [pip], charts, method=method)


def growth(found: Evidence) -> Answer:
    free = Claim(_("A free growth after round 1"), found(BASE, "growth_worth.1"), POINTS)
    bought = Claim(_("A die sent to Appeal in round 1"), found(BASE, "appeal_worth.1"), POINTS)
    sentence = bought.says(
        higher=N_(
            "Yes. In round 1, a die sent to Appeal gains its owner {amount} points on average, "
            "compared with putting it where the bot would."
        ),
        lower=N_(
            "Usually not, because that die could have done other work. In round 1, sending a die "
            "to Appeal costs its owner {amount} points on average, compared with putting it where "
            "the bot would."
        ),
        unclear=N_(
            "It about breaks even. In round 1, sending a die to Appeal scores much the same as "
            "putting it where the bot would."
        ),
    )
    by_itself = free.says(
        higher=N_(
            "Growth itself does help: a die that grows for free after round 1 adds {amount} points "
            "to the final score."
        ),
        lower=N_(
            "Growth itself does harm: a die that grows for free after round 1 takes {amount} "
            "points off the final score."
        ),
        unclear=N_("Even a die that grows for free after round 1 makes no clear difference."),
    )
    charts = [
        chart(
            _("Points from a free growth after each round"), by_round(found, "growth_worth"), POINTS
        ),
        chart(_("Points from sending a die to Appeal"), by_round(found, "appeal_worth"), POINTS),
    ]
    method = _(
        "Each game is played out twice with the same luck. For the first chart, a seat's smallest "
        "die grows one size in one of the two. For the second, one die is sent to Appeal in one, "
        "and goes where the bot chooses in the other."
    )
    return Answer(sentence, [free, bought], charts, [by_itself], method)


def placing_order(found: Evidence) -> Answer:
    order = Claim(_("Opening with the largest die"), found(BASE, "largest_first"), POINTS)
    sentence = order.says(
        higher=N_(
            "Yes. Starting a round with your largest die scores {amount} points more than "
            "starting with your smallest."
        ),
        lower=N_(
            "Yes. Starting a round with your smallest die scores {amount} points more than "
            "starting with your largest."
        ),
        unclear=N_(
            "Not clearly. Starting a round with your largest die scores about the same as "
            "starting with your smallest."
        ),
    )
    if order.verdict != "too_few" and verdict_of(size(order.estimate), _SLIGHT) == "lower":
        sentence = _(
            "Hardly. Whether you start a round with your largest die or your smallest changes "
            "your final score by only {amount} points on average.",
            amount=order.amount,
        )
    by_turn = found.series(BASE, "success_by_turn")
    shares = {_("Die {number}", number=turn): each for turn, each in by_turn.items()}
    charts = [
        chart(_("Worth in points"), {order.title: order.estimate}, POINTS),
        chart(_("Dice that take something, by order placed"), shares, PERCENT),
    ]
    method = _(
        "This is the order of a seat's own dice. For the order between seats, see the first answer."
    )
    return Answer(sentence, [order], charts, method=method)


def pit_stock(found: Evidence) -> Answer:
    without = _avoiding(found, Area.STOCK)
    took = Claim(_("Seats that take a pit"), found(BASE, "took_pit"), PERCENT, line=None)
    sentence = without.says(
        higher=N_(
            "No. A seat that never goes there for an extra pit wins {amount} of games, which is "
            "more than its fair share of {even}. Yet {took} of seats take one."
        ),
        lower=N_(
            "Yes. A seat that never goes there for an extra pit wins only {amount} of games, "
            "where a fair share is {even}. Given the choice, {took} of seats take one."
        ),
        unclear=N_(
            "Not clearly. A seat that never goes there for an extra pit still wins {amount} of "
            "games, where a fair share is {even}. Given the choice, {took} of seats take one."
        ),
        took=took.text,
        even=PERCENT.text(_EVEN),
    )
    shares = {
        took.title: took.estimate,
        _("Winners who took a pit"): found(BASE, "winner_took_pit"),
        without.title: without.estimate,
    }
    return Answer(sentence, [without, took], [chart(_("How often"), shares, PERCENT)])


def areas(found: Evidence) -> Answer:
    claims = {area_name(area): _avoiding(found, area) for area in Area}
    best_avoided = [name for name, claim in claims.items() if claim.verdict == "higher"]
    essential = [
        name
        for name, claim in claims.items()
        if verdict_of(claim.estimate, _ESSENTIAL, claim.among) == "lower"
    ]
    avoid = _("No area is clearly best avoided.")
    if best_avoided:
        avoid = _("A seat wins more often by staying out of: {areas}.", areas=listed(best_avoided))
    visit = _("A seat can skip any one area and still have a chance.")
    if essential:
        visit = _(
            "These areas are essential: {areas}. A seat that never goes to one of them wins less "
            "than half its fair share of games.",
            areas=listed(essential),
        )
    is_known = all(claim.verdict != "too_few" for claim in claims.values())
    sentence = paragraph(avoid, visit) if is_known else too_few()
    wins = {name: claim.estimate for name, claim in claims.items()}
    use = {area_name(area): each for area, each in found.series(BASE, "use").items()}
    charts = [
        chart(
            _("Wins of a seat that never places a die there"),
            wins,
            PERCENT,
            even_share(USUAL_SEATS),
        ),
        chart(_("Share of the dice placed"), use, PERCENT),
    ]
    method = _(
        "One seat is barred from the area. Whenever it wants to go there, it puts the die in the "
        "next best place. It does not plan around the ban, so a player who did would lose less. "
        "Dice that take nothing still move on to Appeal."
    )
    return Answer(sentence, list(claims.values()), charts, method=method)


def _avoiding(found: Evidence, area: Area) -> Claim:
    title = _("Wins without {area}", area=area_name(area))
    return Claim(title, found(BASE, f"avoiding.{area.name.lower()}"), PERCENT, _EVEN, len(Area))
