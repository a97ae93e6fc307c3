"""The bar and the board show what a combatant can do, and how they stand."""

import re

import pytest
from PySide6.QtWidgets import QApplication, QStyle

from gloaming.rules import conditions, roster, turns
from gloaming.rules.action import Action
from gloaming.rules.character import Course
from gloaming.rules.dice import LoadedDice
from gloaming.rules.prepare import item_actions, suggested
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


@pytest.mark.parametrize("game", ["sundown"])
def test_poison_that_will_kill_the_dying_first_is_on_their_card(fight):
    fight.change("Cy", wounds=(10, 10, 0), dying_until=fight.desk.world.now + 3600)
    assert not any("Poison" in each.text for each in fight.card("Cy").badges)
    fight.desk.campaign.perform(Action("poison", targets=fight.ids("Cy"), values={"poison": "Toxic"}), LoadedDice(0))
    assert fight.card("Cy").badges[0].text.startswith("Dying · dead in ")


@pytest.mark.parametrize("game", ["nwod"])
def test_someone_in_a_grapple_faces_the_other_wrestler(fight):
    fight.desk.do("Side", lambda play: turns.put_combatants(play, [evolve(fight.combatant("Cy"), side="Others")]))
    for name in ("Bob", "Cy"):
        fight.desk.do("Hold", lambda play, name=name: conditions.grip(play, fight.id(name), fight.id("Ann")))
        assert fight.page.bar.sight.text().startswith(f"→ {name}")
        fight.desk.do("Free", lambda play: conditions.release(play, fight.id("Ann")))


def test_ending_a_fight_asks_first_if_a_player_would_burn(fight):
    fire = Course("continuous", "Fire", due=1, every=fight.desk.rules.round_seconds, damage=2, wound="lethal")
    fight.change("Ann", courses=(fire,))
    assert "Fire · 2 a round" in [each.text for each in fight.card("Ann").badges]
    fight.press("Shift+E")
    assert any(each.startswith("Fire hurts Ann") for each in gui.texts(gui.dialog(fight.window)))
    fight.press("Esc")
    assert fight.encounter.running and not any(fight.character("Ann").wounds)
    fight.press("Shift+E", "Return")
    assert not fight.encounter.running and any(fight.character("Ann").wounds)


def test_a_spray_is_used_from_the_bar_and_rides_no_bullet(fight):
    spray = fight.desk.world.find("Pepper Spray", ("poison",))
    fight.desk.give(spray, fight.ids("Ann"))
    assert [each.do for each in item_actions(fight.desk.world, fight.id("Ann"), spray)] == ["poison"]
    fight.press("M")
    fight.pick("Use Pepper Spray…")
    fight.press("Return", "Return")
    (dose,) = [each.event for each in fight.desk.campaign.entries() if "takes a dose" in each.event.text]
    assert (dose.names, dose.remarks) == (("Bob",), ("given by Ann",))


def test_off_the_board_a_gun_is_offered_at_the_distance_of_the_last_shot(fight):
    ann = fight.character("Ann")
    fight.change("Ann", gear=tuple(sorted(ann.gear, key=lambda each: each.kind != "melee")))
    assert fight.page.gestures.spot.weapon().kind == "melee"
    fight.desk.campaign.perform(Action("attack", fight.id("Bob"), (ann.id,), {"distance": 5}), LoadedDice(0))
    assert fight.page.gestures.spot.weapon().kind == "ranged"


def test_a_dart_is_offered_in_an_attack_and_without_one(fight):
    fight.desk.give(fight.desk.world.find("Tranq Dart", ("poison",)), fight.ids("Ann"))
    for label, verb in (("Attack with Tranq Dart…", "attack"), ("Give Tranq Dart, with no attack…", "poison")):
        fight.press("M")
        fight.pick(label)
        assert (fight.asked[-1].do, fight.asked[-1].text("poison")) == (verb, "Tranq Dart")
        assert fight.asked[-1].targets == (fight.id("Bob"),)
        fight.cancel()


def test_a_row_found_by_typing_stays_found(fight, qtbot):
    fight.desk.give(fight.desk.world.find("Pepper Spray", ("poison",)), fight.ids("Ann"))
    fight.press("M", *"PEPP")
    menu = QApplication.activePopupWidget()
    qtbot.wait(menu.style().styleHint(QStyle.StyleHint.SH_Menu_SubMenuSloppyCloseTimeout) + 200)
    fight.press("Return")
    assert fight.asked[-1].text("poison") == "Pepper Spray"


def test_a_narrow_bar_keeps_the_chance_to_hit(on_board):
    bar, names = on_board.page.bar, {"Ann": "Captain Roy", "Bob": "Brother Tomasz Wiśniewski"}
    renamed = [evolve(on_board.character(old), name=new) for old, new in names.items()]
    on_board.desk.do("Rename", lambda play: [play.put(each) for each in renamed])
    bar.setFixedWidth(bar.minimumWidth())
    assert re.fullmatch("→ Brother[^·]* · [0-9]+% to hit", bar.sight.text())


def test_on_their_own_turn_the_poisoned_take_the_antidote_themselves(fight):
    ann = fight.id("Ann")
    assert suggested(fight.desk.world, Action("antidote", targets=(ann,))).text("giver") == ann


def test_the_attack_key_goes_for_whoever_the_bar_names(on_board):
    spot = on_board.page.bar.spot
    (other,) = set(on_board.ids("Bob", "Cy")) - set(spot.targets())
    spot.point_at(other)
    assert on_board.page.bar.sight.text().startswith(f"→ {spot.names([other])}")
    on_board.press("A")
    assert on_board.asked[-1].targets == (other,)


def test_off_the_board_a_second_target_keeps_the_distance(fight):
    gun = next(each.name for each in fight.character("Ann").gear if each.kind == "ranged")
    attacks = (
        Action("attack", fight.id("Ann"), tuple(fight.ids(*names)), {"weapon": gun})
        for names in (["Bob"], ["Bob", "Cy"])
    )
    one, two = (suggested(fight.desk.world, each).length("distance") for each in attacks)
    assert one == two > 1


def test_a_grenade_goes_for_whoever_the_bar_names(on_board):
    on_board.desk.give(next(iter(on_board.desk.world.catalog(["explosive"]))), on_board.ids("Ann"))
    spot = on_board.page.bar.spot
    (other,) = set(on_board.ids("Bob", "Cy")) - set(spot.targets())
    spot.point_at(other)
    on_board.press("Shift+G")
    assert (on_board.asked[-1].do, on_board.asked[-1].targets) == ("throw", (other,))


@pytest.mark.parametrize("game", ["awod"])
def test_a_spray_is_found_by_name_and_takes_the_gun_that_can(fight):
    def choose():
        fight.click("More")
        fight.pick("Fight", "Spray-n-Pray…")

    choose()
    assert gui.find(fight.window, "Message").text() == "Ann has no weapon for Spray-n-Pray."
    fight.desk.give(fight.desk.world.find("SMG", ("ranged",)), fight.ids("Ann"))
    choose()
    assert (fight.asked[-1].text("weapon"), fight.asked[-1].flag("spray")) == ("Submachine Gun", True)


@pytest.mark.parametrize("game", ["awod"])
def test_a_medic_at_work_says_so(fight):
    fight.change("Cy", wounds=(3, 3, 0), hurt_at=fight.desk.world.now)
    fight.desk.perform(Action("first_aid", fight.id("Ann"), fight.ids("Cy")))
    assert "Treating Cy" in [each.text for each in fight.card("Ann").badges]


@pytest.mark.parametrize(("answer", "held"), [("Bring along and start", True), ("Leave behind and start", False)])
def test_the_next_fight_asks_about_a_captive(fight, answer, held):
    ann = fight.id("Ann")
    (thug,) = fight.desk.do("Add", lambda play: roster.add(play, [fight.id("Thug")]))

    def capture(play):
        conditions.grip(play, ann, thug)
        conditions.add(play, thug, evolve(conditions.of(play, "Immobilized"), other=ann))
        turns.end_fight(play)

    fight.desk.do("Capture", capture)
    fight.desk.do("Move on", lambda play: (roster.new_encounter(play), roster.add(play, [ann])))
    fight.press("Space")
    fight.click(answer)
    assert fight.encounter.running and bool(fight.encounter.combatant(thug)) == held
    assert (fight.desk.world.characters[thug].captor == ann) == held


@pytest.mark.parametrize(("game", "word", "verb"), [("awod", "edge", "extra_pass"), ("nwod", "stab", "first_aid")])
def test_a_word_in_a_bracket_or_a_hint_finds_its_row(fight, word, verb):
    fight.click("More")
    fight.press(*word.upper(), "Return")
    assert fight.asked[-1].do == verb


def test_more_gives_up_the_fight_for_all_whom_the_bar_names(fight):
    thugs = fight.desk.do("Add", lambda play: roster.add(play, [fight.id("Thug")], copies=2))
    fight.desk.do("Turn", lambda play: turns.give_turn(play, fight.id("Bob")))
    fight.page.gestures.spot.select(thugs)
    fight.click("More")
    fight.pick("Give up the fight", "Surrender")
    assert all(fight.desk.world.characters[who].condition("Surrendered") for who in (fight.id("Bob"), *thugs))


def test_the_search_finds_flight_and_its_label_counts_those_who_ran(fight):
    (thug,) = fight.desk.do("Add", lambda play: roster.add(play, [fight.id("Thug")]))
    fight.change("Bob", dead=True)
    fight.page.gestures.spot.select([fight.id("Bob"), thug])
    fight.press("Ctrl+K", *"FLEE", "Return")
    assert fight.desk.campaign.undo_label == "Flee: Thug 1"
