"""Meat, counters and the judging."""

from asobiba.core.language import N_, _
from asobiba.lab.estimates import Estimate
from asobiba.lab.findings.answers import (
    NEAR_RATE,
    POINTS,
    Answer,
    Chart,
    Claim,
    chart,
    too_few,
    verdict_of,
)
from asobiba.lab.findings.bbqp.experiments import BASE, ROUNDS
from asobiba.lab.findings.bbqp.variants import setup_name
from asobiba.lab.findings.evidence import Evidence
from asobiba.render.bbqp.card_text import area_name
from asobiba.render.bbqp.score_text import source_name
from asobiba.render.charts import PERCENT, Unit

_HALF = 0.5
_LITTLE = 0.5
"""Points. A main that adds less than this barely repays its trouble."""
_FINE_PERCENT = Unit(digits=3, percent=True)


def by_round(found: Evidence, key: str) -> dict[str, Estimate]:
    figures = found.series(BASE, key)
    return {_("Round {number}", number=number): each for number, each in figures.items()}


def late_meat(found: Evidence) -> Answer:
    worth = Claim(_("Worth of a last-round main"), found(BASE, f"main_worth.{ROUNDS}"), POINTS)
    taken = _frequency(_("Last-round mains taken"), found(BASE, f"mains_taken.{ROUNDS}"))
    sentence = worth.says(
        higher=N_(
            "No. A seat that goes for a main in the last round scores {amount} points more, on "
            "average, by taking one than by passing. Of that round's mains, {taken} are taken."
        ),
        lower=N_(
            "Mostly, yes. Even a seat that goes for a main in the last round scores {amount} "
            "points less, on average, by taking one than by passing. Of that round's mains, "
            "{taken} are taken."
        ),
        unclear=N_(
            "Very nearly. In the last round, taking an average main scores about the same as "
            "passing. Of that round's mains, {taken} are taken."
        ),
        taken=taken.text,
    )
    worths = found.series(BASE, "main_worth")
    details = [
        _(
            "In round {number}, passing scores more than taking an average main.",
            number=number,
        )
        for number, each in worths.items()
        if verdict_of(each, among=len(worths)) == "lower"
    ]
    charts = [
        _worth_of_mains(found),
        chart(
            _("Mains that are taken, of those turned up"), by_round(found, "mains_taken"), PERCENT
        ),
    ]
    method = _("A die that passes goes to Appeal. The next answer says how this was measured.")
    return Answer(sentence, [worth, taken], charts, details, method)


def early_meat(found: Evidence) -> Answer:
    worth = Claim(_("Worth of a first-round main"), found(BASE, "main_worth.1"), POINTS)
    sentence = worth.says(
        higher=N_(
            "Yes. Even with a fire to tend for the rest of the game, taking a main in round 1 "
            "scores {amount} points more than passing, on average."
        ),
        lower=N_(
            "No. With a fire to tend for the rest of the game, taking a main in round 1 scores "
            "{amount} points less than passing, on average."
        ),
        unclear=N_(
            "It about breaks even. With a fire to tend for the rest of the game, taking an "
            "average main in round 1 scores much the same as passing."
        ),
    )
    if worth.verdict == "higher" and verdict_of(worth.estimate, _LITTLE) == "lower":
        sentence = _(
            "Only just. With a fire to tend for the rest of the game, taking a main in round 1 "
            "scores a mere {amount} points more than passing, on average.",
            amount=worth.amount,
        )
    method = _(
        "A game is stopped when the highest die is about to take a main. It is then played to the "
        "end once for each main on offer, and once with the die passing and going to Appeal, all "
        "with the same luck. We compare that seat's final scores, so the cost of tending is "
        "counted, and so is the later meat that could have had the pit. The average covers the "
        "poor mains on offer as well as the good ones."
    )
    return Answer(sentence, [worth], [_worth_of_mains(found)], method=method)


def no_main(found: Evidence) -> Answer:
    share = _frequency(_("Plates without a main"), found(BASE, "no_main"), _FINE_PERCENT)
    sentence = _("Of all the plates judged, {figure} have no main.", figure=share.text)
    if share.estimate and share.estimate.value == 0:
        games = f"{share.estimate.games:,}"
        sentence = _("Hardly ever. It did not happen once in {games} games.", games=games)
    shares = {
        _("The designer's rules"): share.estimate,
        **{setup_name(setup): found(setup, "no_main") for setup in ("markets_3", "markets_2")},
    }
    return Answer(_if_known(sentence, share), [share], [chart(share.title, shares, _FINE_PERCENT)])


def counters(found: Evidence) -> Answer:
    cancelled = Claim(
        _("Good and bad counters that cancel out"),
        found(BASE, "cancelled"),
        PERCENT,
        _HALF,
        checked_within=NEAR_RATE,
    )
    decides = _frequency(_("Quality changes the winner"), found(BASE, "decides.quality"))
    sentence = cancelled.says(
        higher=N_(
            "Mostly, yes: {amount} of the counters cancel out. Those that are left change who "
            "wins in {decides} of games."
        ),
        lower=N_(
            "No. Only {amount} of the counters cancel out. Those that are left change who wins in "
            "{decides} of games."
        ),
        unclear=N_(
            "About half of the counters cancel out ({amount}). Those that are left change who "
            "wins in {decides} of games."
        ),
        decides=decides.text,
    )
    gained = {_("Good counters"): found(BASE, "good"), _("Bad counters"): found(BASE, "bad")}
    charts = [
        chart(
            _("How often"), {each.title: each.estimate for each in (cancelled, decides)}, PERCENT
        ),
        chart(_("Counters that a seat gets in a game"), gained, Unit(digits=2)),
    ]
    return Answer(sentence, [cancelled, decides], charts)


def judging(found: Evidence) -> Answer:
    appeal = _frequency(_("Appeal changes the winner"), found(BASE, "decides.appeal"))
    clashes = _frequency(_("Clashes change the winner"), found(BASE, "decides.clashes"))
    sentence = _(
        "Without appeal, which sets the order of judging, {appeal} of games would have another "
        "winner. Without the penalty for serving the same meat as an earlier plate, {clashes} "
        "would.",
        appeal=appeal.text,
        clashes=clashes.text,
    )
    sources = ("clashes", "quality", "items", "combos", "food")
    shares = {
        area_name("appeal"): appeal.estimate,
        **{source_name(source): found(BASE, f"decides.{source}") for source in sources},
    }
    method = _("The same plates are judged again with no appeal, or without one part of the score.")
    charts = [chart(_("What changes the winner"), shares, PERCENT)]
    return Answer(_if_known(sentence, appeal), [appeal, clashes], charts, method=method)


def _frequency(title: str, share: Estimate | None, unit: Unit = PERCENT) -> Claim:
    """How often something happens in plain games, which `hard` plays enough of to check."""
    return Claim(title, share, unit, line=None, checked_within=NEAR_RATE)


def _worth_of_mains(found: Evidence) -> Chart:
    return chart(
        _("Points gained by taking a main instead of passing"),
        by_round(found, "main_worth"),
        POINTS,
    )


def _if_known(sentence: str, claim: Claim) -> str:
    return too_few() if claim.verdict == "too_few" else sentence
