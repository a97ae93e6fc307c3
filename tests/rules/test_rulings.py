"""What Gloaming decides where the books are silent."""

from functools import partial

import pytest

from gloaming.rules import distances, gear, hazards, prepare, turns
from gloaming.rules.action import Action
from gloaming.rules.dice import Dice, Roll
from gloaming.rules.medics import best_medic
from gloaming.rules.play import Play
from gloaming.rules.values import Refused, evolve
from gloaming.rules.wording import DAY, HOUR
from tests.rules.test_log_lines import act, wound
from tests.tables import change, named, new_world


@pytest.fixture
def world(game):
    return new_world(game)


@pytest.mark.parametrize("on_turn", [True, False])
def test_a_spray_and_an_antidote_take_an_action_on_the_givers_turn(on_turn):
    world = new_world("awod")
    change(world, turns.start)
    giver = next(each.id for each in world.encounter.combatants if (each.id == world.encounter.turn) == on_turn)
    act(world, "poison", "", ["Ann", "Bob"], poison="Toxic", giver=giver)
    act(world, "antidote", "", ["Ann"], giver=giver)
    assert Play(world).turn(giver).used == (2 if on_turn else 0)


def test_a_named_foe_regains_in_private(world):
    bob = named(world, "Bob").id
    key = world.ruleset.recoveries[0].key
    change(world, lambda play: play.put(evolve(play[bob], spent={key: 1})))
    events = act(world, "wait", duration=DAY, regain=True).events
    assert world.characters[bob].spent == {key: 0} and events[-1].private


def test_a_fall_in_ones_own_turn_counts_at_once_in_a_tie():
    world = new_world("awod")
    scores = {named(world, name).id: score for name, score in (("Ann", 3), ("Bob", 3), ("Cy", 1))}
    change(world, lambda play: turns.set_initiative(play, scores))
    change(world, turns.start)
    change(world, turns.next_turn)
    second = world.characters[world.encounter.turn]
    act(world, "fall", "", [second.name], height=6)
    second = world.characters[second.id]
    assert second.turn.simultaneous == world.ruleset.track.penalty(second) > 0


def test_a_dart_is_not_carried_into_the_next_fight():
    world = new_world("awod")
    ann = named(world, "Ann").id
    change(world, lambda play: (gear.give(play, ann, world.find("Tranq Dart", ("poison",))), turns.start(play)))
    act(world, "attack", "Ann", ["Bob"], distance=5, poison="Tranq Dart")
    assert prepare.recall(world, Action("attack", ann)).flag("poison")
    change(world, turns.end_fight)
    assert not prepare.recall(world, Action("attack", ann)).flag("poison")


def test_a_hospitals_staff_roll_their_own_dice():
    world = new_world("nwod")
    wound(world, "Ann", (2, 2, 0))
    act(world, "hospital", "Cy", ["Ann"], staff=8)
    throws = act(world, "wait", duration=HOUR, hits=5).throws
    assert [(each.roll.dice, each.roll.by) for each in throws] == [(8, "")]
    assert named(world, "Ann").wounds[1] == 1


def test_of_untrained_medics_the_better_pool_is_suggested(world):
    for name, dots in (("Ann", 1), ("Cy", 5)):
        traits = named(world, name).traits | {"medicine": 0, world.ruleset.first_aid_attribute: dots}
        change(world, partial(Play.put, character=evolve(named(world, name), traits=traits)))
    assert best_medic(Play(world)).name == "Cy"


def test_edge_rerolls_the_soak_against_a_weapons_poison_alone():
    world = new_world("awod")
    outcome = act(world, "attack", "Bob", ["Ann"], hits=2, distance=1, poison="Toxic", resist_venom=True, unaware=True)
    assert [each.roll.rote for each in outcome.throws if each.roll.name == "soak"] == [False, True]
    assert named(world, "Ann").spent == {"edge": 1}


def test_a_patient_whose_last_box_turns_bashing_stays_down_until_it_heals():
    world = new_world("nwod")
    wound(world, "Ann", (0, world.ruleset.track.length(named(world, "Ann")), 0))
    act(world, "first_aid", "Cy", ["Ann"], hits=1)
    act(world, "hospital", "Cy", ["Ann"], hits=5)
    told = [each.sentence() for each in act(world, "wait", duration=2 * HOUR, hits=5).events]
    assert not any("stays conscious" in each or "falls unconscious" in each for each in told)
    assert any("Ann is conscious again" in each for each in told)


def test_the_bound_do_not_reload_and_players_know_that_they_are_bound():
    world = new_world("nwod")
    act(world, "attack", "Bob", ["Ann"], weapon="Light Pistol", distance=5)
    act(world, "condition", targets=["Bob"], condition="Bound")
    act(world, "wait", duration=DAY, reload=True)
    assert named(world, "Bob").item("Light Pistol").fired == 1
    assert Play(world).state(named(world, "Bob").id, seen=True).public == "Bob: unhurt, bound"


def test_a_throws_distance_is_remembered_but_is_no_attack_to_repeat():
    world = new_world("awod")
    ann, bob = (named(world, name).id for name in ("Ann", "Bob"))
    act(world, "throw", "Ann", ["Bob"], explosive="Hand Grenade", distance=15)
    for by, at in ((ann, bob), (bob, ann)):
        shot = prepare.recall(world, Action("attack", by, (at,), {"weapon": "Pistol, Lt."}))
        assert prepare.suggested(world, shot).length("distance") == 15
    with pytest.raises(Refused, match="has not attacked yet"):
        prepare.repeat(world, ann)


def test_one_who_strikes_as_they_fall_in_a_tie_is_said_to():
    world = new_world("awod")
    scores = {named(world, name).id: score for name, score in (("Ann", 3), ("Bob", 3), ("Cy", 1))}
    change(world, lambda play: turns.set_initiative(play, scores))
    change(world, turns.start)
    second = world.characters[world.encounter.combatants[1].id].name
    wound(world, second, (10, 10, 0))
    change(world, turns.next_turn)
    assert "at the same moment as they fall" in act(world, "attack", second, ["Cy"], weapon="Knife").events[0].remarks


def test_a_fall_takes_someone_away_from_their_attacker():
    world = new_world("awod")
    change(world, turns.start)
    act(world, "attack", "Bob", ["Ann"], weapon="Knife", distance=1)
    assert distances.around(Play(world), named(world, "Bob").id)
    act(world, "fall", targets=["Ann"], height=3)
    assert not distances.around(Play(world), named(world, "Bob").id)


def test_the_only_doctor_is_suggested_for_a_long_rest_even_if_down():
    world = new_world("awod")
    cy = named(world, "Cy").id
    change(world, lambda play: play.put(evolve(play[cy], wounds=(10, 0, 0))))
    assert world.ruleset.track.down(world.characters[cy])
    found = [prepare.suggested(world, Action("wait", values={"duration": each})).text("medic") for each in (HOUR, DAY)]
    assert found == ["", cy]


def test_a_medics_dice_for_one_patient_do_not_depend_on_the_others():
    die, mine, theirs = new_world("awod").ruleset.die, *(Roll("cy", "medic", 9, about=f"for {n}") for n in "AB")
    alone, after = Dice(1), Dice(1)
    other = after.throw(die, theirs)
    assert alone.throw(die, mine).faces == after.throw(die, mine).faces != other.faces


def test_one_whom_only_the_flash_reaches_takes_one_line():
    events = act(new_world("awod"), "explosion", targets=["Ann"], explosive="Flashbang", distance=4).events
    assert [each.text for each in events] == ["Flashbang explodes", "The flash catches Ann"]


def test_off_the_board_a_blast_takes_in_those_hand_to_hand_with_its_victims_and_a_fall_keeps_a_long_range():
    world = new_world("awod")
    ann, bob, cy = (named(world, name).id for name in ("Ann", "Bob", "Cy"))
    change(world, turns.start)
    act(world, "attack", "Ann", ["Bob"], weapon="Pistol, Lt.", distance=5)
    act(world, "attack", "Cy", ["Ann"], weapon="Knife", distance=1)
    assert hazards.also_caught(Play(world), Action("throw"), bob, 0, 6) == {ann: 5, cy: 5}
    act(world, "fall", targets=["Bob"], height=3)
    assert distances.around(Play(world), bob) == {ann: 5}


def test_a_repeated_spray_leaves_out_the_fallen():
    world = new_world("awod")
    act(world, "attack", "Bob", ["Ann", "Cy"], weapon="SMG", spray=True, distance=5)
    wound(world, "Ann", (10, 10, 0))
    assert prepare.repeat(world, named(world, "Bob").id).targets == (named(world, "Cy").id,)
