"""Those who leave a fight before it ends."""

import pytest

from gloaming.rules import conditions, roster, turns
from gloaming.rules.dice import LoadedDice
from gloaming.rules.values import Refused
from gloaming.rules.wording import HOUR
from tests.rules.test_holds import held
from tests.rules.test_turns import Fight


def quickened():
    fight = Fight("sundown")
    fight.do(lambda play: conditions.add(play, fight.bob, conditions.of(play, "Celerity")))
    return fight


@pytest.mark.parametrize("leave", [roster.remove, lambda play, ids: roster.delete_encounter(play, play.encounter.id)])
def test_what_lasts_a_fight_ends_on_leaving_it(leave):
    fight = quickened()
    fight.do(leave, [fight.bob])
    assert not fight[fight.bob].conditions


def test_what_lasts_a_fight_does_not_outlast_an_hour_outside_one():
    fight = Fight("sundown")
    fight.do(turns.end_fight)
    fight.do(lambda play: conditions.add(play, fight.bob, conditions.of(play, "Celerity")))
    fight.act("wait", duration=HOUR - 60)
    assert fight[fight.bob].condition("Celerity")
    fight.act("wait", duration=HOUR)
    assert not fight[fight.bob].conditions


def test_the_round_waits_when_its_last_actor_leaves(game):
    fight = Fight(game)
    while fight.world.encounter.turn != (last := fight.world.encounter.combatants[-1].id):
        fight.do(turns.next_turn)
    now = fight.world.now
    fight.do(roster.remove, [last])
    assert (fight.world.encounter.round, fight.world.encounter.turn, fight.world.now) == (1, "", now)
    fight.do(turns.next_turn)
    assert fight.world.encounter.round == 2 and fight.world.encounter.turn


def test_a_captive_can_surrender_but_not_flee():
    fight = held("nwod", pinned=True)
    with pytest.raises(Refused, match="Immobilized"):
        fight.do(roster.flee, [fight.bob])
    (event,) = fight.do(roster.surrender, [fight.bob]).events
    assert (event.text, event.private) == ("Bob surrenders", False)
    assert event.details[-1].public == "Bob: unhurt, surrendered, held by Ann"


def test_those_who_surrender_stay_and_are_passed_over_until_they_act(game):
    fight = Fight(game)
    foes = [each.id for each in fight.world.encounter.combatants if each.side != "Party"]
    fight.do(roster.surrender, foes)
    for _ in range(6):
        fight.do(turns.next_turn)
        assert fight.world.encounter.turn not in foes
    fight.act("attack", fight.bob, [fight.ann], LoadedDice())
    assert not fight[fight.bob].condition("Surrendered")
    fight.do(roster.surrender, [fight.bob])
    (outcome,) = (each for each in fight.do(turns.end_fight).events if each.kind == "outcome")
    assert outcome.result == "Left standing: Party"
    assert sum("Surrendered" in each.text for each in outcome.details) == len(foes)
    fight.do(turns.start)
    assert not fight[fight.bob].conditions


def test_one_who_flees_is_last_seen_out_of_any_hold():
    fight = held("nwod")
    (event,) = fight.do(roster.flee, [fight.bob]).events
    assert [each.text for each in event.details if each.state_of == fight.bob] == ["Bob: unhurt, fled"]
