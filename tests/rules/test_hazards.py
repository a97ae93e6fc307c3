import pytest

from gloaming.rules import board, cast, chronicle, hazards, odds, prepare
from gloaming.rules.action import Action
from gloaming.rules.dice import LoadedDice
from gloaming.rules.items import Item
from gloaming.rules.resolve import resolve
from gloaming.rules.values import evolve
from tests.rules.test_turns import Fight

GRENADES = {"nwod": "Shrapnel Grenade", "awod": "Hand Grenade"}


def throw(fight, **values):
    values["explosive"] = GRENADES[fight.world.ruleset.id]
    return prepare.suggested(fight.world, Action("throw", fight.ann, (fight.bob,), values))


@pytest.mark.parametrize("game", GRENADES)
def test_a_throw_off_the_board_starts_at_the_last_known_distance(game):
    fight = Fight(game)
    assert throw(fight).length("distance") == 5
    fight.act("attack", fight.ann, [fight.bob], LoadedDice(0), distance=9)
    assert throw(fight).length("distance") == 9


def test_a_thrower_inside_the_blast_is_caught_by_it():
    fight = Fight("awod")
    caught = {}
    for distance in (4, 19):
        action = throw(fight, distance=distance)
        caught[distance] = hazards.sequel(fight.world, action, resolve(fight.world, action, LoadedDice(9))).each
    assert caught == {4: {fight.bob: {"distance": 0}, fight.ann: {"distance": 4}}, 19: {fight.bob: {"distance": 0}}}


def test_a_throw_on_the_mark_is_centred_on_its_target_without_touching():
    fight = Fight("awod")
    fight.do(board.place, {fight.ann: (0.3, 0.7), fight.bob: (12.7, 0.7)})
    fight.world.apply(resolve(fight.world, throw(fight), LoadedDice(9)).changes)
    (marker,) = fight.world.encounter.markers
    blast = board.detonation(fight.world, fight.world.entry(marker.entry), marker.place, marker.id)
    assert blast.each == {
        fight.ann: {"distance": 12.4, "touching": False},
        fight.bob: {"distance": 0, "touching": False},
    }


def test_a_stock_fall_is_only_a_height_and_your_own_stays_chosen():
    fight = Fight("awod")
    fight.do(chronicle.save_entry, Item("Spike Pit", "fall", {"damage": 4, "height": 3}))
    stock, own = (
        prepare.suggested(fight.world, Action("fall", "", (fight.ann,), {"fall": name})).values
        for name in ("Serious Fall", "Spike Pit")
    )
    assert (stock, own) == ({"height": 6}, {"height": 3, "fall": "Spike Pit"})


def test_a_broken_fall_says_what_was_taken_off():
    fight = Fight("awod")
    assert "damage 5 cut to 3, soak 3" in fight.act("fall", "", [fight.ann], LoadedDice(3), height=12).events[0].figures


def test_being_tiny_is_a_line_that_can_be_switched_off():
    fight = Fight("awod")
    fight.do(cast.set_trait, fight.bob, "tiny", 2)
    fall = Action("fall", "", (fight.bob,), {"height": 2})
    outcome = resolve(fight.world, fall, LoadedDice(0))
    assert (outcome.landings[0].amount, outcome.landings[0].arithmetic[-7:]) == (3, "Tiny +2")
    fall = evolve(fall, off=((next(each.key for each in outcome.tallies if each.name == "frailty"), "Tiny"),))
    assert resolve(fight.world, fall, LoadedDice(0)).landings[0].amount == 1
    assert max(odds.odds(fight.world, fall).amounts) == 1
