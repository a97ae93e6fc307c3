"""The bar and the board show what a combatant can do, and how they stand."""

import pytest

from gloaming.rules import conditions, roster
from gloaming.rules.values import evolve
from tests import gui


def test_a_grenade_stays_on_the_bar_in_a_grapple(fight):
    fight.desk.give(next(iter(fight.desk.world.catalog(["explosive"]))), fight.ids("Ann"))
    fight.desk.do("Hold", lambda play: conditions.grip(play, fight.id("Bob"), fight.id("Ann")))
    fight.click("Throw…")
    assert fight.asked[-1].do == "throw"


@pytest.mark.parametrize("game", ["awod"])
def test_the_token_of_someone_dying_on_their_feet_has_a_full_bar(on_board):
    on_board.change("Cy", powers=("Indomitability",), wounds=(10, 10, 0), dying_until=on_board.desk.world.now + 300)
    (token,) = (each for each in on_board.page.board.tokens if each.name == "Cy")
    assert (token.down, token.hurt) == (False, 1)


def test_a_turn_opens_on_a_weapon_that_can_reach(fight):
    world = fight.desk.world
    knife, gun = world.find("knife", ("melee",)), evolve(world.find("rifle", ("ranged",)), name="Rifle")
    fight.change("Ann", gear=(evolve(knife, name="Knife"), gun), in_hand="Knife")
    fight.place(Ann=(0, 0), Bob=(3, 0))
    assert gui.find(fight.page.bar, "Knife").isChecked()
    fight.place(Bob=(110, 0))
    assert gui.find(fight.page.bar, gun.name).isChecked()
    fight.press("A")
    assert fight.asked[-1].text("weapon") == gun.name
    fight.cancel()
    fight.press("1")
    assert gui.find(fight.page.bar, "Knife").isChecked()


def test_until_a_weapon_is_used_an_attack_opens_on_one_that_needs_no_moving_up(fight):
    world = fight.desk.world
    knife, gun = world.find("knife", ("melee",)), evolve(world.find("rifle", ("ranged",)), name="Rifle")
    fight.change("Ann", gear=(evolve(knife, name="Knife"), gun), in_hand="")
    fight.place(Ann=(0, 0), Bob=(5, 0))
    assert gui.find(fight.page.bar, "Rifle").isChecked()
    fight.desk.do("Side", lambda play: roster.set_side(play, fight.ids("Cy"), fight.combatant("Bob").side))
    fight.place(Cy=(0, 1))
    assert gui.find(fight.page.bar, "Knife").isChecked()
    fight.click_token("Bob")
    assert fight.asked[-1].text("weapon") == "Rifle"
