"""A combatant's initiative score, and the rank in the order that follows from it."""

from collections.abc import Mapping

from gloaming.rules import conditions, limits
from gloaming.rules.dice import PlainDie, Roll
from gloaming.rules.encounter import Combatant
from gloaming.rules.play import Play
from gloaming.rules.undone import Undone
from gloaming.rules.values import Refused, evolve
from gloaming.rules.wording import listing, signed

_ROLL_OFF = PlainDie(100)
_FALLEN = 1e4
_DEAD = 1e5
_UNROLLED = 1e6

Scores = Mapping[str, int] | None
"""Initiative from real dice, to be used in place of any roll that falls due."""


def unrolled(who: str, side: str) -> Combatant:
    return Combatant(who, side, rank=_UNROLLED)


def _scored(play: Play, combatant: Combatant, score: int) -> Combatant:
    character, rank = play[combatant.id], float(-score)
    if not play.rules.ties_are_simultaneous:
        roll_off = play.dice.hits(_ROLL_OFF, Roll(combatant.id, "roll_off", 1))
        # Together under 1, so they only break ties: the trait in thousandths, and the roll-off below those.
        rank -= min(play.rules.tiebreak(character), 899) / 1000 + roll_off / 200_000
    return evolve(combatant, score=score, rank=rank, shift=conditions.total(character, "initiative"))


def rolled(play: Play, combatant: Combatant) -> Combatant:
    who = combatant.id
    score = play.rules.initiative(play, who)
    if shifts := conditions.lines(play[who], "initiative"):
        score += sum(number for _, number in shifts)
        if play.log:
            reasons = listing(f"{name} {signed(number)}" for name, number in shifts)
            told = f"With {reasons}, {play[who].name}'s initiative is {score}"
            play.detail(told, told if play.is_open(who) else "")
    return _scored(play, combatant, score)


def typed(play: Play, combatant: Combatant, score: int) -> Combatant:
    if abs(score) > limits.DICE:
        raise Refused(f"Initiative must be from −{limits.DICE} to {limits.DICE}.")
    return _scored(play, combatant, score)


def _as_before(play: Play, combatant: Combatant, undone: Undone) -> Combatant:
    """With the score of a round that was undone, unless they now have other dice, as by Celerity."""
    before, sheet, dice = undone
    then, now = (
        [each.value for each in play.rules.derived(one) if each.key == "initiative"]
        for one in (sheet, play[combatant.id])
    )
    if before.score is None or before.rank >= _DEAD or then != now:
        return rolled(play, combatant)
    shift = conditions.total(play[combatant.id], "initiative") - before.shift
    rank = before.rank - _FALLEN if before.rank > _FALLEN / 2 else before.rank
    lines = list(dice)
    if not dice or before.shift + shift:
        lines.append(f"{play[combatant.id].name}'s initiative is {before.score + shift}")
    for told in lines:
        play.detail(told, told if play.is_open(combatant.id) else "")
    return evolve(combatant, score=before.score + shift, rank=rank - shift, shift=before.shift + shift)


def for_the_round(play: Play, combatant: Combatant, scores: Scores, before: Undone | None = None) -> Combatant:
    who = combatant.id
    if scores and who in scores:
        combatant = typed(play, combatant, scores[who])
    else:
        combatant = _as_before(play, combatant, before) if before else rolled(play, combatant)
    if play.rules.initiative_each_round and _out_for_the_round(play, who):
        # They still have a place, in case someone brings them round.
        return evolve(combatant, rank=_DEAD if play[who].dead else combatant.rank + _FALLEN)
    return combatant


def _out_for_the_round(play: Play, who: str) -> bool:
    waking = (c.flag("unconscious") and c.until is not None and c.until <= play.now for c in play[who].conditions)
    return play.rules.is_out(play[who]) and not any(waking)


def renewed(play: Play, combatant: Combatant, scores: Scores, before: Undone | None) -> Combatant:
    """As a new round finds it: rolled again where the game does so, or else shifted by their conditions."""
    character = play[combatant.id]
    if play.rules.initiative_each_round:
        return evolve(combatant, rank=_DEAD) if character.dead else for_the_round(play, combatant, scores, before)
    if combatant.score is None or not (shift := conditions.total(character, "initiative") - combatant.shift):
        return combatant
    return evolve(combatant, score=combatant.score + shift, rank=combatant.rank - shift, shift=combatant.shift + shift)
