"""Dice, and the areas that they go to."""

from asobiba.core.language import N_, _
from asobiba.core.wording import listed
from asobiba.games.bbqp.cards.model import Area
from asobiba.lab.bbqp.counting import TOP_VALUE
from asobiba.lab.findings.answers import POINTS, Answer, Claim, chart, too_few, verdict_of
from asobiba.lab.findings.bbqp.experiments import BASE
from asobiba.lab.findings.bbqp.plates import by_round
from asobiba.lab.findings.bbqp.seats import EVEN, even_share
from asobiba.lab.findings.evidence import Evidence, size
from asobiba.render.bbqp.card_text import area_name
from asobiba.render.charts import GAIN, PERCENT

_A_MUST = EVEN / 2
_SLIGHT = 0.25
"""A difference in points that nobody would notice."""


def high_rolls(found: Evidence) -> Answer:
    pip = Claim(_("Points for one more pip"), found(BASE, "pip_worth"), GAIN)
    sentence = pip.says(
        higher=N_(
            "Yes: each pip more on any one roll is worth {figure} points against the other seats."
        ),
        lower=N_(
            "They even hurt: each pip more on a roll is worth {figure} points against the other "
            "seats."
        ),
        unclear=N_(
            "Not clearly: each pip more on a roll is worth {figure} points against the other seats."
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
        "Rolls are random, so a seat's luck is set against its lead over the others' mean score."
    )
    return Answer(sentence, [pip], charts, method=method)


def growth(found: Evidence) -> Answer:
    free = Claim(_("A free growth after round 1"), found(BASE, "growth_worth.1"), POINTS)
    bought = Claim(_("A die sent to Appeal in round 1"), found(BASE, "appeal_worth.1"), POINTS)
    sentence = bought.says(
        higher=N_(
            "Yes: an early growth is worth {free} points, and sending a die to Appeal for it "
            "comes to {figure}."
        ),
        lower=N_(
            "Not a worker with something better to do: an early growth is worth {free} points, "
            "but sending a die to Appeal for it comes to {figure}."
        ),
        unclear=N_(
            "It about breaks even: an early growth is worth {free} points, and sending a die to "
            "Appeal for it comes to {figure}."
        ),
        free=free.text,
    )
    charts = [
        chart(
            _("Points from a free growth after each round"), by_round(found, "growth_worth"), POINTS
        ),
        chart(_("Points from sending a die to Appeal"), by_round(found, "appeal_worth"), POINTS),
    ]
    method = _(
        "A game is played out twice with the same luck: with and without a free step for a seat's "
        "smallest die, or with one die sent to Appeal and with it where the bot wanted it."
    )
    return Answer(sentence, [free, bought], charts, method=method)


def placing_order(found: Evidence) -> Answer:
    order = Claim(_("Opening with the largest die"), found(BASE, "largest_first"), POINTS)
    sentence = order.says(
        higher=N_(
            "Yes: to open a round with your largest die, not your smallest, is worth {figure} "
            "points."
        ),
        lower=N_(
            "Yes, small dice first: to open a round with your largest die instead is worth "
            "{figure} points."
        ),
        unclear=N_(
            "Not clearly: to open a round with your largest die, not your smallest, is worth "
            "{figure} points."
        ),
    )
    if order.verdict != "too_few" and verdict_of(size(order.estimate), _SLIGHT) == "lower":
        sentence = _(
            "Hardly: to open a round with your largest die, not your smallest, is worth only "
            "{figure} points.",
            figure=order.text,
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
            "No: {took} of seats take a pit, but one that never goes there wins more than its "
            "share, {figure}."
        ),
        lower=N_(
            "Yes: {took} of seats take a pit, and one that never goes there wins only {figure} of "
            "games."
        ),
        unclear=N_(
            "Not clearly: {took} of seats take a pit, but one that never goes there still wins "
            "{figure} of games."
        ),
        took=took.text,
    )
    shares = {
        took.title: took.estimate,
        _("Winners who took a pit"): found(BASE, "winner_took_pit"),
        without.title: without.estimate,
    }
    return Answer(sentence, [without, took], [chart(_("How often"), shares, PERCENT)])


def areas(found: Evidence) -> Answer:
    claims = {area_name(area): _avoiding(found, area) for area in Area}
    traps = [name for name, claim in claims.items() if claim.verdict == "higher"]
    musts = [
        name
        for name, claim in claims.items()
        if verdict_of(claim.estimate, _A_MUST, claim.among) == "lower"
    ]
    if any(claim.verdict == "too_few" for claim in claims.values()):
        sentence = too_few()
    elif traps and musts:
        sentence = _(
            "Both: a seat does better without {traps}, and cannot do without {musts}.",
            traps=listed(traps),
            musts=listed(musts),
        )
    elif traps:
        sentence = _(
            "No area is clearly a must, and a seat does better without {traps}.",
            traps=listed(traps),
        )
    elif musts:
        sentence = _(
            "No area is clearly a trap, and these are musts: {musts}.", musts=listed(musts)
        )
    else:
        sentence = _("No area is clearly a trap or a must.")
    wins = {name: claim.estimate for name, claim in claims.items()}
    use = {area_name(area): each for area, each in found.series(BASE, "use").items()}
    charts = [
        chart(_("Wins of a seat that never places a die there"), wins, PERCENT, even_share()),
        chart(_("Share of the dice placed"), use, PERCENT),
    ]
    method = _(
        "One seat puts each die meant for the area in the next best place, and plays on as usual. "
        "An area is a trap if that seat wins more than its share, and a must if it wins less than "
        "{rate}. Dice that take nothing still move on to Appeal.",
        rate=PERCENT.text(_A_MUST),
    )
    return Answer(sentence, list(claims.values()), charts, method=method)


def _avoiding(found: Evidence, area: Area) -> Claim:
    title = _("Wins without {area}", area=area_name(area))
    return Claim(title, found(BASE, f"avoiding.{area.name.lower()}"), PERCENT, EVEN, len(Area))
