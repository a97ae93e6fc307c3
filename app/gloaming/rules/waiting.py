"""The actions that pass time."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gloaming.rules import clock, conditions, limits, medics, respite, turns
from gloaming.rules.action import Action, Verb
from gloaming.rules.fields import Field
from gloaming.rules.healing import Rest
from gloaming.rules.play import Outcome, Play
from gloaming.rules.values import Refused, Values
from gloaming.rules.wording import DAY, HOUR, MINUTE, count, listing, span
from gloaming.rules.world import World

if TYPE_CHECKING:
    from gloaming.rules.ruleset import Ruleset

ALL_THE_WHILE = "all the while"
"""Ends the line of a hold that lasts through a wait, which exports know it by."""


def _tell_holds(play: Play) -> None:
    """One is easily forgotten, and a wait's preview is the last chance to let go."""
    for held in [each for each in play.cast() if each.conditions]:
        if captor := held.captor:
            play.say("condition", f"{play[captor].name} keeps hold of {held.name} {ALL_THE_WHILE}", (captor, held.id))


def _wait(play: Play, action: Action) -> None:
    seconds, resting = action.number("duration"), action.flag("rest")
    if not seconds:
        raise Refused("Say how much time passes.")
    told = f"Time passes: {span(seconds, play.rules.round_seconds)}"
    if resting:
        told += " of rest"
        if action.targets and all(map(play.is_open, action.targets)):
            told += f" for {listing(play[each].name for each in action.targets)}"
    play.say("time", told)
    if resting:
        _rest(play, action)
    else:
        clock.pass_time(play, seconds)
    if seconds >= HOUR:
        _tell_holds(play)
        for who in [each.id for each in play.cast() if each.conditions and not play.fighting(each.id)]:
            conditions.end_scene(play, who)
    respite.restore(play, action)


def _rest(play: Play, action: Action) -> None:
    play.rest = Rest(action, frozenset(action.targets) or None)
    hurt = [each.id for each in play.cast() if any(each.wounds)]
    for each in hurt:
        play.rules.settle(play, each)
    clock.pass_time(play, action.number("duration"))
    play.rest = None
    for each in dict.fromkeys([*hurt, *play.touched]):
        play.rules.settle(play, each)


def _suggest_rest(play: Play, action: Action) -> Values:
    values: Values = {"rest": bool(action.targets) or action.number("duration") >= HOUR, "own_side": True}
    # A medic who recovers early in the rest is there for most of it.
    early = play.now + action.number("duration") // 4
    for mending in (False, True) if action.number("duration") >= DAY else (False,):
        if (medic := medics.best_medic(play, by=early, mending=mending)) and play.rules.trait(medic, "medicine"):
            values.setdefault("medic", medic.id)
    if action.number("duration") >= DAY:
        values |= play.rules.rest_at_home
    return values


def _wait_circumstances(play: Play, action: Action) -> set[str]:
    words = respite.circumstances(play, action)
    if action.flag("rest"):
        words |= {"resting", "tended"} if action.flag("medic") else {"resting"}
    return words


def _next_round(play: Play, action: Action) -> None:
    rounds = action.number("count")
    if play.encounter and play.encounter.running:
        turns.skip_rounds(play, rounds)
    else:
        play.say("time", f"Time passes: {count(rounds, 'round')}")
        clock.pass_time(play, rounds * play.rules.round_seconds)


def _players_courses(play: Play, action: Action) -> set[str]:
    waiting = (play[who] for who in play.world.dues)
    return {course.kind for each in waiting if each.role == "player" for course in each.courses}


def players_roll(world: World, outcome: Outcome) -> bool:
    """Whether a player character has dice in it. Initiative does not count, since its score can be typed afterwards."""
    rolls = (throw.roll for throw in outcome.throws if throw.roll.name != "initiative" and throw.roll.fixed is None)
    return any(world.characters[roll.who].role == "player" for roll in rolls if roll.who)


def harm_to_players(world: World, outcome: Outcome) -> list[str]:
    """The sentences in which a player character is hurt."""
    harms = (each for each in outcome.events if each.kind == "harm")
    return [each.sentence() for each in harms if any(world.characters[who].role == "player" for who in each.who)]


def time_verbs(rules: Ruleset) -> list[Verb]:
    wait = (Field("duration", "How long", "duration", 10 * MINUTE, high=limits.WAIT, main=True), *rules.rest_fields)
    rounds = Field("count", "Rounds", "number", 1, low=1, high=100_000, main=True)
    return [
        Verb(
            "wait",
            "Pass time",
            "Pass time",
            _wait,
            (*wait, *respite.fields(rules)),
            actor=False,
            targets="any",
            group="table",
            hint="With nobody chosen, everyone rests.",
            circumstances=_wait_circumstances,
            suggest=_suggest_rest,
        ),
        Verb(
            "next_turn",
            "Next turn",
            "Next turn",
            lambda play, _: turns.next_turn(play),
            rules.turn_fields,
            actor=False,
            group="table",
            circumstances=_players_courses,
        ),
        Verb("next_round", "Next round", "Next round", _next_round, (rounds,), actor=False, group="table"),
    ]
