"""Why one move beats another: what the unseen cards, the boss's endings and the scores say."""

from asobiba.core.advice import Advice, Appraisal, Contrast, Ground
from asobiba.core.moves import argument_of, verb_of
from asobiba.games.jack.rules.state import Phase, Rules, State, Verb, total
from asobiba.games.jack.shown.previews import Previews, previews

_DECIDED = 0.01


def explain(
    state: State, rules: Rules, seat: int, advice: Advice, other: Appraisal | None
) -> Contrast:
    best = advice.appraisals[0]
    if other is None:
        return Contrast(_alike(state, rules, seat, best))
    if state.phase == Phase.BETTING:
        return _of_bets(state, rules, seat, argument_of(best.move), argument_of(other.move))
    seen = previews(state, rules, seat)
    works = verb_of(best.move) == Verb.HIT
    if advice.unit == "win_chance":  # the other move is the better one for the round alone
        lead = _lead(state, rules, seat)
        merit = Ground("for_the_match", {"wins": best.value, "other_wins": other.value})
        if "payday" in seen and works:
            after = _lead(state, rules, seat, seen["payday"]["gains"])
            if after < 0:
                return Contrast(merit, Ground("settles_behind", {"lead": after}))
        return Contrast(merit, Ground("for_the_round", {"lead": lead}))
    if works:
        return Contrast(_for_working(seat, seen), _against_leaving(state, seat, seen))
    return Contrast(_for_leaving(state, seat, seen), _against_working(seat, seen))


def _alike(state: State, rules: Rules, seat: int, best: Appraisal) -> Ground:
    if state.phase == Phase.PICKING:
        return Ground("any_pick")
    if state.phase == Phase.BETTING:
        return Ground("any_bet" if _DECIDED < best.value < 1 - _DECIDED else "decided")
    return Ground("close_call", _draws(seat, previews(state, rules, seat)))


def _draws(seat: int, seen: Previews) -> dict[str, int]:
    """How many of the unseen cards do what. A boss's card is judged by what it would settle at."""
    counts = dict.fromkeys(("better", "same", "worse", "bust"), 0)
    for draw in seen["work"]["draws"]:
        effect: str = draw["hand"]
        if "payday" in seen and effect != "bust":
            rise = 0 if draw["gain"] is None else draw["gain"] - seen["payday"]["gains"][seat]
            effect = "better" if rise > 0 else "worse" if rise else "same"
        counts[effect] += draw["count"]
    return counts | {"cards": sum(counts.values())}


def _for_working(seat: int, seen: Previews) -> Ground:
    draws = _draws(seat, seen)
    if not draws["better"]:
        return Ground("long_shot" if draws["bust"] else "free_card")
    if "payday" in seen:
        gains = [each["gain"] for each in seen["work"]["draws"] if each["gain"] is not None]
        if draws["bust"] and min(gains) >= seen["payday"]["gains"][seat]:
            return Ground("nothing_to_lose", draws)
        return Ground("boss_improves" if draws["bust"] else "boss_safe", draws)
    if draws["better"] == draws["cards"]:
        return Ground("all_better")
    return Ground("improves" if draws["bust"] else "safe", draws)


def _against_leaving(state: State, seat: int, seen: Previews) -> Ground | None:
    hour = total(state.round.hands[seat])
    if "payday" in seen:
        outcomes, gain = seen["payday"]["outcomes"], seen["payday"]["gains"][seat]
        facts = {"hour": hour, "gain": gain, "beaten_by": outcomes.count("won")}
        return Ground("boss_beaten" if facts["beaten_by"] else "boss_level", facts)
    possible = {each["outcome"] for each in seen["contests"]}
    if "won" not in possible:
        return Ground("draw_at_best" if "drew" in possible else "too_early", {"hour": hour})
    kind = "early_in_overtime" if state.round.jokers else "beaten"
    return Ground(kind, _beaten_by(seen) | {"hour": hour}) if "lost" in possible else None


def _for_leaving(state: State, seat: int, seen: Previews) -> Ground:
    hour = total(state.round.hands[seat])
    if "payday" in seen:
        gain = seen["payday"]["gains"][seat]
        return Ground("boss_settles" if gain > 0 else "boss_limits", {"hour": hour, "gain": gain})
    outcomes = [each["outcome"] for each in seen["contests"]]
    if "lost" not in outcomes:
        return Ground("unbeatable", {"hour": hour})
    if outcomes.count("lost") > outcomes.count("won") + 1:
        return Ground("boss_may_miss", {"hour": hour})
    return Ground("holds", _beaten_by(seen) | {"hour": hour})


def _against_working(seat: int, seen: Previews) -> Ground | None:
    draws = _draws(seat, seen)
    if draws["bust"] == draws["cards"]:
        return Ground("sure_bust")
    if draws["bust"]:
        return Ground("risky" if draws["better"] else "all_risk", draws)
    return Ground("spoils", draws) if draws["worse"] else None


def _beaten_by(seen: Previews) -> dict[str, object]:
    """The boss's hours that beat the hand, and whether White Company must be named beside them."""
    endings = [each["boss"] for each in seen["contests"] if each["outcome"] == "lost"]
    hours = [ending["total"] for ending in endings if not ending["white"]]
    return {"hours": hours, "white": any(ending["total"] not in hours for ending in endings)}


def _of_bets(state: State, rules: Rules, seat: int, bet: int, other: int) -> Contrast:
    def lead_after(gain: int) -> int:
        """If no other bet were settled."""
        gains = [0] * rules.seats
        gains[seat], gains[state.round.boss] = gain, -gain
        return _lead(state, rules, seat, gains)

    def at_worst(loss: int) -> int:
        """The lead if the rivals win the bets that they have made."""
        gains = [state.round.hands[each].bet for each in range(rules.seats)]
        gains[seat] = -loss
        gains[state.round.boss] = -sum(gains)
        return _lead(state, rules, seat, gains)

    lead = _lead(state, rules, seat)
    facts = {"lead": lead, "rounds": rules.rounds - state.round.number + 1}
    if bet > other:
        flaw = Ground("too_little", {"lead": lead_after(other), "other_lead": lead_after(bet)})
        kind = "catch_up" if lead < 0 else "stand_out" if rules.seats > 2 else "pull_away"
        return Contrast(Ground(kind, facts), flaw)
    flaw = Ground("too_much", {"lead": lead_after(-other), "other_lead": lead_after(-bet)})
    if lead > 0:
        if at_worst(other) <= 0 < at_worst(bet) and lead_after(-other) > 0:
            flaw = Ground("caught", {"lead": at_worst(other), "other_lead": at_worst(bet)})
        return Contrast(Ground("protect", facts), flaw)
    return Contrast(Ground("enough" if lead_after(bet) > 0 else "stay_close", facts), flaw)


def _lead(state: State, rules: Rules, seat: int, gains: list[int] | None = None) -> int:
    """Over the best of the rivals."""
    scores = state.scores[: rules.seats]
    scores = [score + gain for score, gain in zip(scores, gains or [0] * rules.seats, strict=True)]
    return scores.pop(seat) - max(scores)
