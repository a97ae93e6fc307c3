"""What the dialog says before the roll of poisons, distance and hidden combatants."""

import pytest

from gloaming import rulesets
from gloaming.rules import board, roster, turns
from gloaming.rules.odds import odds
from gloaming.rules.values import evolve
from gloaming.rules.wording import DAY, HOUR, MINUTE, WEEK
from gloaming.ui.desk import Desk
from gloaming.ui.resolve.story import offset
from tests import gui
from tests.resolving import action, fill, log, open_dialog, shown, told
from tests.tables import named, new_world


def place(desk, **places):
    desk.do("Place", lambda play: board.place(play, {named(desk.world, k).id: (x, 0) for k, x in places.items()}))


def says(dialog, words):
    return any(words in each for each in gui.texts(dialog))


@pytest.mark.parametrize("game", rulesets.RULESETS)
def test_the_odds_of_a_poison_that_marks_nothing_are_in_time(game):
    world = new_world(game)
    harmless = [each for each in world.catalog(("poison",)) if each.flag("harmless")]
    assert harmless
    for poison in harmless:
        found = odds(world, action(world, "poison", "", "Bob", poison=poison.name))
        assert all(
            bar.label.endswith((" s", "round", "rounds", " min", " h")) if bar.good else bar.label == "No effect"
            for bar in found.bars
        )
        assert sum(bar.chance for bar in found.bars) == pytest.approx(1)
        assert sum(bar.chance for bar in found.bars if bar.good) == pytest.approx(1 - found.amounts[0])


def test_a_paralytic_says_what_it_does_and_how_soon(new_campaign):
    dialog = open_dialog(Desk(new_campaign("sundown")), "poison", "", "Bob", poison="Paralytic")
    assert says(dialog, "It brings on Paralysis.") and says(dialog, "100% to take hold of Bob")
    assert "1 round: " in told(dialog, "Odds") and "box" not in told(dialog, "Odds")


def test_an_endless_exposure_has_its_pace(new_campaign):
    dialog = open_dialog(Desk(new_campaign("sundown")), "fire", "", "Bob", fire="Smoke")
    assert ", 5 min: " in told(dialog, "Odds") and says(dialog, "until it is ended with Treat")


@pytest.fixture
def bleeding(desk):
    amount = 7 if desk.world.ruleset.id == "nwod" else 5
    desk.do("Start", turns.start)
    desk.perform(action(desk.world, "damage", "", "Ann", amount=amount, type="lethal"))
    return desk


def test_a_medic_moves_up(bleeding):
    place(bleeding, Cy=0, Ann=7.5)
    dialog = open_dialog(bleeding, "first_aid", "Cy", "Ann")
    assert says(dialog, "so Cy moves up")
    gui.click(dialog, "Move up first")
    assert says(dialog, "away, out of reach")
    fill(dialog, {"Move up first": True, "First aid result": 3, "Apply": True})
    world = bleeding.world
    assert world.encounter.distance(named(world, "Cy").id, named(world, "Ann").id) <= world.ruleset.reach


def test_care_from_too_far_to_move_is_left_to_the_storyteller(bleeding):
    place(bleeding, Cy=0, Ann=900)
    dialog = open_dialog(bleeding, "first_aid", "Cy", "Ann")
    assert says(dialog, "out of reach") and gui.find(dialog, "Roll").isEnabled()
    assert not gui.find(dialog, "Move up first").isEnabled()


@pytest.mark.parametrize("distance", [1, 6])
def test_moving_up_is_offered_only_from_out_of_reach(desk, distance):
    place(desk, Ann=0, Bob=distance)
    for verb in {"grapple", "disarm"} & desk.world.ruleset.verbs.keys():
        assert ("Move up first" in shown(open_dialog(desk, verb, "Ann", "Bob"))) == (distance == 6)


@pytest.mark.parametrize("pair", [("Ann", "Bob"), ("Bob", "Ann")])
@pytest.mark.parametrize("reveal", [False, True])
def test_someone_hidden_can_be_revealed_with_the_attack(desk, pair, reveal):
    bob = named(desk.world, "Bob").id
    desk.do("Hide", lambda play: roster.set_hidden(play, [bob], True))
    desk.do("Start", turns.start)
    before, dialog = len(log(desk.campaign)), open_dialog(desk, "attack", *pair)
    assert says(dialog, "Bob is hidden, so the players' copy will leave this out")
    fill(dialog, ({"Reveal": True} if reveal else {}) | {"Attack result": 0, "Apply": True})
    assert {each.event.private for each in list(desk.campaign.entries())[before:]} == {not reveal}
    assert desk.world.encounter.combatant(bob).hidden != reveal
    assert "reveal" not in named(desk.world, pair[0]).last_attack.values
    desk.undo()
    assert desk.world.encounter.combatant(bob).hidden and len(log(desk.campaign)) == before


def test_fighters_avoided_comes_forward_when_an_ally_is_in_reach(nwod):
    place(nwod, Ann=0, Bob=10, Cy=15)
    assert "Fighters avoided" not in shown(open_dialog(nwod, "attack", "Ann", "Bob"))
    place(nwod, Cy=11)
    assert "Fighters avoided" in shown(open_dialog(nwod, "attack", "Ann", "Bob"))
    nwod.do("Fell", lambda play: play.put(evolve(named(nwod.world, "Cy"), wounds=(0, 7, 0))))
    assert "Fighters avoided" not in shown(open_dialog(nwod, "attack", "Ann", "Bob"))


def test_a_long_rest_starts_at_home_and_a_short_one_after_it_does_not(awod):
    dialog = open_dialog(awod, "wait", duration=WEEK)
    assert gui.find(dialog, "Surroundings").currentText() == "Restful (+1)"
    gui.click(dialog, "Apply")
    assert gui.find(open_dialog(awod, "wait", duration=HOUR), "Surroundings").currentText() == "Distressing (0)"


def test_times_in_a_wait_are_rounded_alike():
    assert offset(6 * DAY - HOUR - 9) == offset(6 * DAY - 30 * MINUTE - 9) == "+5 days 23 h"
    assert offset(2 * HOUR - 9) == "+2 h"
