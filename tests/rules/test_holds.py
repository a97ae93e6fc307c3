import pytest

from gloaming.rules import board, conditions, gear, prepare, roster, turns
from gloaming.rules.action import Action
from gloaming.rules.dice import LoadedDice
from gloaming.rules.values import Refused, evolve
from tests.rules.test_turns import Fight

STRONG = LoadedDice(9)


def held(game, *, pinned=False):
    fight = Fight(game)
    fight.act("grapple", fight.ann, [fight.bob], STRONG)
    if pinned and not fight[fight.bob].captor:
        fight.act("grapple", fight.ann, [fight.bob], STRONG, move="immobilize")
    return fight


def sentences(outcome):
    return [event.sentence(figures=False) for event in outcome.events]


@pytest.mark.parametrize("game", ["nwod", "awod"])
@pytest.mark.parametrize("leaving", ["ann", "bob"])
def test_leaving_the_encounter_ends_a_hold(game, leaving):
    fight = held(game, pinned=True)
    fight.do(roster.remove, [getattr(fight, leaving)])
    assert fight[fight.ann].conditions == fight[fight.bob].conditions == ()


def test_a_struggle_ends_with_the_fight_and_the_log_says_so():
    fight = held("nwod")
    assert "Ann and Bob stop struggling." in sentences(fight.do(turns.end_fight))
    assert fight[fight.ann].conditions == fight[fight.bob].conditions == ()


@pytest.mark.parametrize("game", ["nwod", "awod"])
def test_a_captive_stays_held_until_the_captor_fights_elsewhere(game):
    fight = held(game, pinned=True)
    assert "Ann keeps hold of Bob." in sentences(fight.do(turns.end_fight))
    assert fight[fight.bob].captor == fight.ann
    fight.do(roster.new_encounter)
    fight.do(roster.add, [fight.ann, fight.thug])
    assert "Ann leaves Bob behind." in sentences(fight.do(turns.start))
    assert fight[fight.ann].conditions == fight[fight.bob].conditions == ()


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize("present", ["ann", "bob"])
def test_players_are_told_of_the_end_of_a_hold_with_someone_whom_they_saw(present, hidden):
    fight = held("nwod", pinned=True)
    absent = fight.bob if present == "ann" else fight.ann
    fight.do(lambda play: play.put(evolve(play[absent], role="foe")))
    fight.do(lambda play: play.put(evolve(play[getattr(fight, present)], role="player")))
    fight.do(roster.set_hidden, [absent], hidden)
    fight.do(turns.end_fight)
    fight.do(roster.new_encounter)
    fight.do(roster.add, [getattr(fight, present)])
    events = fight.do(turns.start).events
    assert [(each.text, each.private) for each in events if each.kind == "action"] == [
        ("Ann leaves Bob behind" if present == "ann" else "Bob is free of Ann", hidden)
    ]


def test_nobody_walks_out_of_a_grapple():
    fight = held("nwod")
    fight.do(board.place, {fight.ann: (0, 0), fight.bob: (1, 0), fight.cy: (6, 0)})
    with pytest.raises(Refused, match="must break free to move"):
        fight.act("grapple", fight.bob, [fight.cy], close_in=True)


def test_the_held_are_offered_an_escape_and_the_holder_harm():
    fight = held("nwod")
    offered = [prepare.suggested(fight.world, Action("grapple", who)).text("move") for who in (fight.bob, fight.ann)]
    assert offered == ["break_free", "damage"]


def test_an_escape_shows_what_it_needs_and_counts_its_tries():
    fight = held("awod")
    tries = [fight.act("grapple", fight.bob, dice=LoadedDice(0), move="break_free") for _ in range(2)]
    assert (
        next(each.total for each in tries[0].tallies if each.name == "threshold")
        == fight[fight.bob].condition("Immobilized").hits
        > 1
    )
    assert [each.events[0].result for each in tries] == [
        "Still held, with one try left",
        "Still held, with no tries left",
    ]


def test_an_escape_that_works_is_told_as_done():
    for game, told in (("nwod", "Bob breaks free."), ("awod", "Bob escapes.")):
        fight = held(game)
        outcome = fight.act("grapple", fight.bob, dice=STRONG, move="break_free", modifier=10)
        assert sentences(outcome)[0].startswith(told)
        assert not fight[fight.bob].conditions


def test_whoever_pins_their_holder_takes_over_the_grapple():
    fight = held("nwod")
    fight.act("grapple", fight.bob, [fight.ann], STRONG, move="immobilize")
    assert [conditions.label(each) for each in fight[fight.bob].conditions] == ["Grappling"]
    assert prepare.suggested(fight.world, Action("grapple", fight.bob)).text("move") == "damage"


def test_the_log_tells_of_a_captive_freed_by_the_holders_fall():
    fight = held("nwod", pinned=True)
    assert "Bob is no longer held" in fight.act("damage", "", [fight.ann], amount=7, type="lethal").events[0].remarks


def test_moving_up_says_how_far_and_at_what_pace():
    fight = Fight("awod")
    fight.do(board.place, {fight.ann: (0, 0), fight.bob: (14, 0)})
    (event,) = fight.act("grapple", fight.ann, [fight.bob], LoadedDice(0), close_in=True).events
    assert event.remarks == ("moves 12 m first", "Rapid Jog")


def test_a_burst_at_someone_in_a_hold_catches_the_other():
    fight = held("nwod")
    fight.do(gear.give, fight.cy, fight.world.find("Assault Rifle", ["ranged"]))
    burst = fight.act("attack", fight.cy, [fight.bob], STRONG, weapon="Assault Rifle", burst="medium", distance=9)
    assert [each.victim for each in burst.landings] == [fight.bob, fight.ann]
    assert burst.events[-1].text == "Cy's burst also catches Ann"


def test_a_blast_on_someone_in_a_hold_catches_the_other():
    fight = held("nwod")
    fight.do(board.place, {fight.ann: (0, 0), fight.bob: (1.9, 0), fight.cy: (3.8, 0)})
    blast = board.detonation(fight.world, fight.world.find("Shrapnel Grenade", ["explosive"]), (1.9, 0))
    assert {who: own["distance"] for who, own in blast.each.items()} == {fight.ann: 1, fight.bob: 0}


def test_a_fall_parts_those_who_do_not_fall_together():
    fight = held("awod")
    assert "stunt" in [each.field.key for each in prepare.offers(fight.world, Action("fall", "", (fight.bob,)))]
    fight.act("fall", "", [fight.ann, fight.bob], STRONG, height=1)
    assert fight[fight.bob].captor == fight.ann
    assert "The fall parts Bob from Ann." in sentences(fight.act("fall", "", [fight.bob], STRONG, height=1))
    assert fight[fight.ann].conditions == ()


def test_a_long_wait_tells_of_a_hold_that_lasts_through_it():
    fight = held("awod")
    told = [sentences(fight.act("wait", duration=seconds))[1:] for seconds in (60, 3600)]
    assert told == [[], ["Ann keeps hold of Bob all the while."]]


@pytest.mark.parametrize("move", ["draw", "strike"])
def test_a_small_weapon_is_offered_in_a_grapple(move):
    fight = held("nwod")
    arms = tuple(fight.world.find(name, ("melee", "ranged")) for name in ("Shotgun", "Knife"))
    fight.do(lambda play: play.put(evolve(play[fight.ann], gear=arms, in_hand="Shotgun")))
    action = prepare.suggested(fight.world, Action("grapple", fight.ann, (fight.bob,), {"move": move}))
    (weapons,) = (each.field for each in prepare.offers(fight.world, action) if each.field.key == "weapon")
    assert (action.text("weapon"), [each.key for each in weapons.choices]) == ("Knife", ["", "Shotgun", "Knife"])


def test_a_captive_is_carried_across_the_board():
    fight = Fight("awod")
    fight.do(board.place, {fight.ann: (0, 0), fight.bob: (1, 0)})
    fight.do(lambda play: play.put(evolve(play[fight.ann], traits={"strength": 6, "combat": 6})))
    fight.act("grapple", fight.ann, [fight.bob], LoadedDice(9))
    fight.do(board.walk, {fight.ann: (5, 5)})
    assert fight.world.encounter.combatant(fight.bob).place == (6, 5)
