"""Exact chances, from the same blows and trials that a roll resolves."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from gloaming.rules import blows, limits
from gloaming.rules.action import Action
from gloaming.rules.blows import Blow, Landing
from gloaming.rules.dice import Chances, Dice, Die, Faces, LoadedDice, Roll, ThrowKey, add_chances
from gloaming.rules.play import Play
from gloaming.rules.resolve import perform
from gloaming.rules.trials import Trial
from gloaming.rules.wording import count, plural, signed, span
from gloaming.rules.world import World

_NEGLIGIBLE = 1e-15
_UNSEEN = 0.005


class Bar(NamedTuple):
    label: str
    chance: float
    good: bool
    """It is a success, or it does harm."""


@dataclass(frozen=True)
class Odds:
    who: str
    """The victim of a blow, or whoever makes a test."""
    hit: float
    """The chance to hit, or to succeed."""
    amounts: Chances
    """Damage, with a miss as 0; or a test's result."""
    bars: tuple[Bar, ...]
    drop: float | None = None
    """The chance that a blow puts its victim out of the fight."""
    harmless: bool = False
    """The blow marks nothing, and can only take hold."""
    timed: bool = False
    """The bars are lengths of time."""
    aim: str = ""
    """A test's."""
    poisoned: bool = False
    """The blow carries a poison, which the bars leave out."""
    lingering: bool = False
    """That poison works over time, so `drop` leaves it out too."""
    besides: tuple[float, str] | None = None
    """The chance and the aim of a test that a hazard also sets its victim."""


def rehearse(world: World, action: Action) -> Play:
    """The action played with no hits at all, for the tallies, blows and trials that it sets up."""
    play = Play(world, LoadedDice(), log=False)
    perform(play, action)
    return play


def odds(world: World, action: Action, victim: str = "") -> Odds | None:
    """For one victim, by default the first; or for the action's test. None if chance plays no part."""
    return odds_of(rehearse(world, action), victim)


def odds_of(rehearsal: Play, victim: str = "", by: str = "") -> Odds | None:
    """`by` picks one of several attackers."""
    world, victim = rehearsal.world, victim or next(iter(rehearsal.action.targets), "")
    blow = next((each for each in rehearsal.blows if each.victim == victim and (not by or each.by in (by, ""))), None)
    if blow is None:
        trials = [each for each in rehearsal.trials if each.roll.who == victim] or rehearsal.trials
        if not (trials or rehearsal.action.by or rehearsal.action.targets):
            trials = [Trial(each.roll) for each in rehearsal.throws if each.roll.who == victim and each.roll.needed]
        return _test_odds(world.ruleset.die, trials[0]) if trials else None
    hit, amounts = damage_chances(Play(world), blow)
    trials = [each for each in rehearsal.trials if each.roll.who == victim and not blow.by]
    tests = [_test_odds(world.ruleset.die, each) for each in trials]
    if tests and not hit:
        return tests[0]
    bars = _timing_bars(world, blow) or tuple(_bars(world, blow, hit, amounts))
    drop, doses = _drop(world, blow, hit, amounts), [each for each in blow.effects if each.kind == "venom"]
    lingering = any(world.find(each.text("poison"), ("poison",)) for each in doses)
    besides = (tests[0].hit, tests[0].aim) if tests else None
    timed, poisoned = bool(blow.timing), bool(doses)
    return Odds(victim, hit, amounts, bars, drop, blow.harmless, timed, "", poisoned, lingering, besides)


def damage_chances(play: Play, blow: Blow) -> tuple[float, Chances]:
    """The chance to hit, and of each amount of damage."""
    die = play.rules.die
    sighted = _at_least(die.chances(blow.sighting), blow.sighting.needed) if blow.sighting else 1.0
    forces: Chances = {}
    for hits, p in die.chances(blow.strike).items() if blow.strike else ((0, 1.0),):
        force = blow.force(hits)
        if force is not None:
            for through, q in die.chances(blow.through(force)).items() if blow.through else ((force, 1.0),):
                forces[through] = forces.get(through, 0.0) + sighted * p * q
    hit = min(1.0, sum(forces.values()))
    if blow.surge:
        forces = add_chances(forces, die.chances(blow.surge))
    if blow.soak:
        soaks: Chances = {}
        for soaked, q in die.chances(blow.soak).items():
            soaks[-max(soaked, 0)] = soaks.get(-max(soaked, 0), 0.0) + q
        forces = add_chances(forces, soaks)
    amounts = {0: 1 - hit}
    for force, p in forces.items():
        amount = blows.damage(blow, force, 0)
        amounts[amount] = amounts.get(amount, 0.0) + p
    return hit, {amount: min(1.0, p) for amount, p in sorted(amounts.items()) if p > _NEGLIGIBLE or not amount}


def _at_least(chances: Chances, needed: int) -> float:
    return min(1.0, sum(p for hits, p in chances.items() if hits >= needed))


def _bars(world: World, blow: Blow, hit: float, amounts: Chances) -> Iterator[Bar]:
    if hit < 1 - 1e-12:
        yield Bar("Miss" if blow.by else blow.miss, 1 - hit, False)
    if (harmless := amounts[0] - (1 - hit)) > 1e-12:
        yield Bar("Soaked" if blow.soak and blow.by else "No harm", harmless, False)
    grades: dict[str, float] = {}
    unit = "dot" if blow.takes_dots else "box"
    for amount, p in amounts.items():
        if amount:
            counted = count(amount, unit) if amount < 10 else f"10+ {plural(unit)}"
            grade = counted if blow.in_boxes or blow.takes_dots else world.ruleset.track.grade(amount)
            grades[grade] = grades.get(grade, 0.0) + p
    yield from (Bar(grade, p, True) for grade, p in grades.items())


def _timing_bars(world: World, blow: Blow) -> tuple[Bar, ...]:
    """From the slowest to the quickest."""
    if not (blow.timing and (resisting := blow.strike or blow.soak)):
        return ()
    chances: dict[str, float] = {}
    tail, label = 0.0, ""
    for hits, p in sorted(world.ruleset.die.chances(resisting).items(), reverse=True):
        amount = blows.damage(blow, blow.force(hits) or 0, hits if blow.soak else 0)
        label = span(blow.timing(hits, amount), world.ruleset.round_seconds) if amount else ""
        # A large pool has a long tail of slow ones, which go with the first that is likely enough to see.
        if label and not chances.keys() - {""} and tail + p < _UNSEEN:
            tail += p
        else:
            chances[label], tail = chances.get(label, 0.0) + p + tail, 0.0
    if tail:
        chances[label] = tail
    return tuple(Bar(label or "No effect", p, bool(label)) for label, p in chances.items() if p > _NEGLIGIBLE)


class _Branch(Dice):
    """Follows one path through the rolls after a hit, where all that matters is to pass, fail or fail badly."""

    def __init__(self, path: tuple[int, ...]) -> None:
        super().__init__(0)
        self.path, self.taken, self.chance = path, 0, 1.0
        self.forks: list[tuple[int, ...]] = []

    def result(self, die: Die, roll: Roll, key: ThrowKey) -> tuple[int, Faces]:
        ways: Chances = {}
        needed = max(1, roll.needed)
        for hits, p in die.chances(roll).items():
            way = needed if hits >= needed else min(hits, 0)
            ways[way] = ways.get(way, 0.0) + p
        if self.taken == len(self.path):
            first, *others = ways
            self.forks += [(*self.path, other) for other in others]
            self.path += (first,)
        hits = self.path[self.taken]
        self.taken += 1
        self.chance *= ways[hits]
        return hits, ()


def _drop(world: World, blow: Blow, hit: float, amounts: Chances) -> float:
    track, victim = world.ruleset.track, world.characters[blow.victim]
    if track.down(victim) or blow.harmless:
        return float(track.down(victim))
    drop, certain = 0.0, False
    wounded = track.marked if blow.in_boxes else track.wounded
    for amount, p in amounts.items():
        # More damage never does less, so once an amount is certain to drop the victim, all the rest are.
        if certain:
            drop += p
        elif blow.has_aftermath:
            fells = _fells(world, blow, amount)
            # A miss counts as 0 too, but nothing follows it.
            drop += (p if amount else p - (1 - hit)) * fells
            certain = amount > 0 and fells > 1 - 1e-12
        elif amount and track.down(wounded(victim, amount, blow.wound, world.now)):
            drop, certain = drop + p, True
    return min(1.0, max(0.0, drop))


def _fells(world: World, blow: Blow, amount: int) -> float:
    """The chance that a hit for this much, with the rolls that follow it, puts its victim down."""
    paths: list[tuple[int, ...]] = [()]
    chance = 0.0
    while paths:
        dice = _Branch(paths.pop())
        play = Play(world, dice, narrate=False)
        blows.land(play, blow, Landing(blow.victim, 1, 0, amount, blow.wound, ""))
        chance += dice.chance * play.rules.track.down(play[blow.victim])
        paths += dice.forks
    return chance


def _test_odds(die: Die, trial: Trial) -> Odds:
    def scored(roll: Roll, sign: int) -> Chances:
        chances: Chances = {}
        for hits, p in die.chances(roll).items():
            chances[sign * max(hits, 0)] = chances.get(sign * max(hits, 0), 0.0) + p
        return chances

    bonus: Chances = {0: 1.0}
    for helper in trial.helpers:
        bonus = add_chances(bonus, scored(helper, 1))
    results: Chances = {}
    for dice, p in bonus.items():
        if p > _NEGLIGIBLE:
            for hits, q in die.chances(trial.roll._replace(dice=min(trial.roll.dice + dice, limits.DICE))).items():
                results[hits] = results.get(hits, 0.0) + p * q
    for opposing in trial.opposed:
        results = add_chances(results, scored(opposing, -1))
    results = {hits: p for hits, p in sorted(results.items()) if p > _NEGLIGIBLE}
    needed = trial.roll.needed
    bars = tuple(_result_bars(results, needed, trial))
    return Odds(trial.roll.who, _at_least(results, needed), results, bars, aim=trial.aim)


def _result_bars(results: Chances, needed: int, trial: Trial) -> Iterator[Bar]:
    """One bar a result, with the thin tails gathered into the outermost ones."""
    likely = [hits for hits, p in results.items() if p >= 0.01]
    low, high = min(*likely, needed - 1), max(*likely, needed)
    bars: Chances = {}
    for hits, p in results.items():
        shown = min(max(hits, low), high)
        bars[shown] = bars.get(shown, 0.0) + p
    for hits, p in bars.items():
        label = signed(hits).lstrip("+")
        if hits == low > min(results):
            label = f"≤{label}"
        if hits == high < max(results):
            label += "+"
        yield Bar("Dramatic" if hits < 0 and not trial.opposed else label, p, hits >= needed)
