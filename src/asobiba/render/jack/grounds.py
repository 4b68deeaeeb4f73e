"""The coach's grounds in words. Each sentence stands under the choice that it is about."""

from collections.abc import Sequence

from asobiba.core.advice import Ground
from asobiba.core.language import N_, _, ngettext
from asobiba.core.wording import listed
from asobiba.render.jack.words import gain_text, hour_text

MERITS = {
    "close_call": N_(
        "It is a close call, and either move will do: of the {cards} unseen cards, {better} would "
        "help and {bust} would make you miss the last train."
    ),
    "any_bet": N_(
        "A bigger bet wins more and loses more, and here the two about cancel out. Any bet will do."
    ),
    "decided": N_("The match is as good as decided, so the size of your bet hardly matters."),
    "any_pick": N_(
        "Each start card is used once, and your rival cannot know your order, so none is better."
    ),
    "for_the_match": N_(
        "It is the better way to win the whole match: {wins} against {other_wins}."
    ),
    "all_better": N_(
        "Every card gives you a better hour, and none can make you miss the last train."
    ),
    "safe": N_(
        "No card can make you miss the last train, and {better} of the {cards} unseen cards would "
        "give you a better hour."
    ),
    "improves": N_(
        "Of the {cards} unseen cards, {better} would give you a better hour. That is worth the "
        "risk of the {bust} that would miss the last train."
    ),
    "free_card": N_("No card can make you miss the last train, and you can work on from there."),
    "long_shot": N_("Only more work, or a joker, can still turn this round."),
    "nothing_to_lose": N_(
        "Even missing the last train costs no more, and {better} of the {cards} unseen cards would "
        "settle the round better for you."
    ),
    "boss_safe": N_(
        "No card can make you miss the last train, and {better} of the {cards} unseen cards would "
        "settle the round better for you."
    ),
    "boss_improves": N_(
        "Of the {cards} unseen cards, {better} would settle the round better for you. That is "
        "worth the risk of the {bust} that would miss the last train."
    ),
    "unbeatable": N_("As things stand, no hour that the boss can reach beats your {hour}."),
    "holds": N_("{hour} is a good hour: it loses only to a boss with {endings}."),
    "boss_may_miss": N_(
        "{hour} is not a good hour, but it still wins if the boss misses the last train."
    ),
    "boss_settles": N_("Going home at {hour} settles the round in your favour: {gain}."),
    "boss_limits": N_("Going home at {hour} settles at {gain}, and working on tends to end worse."),
    "catch_up": N_("You are {lead} with {rounds}, so you need a big win to catch up."),
    "stand_out": N_(
        "You are {lead} with {rounds}. Only first place wins, and one of your rivals is likely to "
        "win big, so you must too."
    ),
    "pull_away": N_(
        "You are {lead} with {rounds}. A bigger win makes a lead that is hard to catch."
    ),
    "protect": N_("You are {lead} with {rounds}, and a smaller bet protects that lead."),
    "enough": N_("You are {lead} with {rounds}, and winning this bet is enough to put you ahead."),
    "stay_close": N_(
        "You are {lead} with {rounds}, and a smaller bet keeps you within reach if you lose."
    ),
}
FLAWS = {
    "for_the_round": N_(
        "It is better for this round alone, but you are {lead} in the match, and only first place "
        "wins."
    ),
    "settles_behind": N_(
        "It is better for this round alone, but it leaves you {lead} in the match."
    ),
    "sure_bust": N_("Every card would make you miss the last train."),
    "all_risk": N_(
        "Of the {cards} unseen cards, {bust} would make you miss the last train, and none would "
        "help."
    ),
    "risky": N_(
        "Of the {cards} unseen cards, {bust} would make you miss the last train, while {better} "
        "would help."
    ),
    "spoils": N_("Of the {cards} unseen cards, {worse} would leave you worse off."),
    "too_early": N_(
        "At {hour} you lose to any hour at which the boss can go home, and win only if the boss "
        "misses the last train."
    ),
    "draw_at_best": N_("At {hour} you draw at best, unless the boss misses the last train."),
    "beaten": N_("At {hour} you lose to a boss with {endings}."),
    "early_in_overtime": N_(
        "In overtime the later hour wins, so at {hour} you lose to a boss with {endings}."
    ),
    "boss_beaten": N_("At {hour} you lose to {employees}, and the round settles at {gain}."),
    "boss_level": N_("At {hour} the round settles at only {gain}."),
    "too_little": N_(
        "Winning this bet leaves you {lead}, where the bigger bet would leave you {other_lead}."
    ),
    "caught": N_(
        "If you lose this bet and your rivals win theirs, you are {lead}. The smaller bet would "
        "keep you {other_lead}."
    ),
    "too_much": N_(
        "Losing this bet leaves you {lead}, where the smaller bet would leave you {other_lead}."
    ),
}


def ground_text(ground: Ground, mode: str) -> str:
    facts = ground.facts
    words = dict(facts)
    for key in {"wins", "other_wins"} & set(facts):
        words[key] = f"{facts[key]:.0%}"
    if "hour" in facts:
        words["hour"] = hour_text(facts["hour"])
    if "hours" in facts:
        words["endings"] = _endings(facts["hours"], white=facts["white"])
    if "gain" in facts:
        words["gain"] = gain_text(facts["gain"], mode)
    for key in {"lead", "other_lead"} & set(facts):
        words[key] = _lead(facts[key], mode)
    if "rounds" in facts:
        words["rounds"] = ngettext("{n} round to play", "{n} rounds to play", facts["rounds"])
    if "beaten_by" in facts:
        words["employees"] = ngettext("{n} employee", "{n} employees", facts["beaten_by"])
    return _((MERITS | FLAWS)[ground.kind], **words)


def _endings(hours: Sequence[int], *, white: bool) -> str:
    """The hours run on without a gap."""
    span = hour_text(hours[0]) if hours else ""
    if len(hours) > 1:
        span = _("{first} to {last}", first=span, last=hour_text(hours[-1]))
    return listed(filter(None, [white and _("White Company"), span]))


def _lead(lead: int, mode: str) -> str:
    if not lead:
        return _("level with your best rival")
    if mode == "chips":
        gap = ngettext("{n} chip", "{n} chips", abs(lead))
    else:
        gap = ngettext("{n} win", "{n} wins", abs(lead))
    return _("{gap} ahead", gap=gap) if lead > 0 else _("{gap} behind", gap=gap)
