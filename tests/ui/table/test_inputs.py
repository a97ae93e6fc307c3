"""How few clicks, drags and keys the common things take."""

import pytest

from gloaming.rules import cast, conditions, roster
from gloaming.rules.action import Action
from gloaming.rules.values import evolve
from tests import gui
from tests.storyteller import SHIFT, Storyteller
from tests.tables import person


def attacked(teller, name="Ann"):
    last = teller.character(name).last_attack
    return last and (last.targets, last.text("weapon"))


def test_a_first_attack_takes_three_on_the_board(on_board):
    on_board.click_token("Bob")
    on_board.click("Roll")
    on_board.click("Apply")
    assert on_board.inputs == 3
    assert attacked(on_board) == (on_board.ids("Bob"), on_board.character("Ann").weapons[0].name)
    assert on_board.character("Ann").last_attack.at(on_board.id("Bob")).length("distance") == 8


def test_a_first_attack_takes_three_with_the_board_hidden(fight):
    fight.page.show_board(False)
    fight.click_card("Bob", "sights")
    fight.click("Roll")
    fight.click("Apply")
    assert fight.inputs == 3
    assert attacked(fight) == (fight.ids("Bob"), fight.character("Ann").weapons[0].name)


def test_a_change_of_weapon_makes_it_four(fight):
    fight.press("2", "A", "Return", "Return")
    assert fight.inputs == 4
    assert attacked(fight) == (fight.ids("Bob"), "Knife")


def test_one_enter_too_many_opens_nothing(fight):
    fight.press("A", "Return", "Return", "Return")
    assert len(fight.asked) == 1


def test_a_repeat_takes_one_and_so_does_its_undo(fight):
    fight.change("Bob", traits={"stamina" if "stamina" in fight.desk.rules.defaults else "strength": 30})
    fight.press("A", "Return", "Return")
    before, logged = fight.desk.world.entities(), len(fight.desk.campaign.entries())
    fight.inputs = 0
    fight.press("R")
    assert fight.inputs == 1
    assert len(fight.desk.campaign.entries()) > logged
    assert fight.character("Ann").turn.used == 2
    fight.press("Ctrl+Z")
    assert fight.inputs == 2
    assert fight.desk.world.entities() == before
    assert len(fight.desk.campaign.entries()) == logged


def saved_cast(play):
    for number in range(4):
        person(play, f"Hero {number}", "player")
    for number in range(6):
        person(play, f"Rival {number}")
    person(play, "Thug", "template")
    roster.new_encounter(play, "An earlier fight")


def four_against_six(teller):
    sides = [each.side for each in teller.encounter.combatants]
    return teller.encounter.running and (sides.count("Party"), sides.count("Foes")) == (4, 6)


def test_four_against_six_saved_characters_are_set_up_in_eight(open_window, new_campaign, game):
    teller = Storyteller(open_window(new_campaign(game, saved_cast)))
    teller.click("New encounter")
    for first, last, side in (("Hero 0", "Hero 3", "Party"), ("Rival 0", "Rival 5", "Foes")):
        teller.click_shelf(first)
        teller.click_shelf(last, SHIFT)
        teller.drop(teller.carried(last), gui.find(teller.page, f"Side: {side}"))
    teller.press("Space")
    assert four_against_six(teller)
    assert teller.inputs == 8


def test_the_party_against_six_copies_is_set_up_in_six(open_window, new_campaign, game):
    teller = Storyteller(open_window(new_campaign(game, saved_cast)))
    teller.click("New encounter")
    teller.click("Add the party")
    copies = gui.find(teller.page, "Copies of a template")
    teller.click_on(copies.lineEdit(), copies.lineEdit().rect().center())
    teller.write("6")
    teller.drop(teller.carried("Thug"), teller.page.order.viewport())
    teller.press("Space")
    assert four_against_six(teller)
    assert teller.inputs == 6
    assert sorted(name for name in teller.order if "Thug" in name) == [f"Thug {n}" for n in range(1, 7)]
    assert copies.value() == 1


def test_a_whole_fight_from_the_keyboard(teller):
    teller.press("Ctrl+Shift+N", "Return", "Shift+A", "/")
    teller.write("thug")
    teller.press("Return", "Escape", "Q")
    teller.write("Lookout")
    teller.press("Return", "F2")
    teller.write("Cellar")
    teller.press("Return", "Space")
    assert sorted(teller.order) == ["Ann", "Cy", "Lookout", "Thug 1"]
    spot, turns = teller.page.gestures.spot, 0
    while spot.enemies():
        teller.press("T", "A", "Return", "Return")
        assert teller.desk.world.characters[spot.actor].last_attack.targets == teller.asked[-1].targets
        # The dice may take their time, so the Storyteller hurries them along.
        teller.press("X")
        teller.write("3")
        teller.press("Return", "Space")
        turns += 1
        assert turns < 30
    teller.press("Shift+E")
    assert teller.encounter.finished
    assert any(entry.event.text.startswith("Cellar ends") for entry in teller.desk.campaign.entries())
    assert not teller.told


def test_selected_extras_attack_in_one_dialog(teller):
    teller.desk.do("Thugs", lambda play: roster.add(play, [teller.id("Thug")], copies=3))
    teller.desk.do("Away", lambda play: cast.delete(play, [teller.id("Bob")]))
    teller.start("Thug 1", "Ann", "Thug 2", "Thug 3", "Cy")
    teller.click("Side: Foes")
    teller.click_card("Ann", "sights")
    assert teller.asked[-1].by == teller.id("Thug 1")
    assert teller.asked[-1].values == {"with": teller.ids("Thug 2", "Thug 3")}
    teller.change("Ann", traits={"stamina" if "stamina" in teller.desk.rules.defaults else "strength": 30})
    teller.click("Roll")
    teller.click("Apply")
    assert [teller.character(f"Thug {n}").turn.used for n in (1, 2, 3)] == [1, 1, 1]


def test_a_repeat_does_not_fall_on_the_fallen_while_an_enemy_stands(fight):
    (thug,) = fight.desk.do("Add", lambda play: roster.add(play, fight.ids("Thug")))
    fight.click_card("Bob", "sights")
    fight.press("Return", "Return", "Escape")
    fight.change("Bob", dead=True)
    logged = len(fight.desk.campaign.entries())
    fight.press("R")
    assert fight.asked[-1].targets == (thug,)
    assert len(fight.desk.campaign.entries()) == logged


def test_a_carried_explosive_and_a_grapple_go_for_the_target_on_the_bar(fight):
    assert not fight.page.bar.throw.isVisible()
    fight.desk.give(next(iter(fight.desk.world.catalog(["explosive"]))), fight.ids("Ann"))
    fight.click("Throw…")
    fight.cancel()
    fight.press("G")
    assert [(each.do, each.targets) for each in fight.asked] == [
        (verb, (fight.id("Bob"),)) for verb in ("throw", "grapple")
    ]


def test_the_first_aid_command_has_the_actor_tend_the_selection(fight):
    fight.click_card("Cy")
    label = f"{fight.desk.rules.verbs['first_aid'].label}…"
    next(each for each in fight.page.commands() if each.label == label).run()
    assert (fight.asked[-1].by, fight.asked[-1].targets) == (fight.id("Ann"), (fight.id("Cy"),))


def test_a_condition_is_found_by_its_first_letters(fight):
    fight.press("C", "P", "R", "Return")
    assert fight.asked[-1].text("condition") == "Prone"


def test_an_attack_passes_over_a_nearer_enemy_who_is_hidden(on_board):
    on_board.desk.do("Lurk", lambda play: roster.set_side(play, on_board.ids("Cy"), "Foes"))
    assert on_board.page.gestures.spot.targets() == on_board.ids("Cy")
    on_board.page.gestures.toggle_hidden(on_board.ids("Cy"))
    on_board.press("A")
    assert on_board.asked[-1].targets == on_board.ids("Bob")


def test_repeat_does_not_reach_someone_who_has_left_the_encounter(fight):
    fight.press("A", "Return", "Return")
    fight.desk.do("Mend", lambda play: play.put(evolve(fight.character("Bob"), wounds=fight.character("Cy").wounds)))
    fight.page.gestures.remove(fight.ids("Bob"))
    fight.page.gestures.add(fight.ids("Thug"))
    fight.press("R")
    assert fight.asked[-1].targets == fight.ids("Thug 1")


def test_placing_everyone_leaves_no_gap_where_someone_hides(teller):
    gestures = teller.page.gestures
    gestures.add(teller.ids("Thug"))
    gestures.deploy(teller.ids("Thug 1"))
    alone = teller.combatant("Thug 1").place
    teller.desk.undo()
    gestures.toggle_hidden(teller.ids("Bob"))
    teller.press("Shift+P")
    assert teller.combatant("Thug 1").place == alone


@pytest.mark.parametrize("game", ["awod"])
def test_a_repeat_does_not_shoot_an_allys_captive_unasked(fight):
    ann, bob, cy = map(fight.id, ("Ann", "Bob", "Cy"))
    fight.desk.perform(Action("attack", ann, (bob,), {"weapon": "Fist"}, edited={bob: (0, "bashing")}))
    fight.desk.do("Hold", lambda play: conditions.grip(play, cy, bob))
    fight.desk.do("Pin", lambda play: conditions.add(play, bob, evolve(conditions.of(play, "Immobilized"), other=cy)))
    depth = fight.desk.campaign.depth
    fight.press("R")
    assert gui.dialog(fight.window) and fight.desk.campaign.depth == depth
