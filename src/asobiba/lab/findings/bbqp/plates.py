"""Meat, counters and the judging."""

from asobiba.core.language import N_, _
from asobiba.lab.estimates import Estimate
from asobiba.lab.findings.answers import POINTS, Answer, Chart, Claim, chart, too_few, verdict_of
from asobiba.lab.findings.bbqp.experiments import BASE, ROUNDS
from asobiba.lab.findings.bbqp.variants import setup_name
from asobiba.lab.findings.evidence import Evidence
from asobiba.render.bbqp.card_text import area_name
from asobiba.render.bbqp.score_text import source_name
from asobiba.render.charts import PERCENT, Unit

_HALF = 0.5
_FINE_PERCENT = Unit(digits=3, percent=True)


def by_round(found: Evidence, key: str) -> dict[str, Estimate]:
    figures = found.series(BASE, key)
    return {_("Round {number}", number=number): each for number, each in figures.items()}


def late_meat(found: Evidence) -> Answer:
    worth = Claim(_("Worth of a last-round main"), found(BASE, f"main_worth.{ROUNDS}"), POINTS)
    taken = Claim(_("Last-round mains taken"), found(BASE, f"mains_taken.{ROUNDS}"), PERCENT, None)
    sentence = worth.says(
        higher=N_(
            "No: to a seat that goes for one, a last-round main is worth {figure} points, and "
            "{taken} of them are taken."
        ),
        lower=N_(
            "Mostly: even to a seat that goes for one, the average last-round main is worth "
            "{figure} points, and {taken} of them are taken."
        ),
        unclear=N_(
            "Nearly: the average last-round main is not clearly better than none ({figure} "
            "points), and {taken} of them are taken."
        ),
        taken=taken.text,
    )
    worths = found.series(BASE, "main_worth")
    details = [
        _(
            "In round {number}, the average main is worse than sending the die to Appeal.",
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
    method = _("The next answer says how worth is measured.")
    return Answer(sentence, [worth, taken], charts, details, method)


def early_meat(found: Evidence) -> Answer:
    worth = Claim(_("Worth of a first-round main"), found(BASE, "main_worth.1"), POINTS)
    sentence = worth.says(
        higher=N_("Yes: after all its tending, a first-round main is worth {figure} points."),
        lower=N_("No: after all its tending, a first-round main is worth {figure} points."),
        unclear=N_(
            "It about breaks even: after all its tending, a first-round main is worth {figure} "
            "points."
        ),
    )
    method = _(
        "A game is stopped when the highest die is about to take a main, and played out once for "
        "each main on offer and once with the die sent to Appeal, all with the same luck. Worth is "
        "the mean difference in that seat's final score, so it is net of tending, and of the "
        "later meat that could have filled the pit."
    )
    return Answer(sentence, [worth], [_worth_of_mains(found)], method=method)


def no_main(found: Evidence) -> Answer:
    share = Claim(_("Plates without a main"), found(BASE, "no_main"), _FINE_PERCENT, line=None)
    sentence = _("A plate has no main {figure} of the time.", figure=share.text)
    if share.estimate and share.estimate.value == 0:
        games = f"{share.estimate.games:,}"
        sentence = _("Hardly ever: it did not happen once in {games} games.", games=games)
    shares = {
        _("The designer's rules"): share.estimate,
        **{setup_name(setup): found(setup, "no_main") for setup in ("markets_3", "markets_2")},
    }
    return Answer(_if_known(sentence, share), [share], [chart(share.title, shares, _FINE_PERCENT)])


def counters(found: Evidence) -> Answer:
    cancelled = Claim(
        _("Good and bad counters that cancel out"), found(BASE, "cancelled"), PERCENT, _HALF
    )
    decides = Claim(_("Quality changes the winner"), found(BASE, "decides.quality"), PERCENT, None)
    sentence = cancelled.says(
        higher=N_(
            "Mostly: {figure} of them cancel, and the rest change the winner in {decides} of games."
        ),
        lower=N_(
            "No: only {figure} of them cancel, and the rest change the winner in {decides} of "
            "games."
        ),
        unclear=N_(
            "About half do ({figure}), and the rest change the winner in {decides} of games."
        ),
        decides=decides.text,
    )
    gained = {_("Good counters"): found(BASE, "good"), _("Bad counters"): found(BASE, "bad")}
    charts = [
        chart(
            _("How often"), {each.title: each.estimate for each in (cancelled, decides)}, PERCENT
        ),
        chart(_("Quality, for a seat in a game"), gained, Unit(digits=2)),
    ]
    return Answer(sentence, [cancelled, decides], charts)


def judging(found: Evidence) -> Answer:
    appeal = Claim(_("Appeal changes the winner"), found(BASE, "decides.appeal"), PERCENT, None)
    clashes = Claim(_("Clashes change the winner"), found(BASE, "decides.clashes"), PERCENT, None)
    sentence = _(
        "Appeal changes the winner in {appeal} of games, and clashes in {clashes}.",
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


def _worth_of_mains(found: Evidence) -> Chart:
    return chart(_("Worth of a main, in points"), by_round(found, "main_worth"), POINTS)


def _if_known(sentence: str, claim: Claim) -> str:
    return too_few() if claim.verdict == "too_few" else sentence
