"""A hold ends, and the log says so, however the holder comes to lose it."""

import pytest

from gloaming.rules import conditions, roster, turns
from gloaming.rules.action import Action
from gloaming.rules.dice import LoadedDice
from gloaming.rules.play import Play
from gloaming.rules.resolve import resolve
from gloaming.rules.values import evolve
from tests.tables import change, named, new_world


@pytest.fixture
def world():
    world = new_world("awod")
    ann, bob = (named(world, name).id for name in ("Ann", "Bob"))
    change(world, turns.start)
    change(world, lambda play: conditions.grip(play, bob, ann))
    change(world, lambda play: conditions.add(play, ann, evolve(conditions.of(play, "Immobilized"), other=bob)))
    return world


def test_a_holder_who_is_killed_outright_is_said_to_let_go(world):
    outcome = resolve(world, Action("damage", "", (named(world, "Bob").id,), {"amount": 20}), LoadedDice())
    assert outcome.events[0].death() and "Ann is no longer held" in outcome.events[0].remarks


def test_a_holder_who_surrenders_lets_go(world):
    roster.surrender(play := Play(world), [named(world, "Bob").id])
    assert not play[named(world, "Ann").id].conditions and "Ann is no longer held" in play.events[0].remarks


@pytest.mark.parametrize(("fallers", "tries"), [(["Ann"], True), (["Ann", "Bob"], False)])
def test_a_captive_who_falls_alone_may_break_the_fall(world, fallers, tries):
    ids = tuple(named(world, name).id for name in fallers)
    throws = resolve(world, Action("fall", "", ids, {"height": 6}), LoadedDice()).throws
    assert any((each.roll.who, each.roll.name) == (ids[0], "stunt") for each in throws) == tries
