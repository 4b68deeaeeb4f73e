"""The coach's grounds in words. Each sentence stands under the choice that it is about."""

from collections.abc import Sequence

from asobiba.core.advice import Ground
from asobiba.core.language import N_, _, ngettext
from asobiba.core.wording import listed
from asobiba.games.bbqp.cards.model import CardSet
from asobiba.render.bbqp.card_text import card_name
from asobiba.render.lines import Mention, Phrase
from asobiba.render.numbers import number

CARDS = "{cards}"
"""Where a sentence names cards, until `naming` puts them in."""
_NEXT_TO_NOTHING = 0.25

MERITS = {
    "any_worker": N_("The order in which you roll your dice makes little difference here."),
    "alike": N_("Played out to the end, every choice here comes to about the same."),
    "tends_well": N_(
        "The die is high enough to tend your fire well, which adds 1 point of quality."
    ),
    "tends": N_("The die tends your fire, which saves {quality} of quality this round."),
    "dish": N_("It gets you {card}, which scores {points} on your final plate."),
    "suits_sides": N_(
        "It gets you {card}, which scores {points}, and lets your sides score {combos} more."
    ),
    "helps_a_little": N_("It gets you {card}, whose skill is worth {points} over the game."),
    "combo": N_("It gets you {card}, which should go with the meat that you serve, for {points}."),
    "item": N_("It gets you {card}, whose skill brings {points} by the end."),
    "helps": N_("It gets you {card}, whose skill helps later on: you {gain}."),
    "room": N_("Another pit makes room for more food, worth {points} on your final plate."),
    "judged_sooner": N_(
        "With more appeal your plate is judged sooner, before the judges tire of your meat. That "
        "is worth {points}."
    ),
    "grows": N_("On Appeal the die grows, so it rolls higher for {rounds}."),
    "grows_and_charms": N_(
        "On Appeal the die grows, so it rolls higher for {rounds}. Your plate is also judged "
        "sooner, before the judges tire of your meat."
    ),
    "frees": N_("This die tends your fire, which frees another to go for {card} ({points})."),
    "likelier": N_("Your dice are then likelier to get {card} this round, worth {points}."),
    "better_fire": N_(
        "Another die, or a skill, then tends your fire better this round, by {quality} of quality."
    ),
    "denies": N_("It keeps {card} from your rivals, who would score with it."),
    "holds_back": N_("It gets in your rivals' way: each scores {points} less."),
    "gains": N_("By the end of the game you {gain}."),
    "adds_up": N_("Small gains add up: you finish {points} better against your rivals."),
    "wins_more": N_("It scores much the same, but wins more often: {wins} against {other_wins}."),
    "plate": N_("This plate scores {score} before clashes."),
    "fresh_plate": N_("This plate scores {score}, and should lose {points} less to clashes."),
}
FLAWS = {
    "untended": N_("No die then tends your fire{often}, and that costs {cost} quality."),
    "burns": N_("The die is too low to tend your fire well, which costs 1 point of quality."),
    "crowded_out": N_("Other dice pick first there, and leave this one nothing{often}."),
    "no_pit": N_("You have no empty pit for the food, so the die takes nothing{often}."),
    "no_food": N_("You have no food on a pit, so there is nothing to tend{often}."),
    "second_tender": N_("Only one die can tend your fire, and another of yours does{often}."),
    "has_pits": N_("You still have an empty pit, so another would not be worth taking{often}."),
    "no_use_for_pit": N_("You have no use for another pit, so the die takes nothing there{often}."),
    "meat_too_soon": N_(
        "The meat left for this die is not worth tending every round from now on, so it takes "
        "nothing{often}."
    ),
    "poor_items": N_(
        "The items left for this die would do little for you, so it takes nothing{often}."
    ),
    "poor_dishes": N_(
        "The cards left for this die would add little to your plate, so it takes nothing{often}."
    ),
    "idle": N_("The die does nothing there, and moves to Appeal{often}."),
    "must_tend": N_(
        "With food on your pit you must tend it now and for {rounds}, which costs {quality} of "
        "quality."
    ),
    "ties_up_dice": N_(
        "With food on your pit you must tend it now and for {rounds}, which keeps dice from other "
        "work."
    ),
    "unserved": N_("It gets you {card}, which would seldom make your final plate."),
    "no_hurry": N_("There is no need to spend this die on {card}: another can usually get it."),
    "clashing": N_(
        "It gets you {card}, but plates judged before yours are likely to have the same meat, "
        "which costs {points} more."
    ),
    "wrong_suit": N_("It gets you {card}, with which your sides score {points} less."),
    "last_pit": N_(
        "It gets you {card}, but that fills your last empty pit, and leaves no room for better "
        "food."
    ),
    "no_better": N_(
        "It gets you {card}, but other cards would make your final plate about as good."
    ),
    "displaced": N_(
        "It gets you {card}, but a better card often takes its place on your plate, so it brings "
        "only {points}."
    ),
    "outweighed": N_("It gets you {card}, but you still finish {points} worse off."),
    "lesser": N_("It gets you {card}, which brings only {points}."),
    "no_points": N_("It gets you {card}, which adds next to nothing to your score by itself."),
    "idle_pit": N_("You have pits enough: another would most likely stay empty."),
    "fire_can_wait": N_("Your fire does about as well without this die."),
    "only_appeal": N_("On Appeal the die takes nothing, whatever it shows."),
    "late_appeal": N_("On Appeal the die takes nothing, and in the last round growing is no use."),
    "worse_fire": N_("Your fire is then worse tended this round, by {quality} of quality."),
    "leaves": N_("It tends to leave {card} to a rival."),
    "misses": N_("With the die used this way, you tend to miss out on {card}."),
    "mismatch": N_("This plate scores only {score}: it gains nothing from {cards}."),
    "without": N_("This plate scores only {score}, as it goes without {cards}."),
    "left_off": N_("This plate scores only {score}, and had room for {cards}."),
    "too_much": N_("This plate scores only {score}, and is better without {cards}."),
    "stale_plate": N_(
        "This plate scores {score}, but plates judged before it are likely to have the same meat, "
        "which costs {points}."
    ),
}
_GAINS = {
    "food": N_("have {points} more from your dishes"),
    "combos": N_("have {points} more from sides that go with your meat"),
    "items": N_("have {points} more from your cards' skills"),
    "quality": N_("have {points} more of quality"),
    "clashes": N_("lose {points} less for serving the same meat as others"),
    "hot": N_("have {points} more for being judged early"),
}


def ground_text(ground: Ground, cards: CardSet) -> Phrase:
    facts = ground.facts
    words: dict[str, str] = {"cards": CARDS}
    words["card"] = CARDS if facts.get("sure", True) else _("a card such as {cards}")
    for key, value in facts.items():
        if key in ("points", "quality", "combos"):
            words[key] = _points(value)
        elif key in ("score", "cost"):
            words[key] = number(value)
        elif key in ("wins", "other_wins"):
            words[key] = f"{value:.0%}"
    if "often" in facts:
        words["often"] = _often(facts["often"])
    if "rounds" in facts:
        words["rounds"] = ngettext("{n} more round", "{n} more rounds", facts["rounds"])
    if "source" in facts:
        words["gain"] = _(_GAINS[facts["source"]], points=words["points"])
    is_worthless = ground.kind in ("lesser", "displaced") and facts["points"] < _NEXT_TO_NOTHING
    text = _((MERITS | FLAWS)["no_points" if is_worthless else ground.kind], **words)
    if facts.get("by_detour"):
        text = _("A die that takes nothing there moves to Appeal. {ground}", ground=text)
    return naming(text, [facts["card"]] if "card" in facts else facts.get("cards", []), cards)


def naming(text: str, ids: Sequence[str], cards: CardSet) -> Phrase:
    """`text`, with the cards in the place that it keeps for them."""
    before, _place, after = text.partition(CARDS)
    comma, parts = listed(["", ""]), list[str | Mention]()
    for card in ids:
        parts += [comma, Mention(card_name(cards.by_id[card]), card)]
    return Phrase([before, *parts[1:], after])


def _points(points: float) -> str:
    if _NEXT_TO_NOTHING <= points < 0.75:
        return _("about half a point")
    return ngettext("about {n} point", "about {n} points", max(round(points), 0))


def _often(chance: float) -> str:
    """Nothing is said of what always happens."""
    if chance == 1:
        return ""
    if chance >= 0.95:
        return _(" (nearly always)")
    return _(" ({n} times in 10)", n=round(10 * chance))
