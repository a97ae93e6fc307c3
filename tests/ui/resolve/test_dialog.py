"""One attacker and one target: options, tallies, dice, and what Apply saves."""

import re

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QMenu, QScrollArea

from gloaming.rules import board, cast, gear, odds, turns
from gloaming.rules.prepare import entry_action, suggested
from gloaming.rules.values import evolve
from gloaming.rules.wording import percent
from gloaming.ui.catalogs.views import tab_stops
from gloaming.ui.desk import Desk
from tests import gui
from tests.resolving import action, fill, log, open_dialog, pick, press, shown, story, told, total
from tests.tables import named

ENTER, TAB = Qt.Key.Key_Return, Qt.Key.Key_Tab


def shoot(desk, **values):
    return open_dialog(desk, "attack", "Ann", "Bob", **{"distance": 4} | values)


def faces(dialog, throw="Attack"):
    return sorted(map(int, told(dialog, f"{throw} dice").partition(":")[0].split()))


def pick_from_menu(dialog, button, label):
    gui.click(dialog, button)
    (menu,) = gui.visible(dialog, QMenu)
    next(each for each in menu.actions() if each.text().startswith(label)).trigger()
    menu.close()


def test_a_first_attack_is_target_roll_apply(desk):
    dialog = open_dialog(desk, "attack", "Ann")
    assert "Choose a target." in gui.texts(dialog)
    gui.click(dialog, "Bob")
    gui.click(dialog, "Roll")
    promised = story(dialog)
    assert not desk.campaign.undo_label
    gui.click(dialog, "Apply")
    assert (desk.campaign.undo_label, log(desk.campaign)) == ("Ann attacks Bob", promised)


def test_an_attack_from_the_keyboard_starts_on_the_other_side(desk):
    press(open_dialog(desk, "attack", "Cy"), ENTER, ENTER, ENTER)
    assert desk.campaign.undo_label == "Cy attacks Bob"


def test_digits_go_to_each_throw_in_turn(awod):
    dialog = shoot(awod)
    press(dialog, "3", TAB, "1", ENTER)
    assert named(awod.world, "Bob").wounds == (6, 6, 0)


def test_a_digit_is_a_throw_even_when_a_list_has_the_focus(nwod):
    dialog = shoot(nwod)
    gui.find(dialog, "Weapon").setFocus()
    press(dialog, "3")
    assert gui.find(dialog, "Attack result").text() == "3"


def test_a_short_result_leaves_the_buttons_where_they_were(nwod):
    dialog = shoot(nwod)
    height = dialog.height()
    press(dialog, "0")
    assert len(story(dialog)) == 1
    assert dialog.height() - height < dialog.fontMetrics().height()


def test_the_weapon_says_how_many_shots_are_left(nwod):
    nwod.do("Arm", lambda play: gear.give(play, named(play.world, "Ann").id, play.find("Rifle", ("ranged",))))
    press(shoot(nwod, weapon="Rifle"), "0", ENTER)
    assert "W&eapon · 5/6" in gui.texts(shoot(nwod, weapon="Rifle"))


def test_first_aid_offers_the_partys_dying_first(nwod):
    boxes = len(nwod.rules.track.boxes(named(nwod.world, "Cy")))
    nwod.campaign.perform(action(nwod.world, "damage", "", "Cy", amount=boxes, type="lethal"))
    assert gui.find(open_dialog(nwod, "first_aid", "Ann"), "Target").text().startswith("Cy")
    nwod.campaign.undo()
    nwod.campaign.perform(action(nwod.world, "damage", "", "Bob", "Cy", amount=boxes + 1, type="lethal"))
    assert open_dialog(nwod, "first_aid", "Ann").focusWidget().text() == "Cy"


def test_a_hurt_medic_is_among_the_patients(awod):
    awod.campaign.perform(action(awod.world, "damage", "", "Bob", "Cy", amount=2))
    dialog = open_dialog(awod, "first_aid", "Cy")
    names = [each.accessibleName() for each in tab_stops(dialog.layout())]
    assert [name for name in names if name in ("Ann", "Bob", "Cy")] == ["Cy", "Bob"]


def test_a_space_in_a_name_ticks_nobody(nwod):
    nwod.do("Rename", lambda play: play.put(evolve(named(nwod.world, "Cy"), name="Cy Quill")))
    dialog = open_dialog(nwod, "damage", "", "Bob")
    pick(dialog, "Target", "Cy Q")
    assert dialog.windowTitle() == "Damage to Cy Quill"


def test_a_fall_from_the_library_takes_a_digit_as_its_height(nwod):
    entry = nwod.world.find("Long Fall", ("fall",))
    dialog = open_dialog(nwod, entry_action(nwod.world, entry, [named(nwod.world, "Bob").id]))
    assert gui.find(dialog, "Height").value() == entry.length("height")
    press(dialog, "12", ENTER)
    assert story(dialog)[0].startswith("Bob falls 12 yd")


@pytest.mark.parametrize("dots", range(1, 6))
def test_a_harmless_fall_has_no_chance_below_nothing(nwod, dots):
    nwod.do("Train", lambda play: cast.set_trait(play, named(nwod.world, "Bob").id, "athletics", dots))
    dialog = open_dialog(nwod, "fall", "", "Bob", height=2)
    assert gui.find(dialog, "Chances").text().startswith("0% to harm")


def test_acting_out_of_turn_is_said_before_the_roll(nwod):
    nwod.do("Start", turns.start)
    acting = nwod.world.characters[nwod.world.encounter.turn].name
    waiting = "Ann" if acting == "Bob" else "Bob"
    assert f"{waiting} acts out of turn." in gui.texts(open_dialog(nwod, "attack", waiting, acting))
    assert not any("out of turn" in each for each in gui.texts(open_dialog(nwod, "attack", acting, waiting)))


def test_more_hits_than_dice_draw_a_remark(desk, game):
    dialog = shoot(desk)
    press(dialog, "3")
    assert told(dialog, "Attack dice").endswith("typed in")
    press(dialog, "3")
    assert told(dialog, "Attack dice").endswith("very unlikely" if game == "nwod" else "than dice?")


def test_ten_again_allows_more_successes_than_dice(nwod):
    dialog = open_dialog(nwod, "attack", "Ann", "Bob")
    fill(dialog, {"+ Modifier": True, "Size of the modifier": 2 - total(dialog, "Attack"), "Add": True})
    gui.type_in(dialog, "Attack result", 3)
    assert told(dialog, "Attack dice") == "3 successes on 2 dice, typed in"


@pytest.mark.parametrize(
    ("typed", "unit"), [("2w", "weeks"), ("2 days", "days"), ("2 months", "months"), ("2hr", "hours")]
)
def test_letters_after_an_amount_choose_its_unit(nwod, typed, unit):
    dialog = open_dialog(nwod, "wait")
    press(dialog, typed)
    assert (dialog.focusWidget().value(), gui.find(dialog, "How long: unit").currentText()) == (2, unit)


def test_the_unit_agrees_with_the_amount(nwod):
    dialog = open_dialog(nwod, "wait")
    unit = gui.find(dialog, "How long: unit")
    press(dialog, "1 weeks")
    assert unit.currentText() == "week"
    gui.type_in(dialog, "How long: how many", 3)
    assert unit.currentText() == "weeks"


def test_a_faint_is_a_risk_even_if_the_wait_outlasts_it(nwod):
    boxes = len(nwod.rules.track.boxes(named(nwod.world, "Cy")))
    nwod.campaign.perform(action(nwod.world, "damage", "", "Cy", amount=boxes, type="bashing"))
    dialog = open_dialog(nwod, "wait")
    gui.click(dialog, "A week")
    assert any(re.fullmatch(r"Cy may fall unconscious( \(.*\))?: Reeling.", each) for each in gui.texts(dialog))


def test_tab_reaches_every_control_in_reading_order(desk):
    dialog = shoot(desk)
    fill(dialog, {"More options": True, "Roll": True})
    names = []
    for _ in tab_stops(dialog.layout()):
        press(dialog, TAB)
        names.append(dialog.focusWidget().accessibleName())
    wanted = ["Secret roll", "Who acts", "Target", "Weapon", "Distance", "Power", "Attack result", "Cancel", "Apply"]
    assert [name for name in names if name in wanted] == wanted
    assert {each.accessibleName() for each in gui.visible(dialog, QAbstractButton) if each.isEnabled()} <= {*names}
    assert all(names)


def test_a_helper_is_chosen_and_the_test_rolled_without_leaving_the_keys(desk):
    dialog = open_dialog(desk, "test", "Ann")
    fill(dialog, {"Attribute": "Strength", "More options": True})
    gui.find(dialog, "Helpers").setFocus()
    press(dialog, Qt.Key.Key_Space, "cy", ENTER, ENTER)
    assert len(faces(dialog, "Help · Cy")) >= total(dialog, "Help") == 3


def test_apply_saves_once(nwod):
    apply = gui.find(open_dialog(nwod, "damage", "", "Bob"), "Apply")
    apply.click()
    apply.click()
    assert len(log(nwod.campaign)) == 1


def test_a_held_enter_rolls_but_does_not_apply(desk):
    dialog = shoot(desk)
    press(dialog, ENTER)
    held = QKeyEvent(QEvent.Type.KeyPress, ENTER, Qt.KeyboardModifier.NoModifier, "", True)
    QApplication.sendEvent(dialog.focusWidget(), held)
    assert "Apply" in shown(dialog)
    assert not desk.campaign.undo_label


def test_escape_changes_nothing(desk):
    start = desk.world.entities()
    press(shoot(desk), ENTER, Qt.Key.Key_Escape)
    assert (desk.world.entities(), log(desk.campaign)) == (start, [])


def test_lines_are_switched_off_added_and_removed(nwod):
    dialog = shoot(nwod)
    assert total(dialog, "Attack") == 7
    gui.click(dialog, "Attack: Firearms")
    assert total(dialog, "Attack") == 5
    for _ in range(2):
        gui.click(dialog, "+ Modifier")
        press(dialog, "-2", TAB, "Rain & <b>fog</b>", ENTER)
    assert total(dialog, "Attack") == 1
    gui.click(dialog, "Remove Rain & <b>fog</b> 2")
    assert total(dialog, "Attack") == 3
    press(dialog, ENTER, ENTER)
    details = " ".join(each.text for each in nwod.campaign.entries()[0].event.details)
    assert "Firearms +2 (switched off), Light Pistol +2, Rain & <b>fog</b> −2 = 3" in details


def test_the_odds_follow_each_change(awod):
    dialog = shoot(awod)
    assert gui.find(dialog, "Chances").text().startswith(f"{1 - (2 / 3) ** 6:.0%} to hit")
    fill(dialog, {"Cover": "Heavy"})
    exact = odds.odds(
        awod.world, suggested(awod.world, action(awod.world, "attack", "Ann", "Bob", distance=4, cover="heavy"))
    )
    assert gui.find(dialog, "Chances").text() == f"32% to hit · {percent(exact.drop)} to drop Bob"
    assert told(dialog, "Odds").startswith("Miss: 68%")


@pytest.mark.parametrize(("chance", "text"), [(0, "0%"), (0.001, "<1%"), (0.5, "50%"), (0.999, ">99%"), (1, "100%")])
def test_only_the_certain_is_shown_as_certain(chance, text):
    assert percent(chance) == text


def test_dice_stay_as_they_fell_until_rolled_again(awod):
    dialog = shoot(awod, modifier=24)
    gui.click(dialog, "Roll")
    first = faces(dialog)
    gui.click(dialog, "Attack: Combat")
    fewer = faces(dialog)
    assert (len(first), len(fewer)) == (30, 27)
    assert all(fewer.count(face) <= first.count(face) for face in fewer)
    gui.click(dialog, "Attack: Combat")
    assert faces(dialog) == first
    rolls = set()
    for _ in range(4):
        gui.click(dialog, "Roll again")
        rolls.add(tuple(faces(dialog)))
    assert len(rolls) > 1


def test_a_typed_throw_stands_while_the_rest_are_rolled(awod):
    dialog = shoot(awod)
    fill(dialog, {"Attack result": 4, "Roll": True, "Roll again": True})
    assert "4 hits against 1, damage 5" in story(dialog)[0]
    assert len(faces(dialog, "Soak · Bob")) == 3
    fill(dialog, {"Attack result": ""})
    assert len(faces(dialog)) == 6


def test_a_dramatic_failure_can_be_typed_only_where_there_is_one(nwod, awod):
    dialog = shoot(nwod)
    fill(dialog, {"Attack result": -1})
    assert "a dramatic failure" in story(dialog)[0]
    dialog.reject()
    assert gui.type_in(shoot(awod), "Attack result", "-x1").text() == "1"


def test_a_result_is_edited_before_it_lands(nwod):
    dialog = shoot(nwod)
    fill(dialog, {"Attack result": 1, "Edit result": True, "Damage by hand": 5})
    assert "5 lethal" in told(dialog, "Track of Bob")
    gui.click(dialog, "Use the dice")
    assert "1 lethal" in told(dialog, "Track of Bob")
    fill(dialog, {"Damage by hand": 2, "Wound type by hand": "aggravated", "Apply": True})
    assert named(nwod.world, "Bob").wounds == (0, 0, 2)
    assert "result set by hand" in log(nwod.campaign)[0]


def test_an_edit_that_the_rules_refuse_leaves_the_rolled_result(new_campaign):
    dialog = open_dialog(Desk(new_campaign("sundown")), "poison", "", "Bob", poison="Rat Poison")
    fill(dialog, {"Roll": True})
    rolled = story(dialog)
    fill(dialog, {"Edit result": True, "Damage by hand": 17})
    assert "no single result" in dialog.problem.text()
    assert story(dialog) == rolled


def test_a_refusal_is_shown_and_stops_the_roll(nwod):
    dialog = shoot(nwod)
    fill(dialog, {"Distance": 5000})
    assert "carries 160 yd at most" in dialog.problem.text()
    assert not gui.find(dialog, "Roll").isEnabled()
    press(dialog, ENTER, ENTER)
    fill(dialog, {"Distance": 30})
    assert (dialog.problem.text(), total(dialog, "Attack"), log(nwod.campaign)) == ("", 5, [])


def test_an_impossible_option_is_greyed_with_its_reason(awod):
    chip = gui.find(open_dialog(awod, "attack", "Bob", "Ann"), "Edge: add dice")
    assert (chip.isEnabled(), chip.accessibleDescription()) == (False, "Bob has no Edge left.")


def test_rare_options_are_tucked_away_unless_they_are_set(desk):
    dialog = shoot(desk, power="Stunning Blow")
    assert "Power" in shown(dialog)
    assert "Ammunition" not in shown(dialog)
    fill(dialog, {"Ammunition": "Silver Bullets", "More options": True})
    assert "Ammunition" in shown(dialog)
    assert "Attacking too" not in shown(dialog)


def test_distance_comes_from_the_board_a_band_or_the_keys(awod):
    ann, bob = (named(awod.world, name).id for name in ("Ann", "Bob"))
    awod.do("Place", lambda play: board.place(play, {ann: (0, 0), bob: (3, 0)}))
    dialog = open_dialog(awod, "attack", "Ann", "Bob")
    assert (gui.find(dialog, "Distance").value(), total(dialog, "Threshold")) == (3, 1)
    pick_from_menu(dialog, "Distance by band", "Short")
    assert (gui.find(dialog, "Distance").value(), total(dialog, "Threshold")) == (20, 3)
    pick_from_menu(dialog, "Distance by band", "As on the board")
    assert gui.find(dialog, "Distance").value() == 3


def test_the_last_attack_is_remembered_but_not_for_a_new_target(awod):
    fill(shoot(awod), {"Cover": "Basic", "Attack result": 0, "Apply": True})
    dialog = open_dialog(awod, "attack", "Ann")
    assert dialog.windowTitle() == "Ann attacks Bob"
    assert (gui.find(dialog, "Distance").value(), gui.find(dialog, "Cover").currentText()) == (4, "Basic")
    fill(dialog, {"Target": "Cy"})
    assert (gui.find(dialog, "Distance").value(), gui.find(dialog, "Cover").currentText()) == (5, "No cover")


def test_suggestions_follow_the_entry_until_they_are_overruled(nwod):
    dialog = open_dialog(nwod, "attack", "Ann", "Bob")
    for weapon, spot in (("Sap", "Head"), ("Knife", "No called shot"), ("Sap", "Head")):
        fill(dialog, {"Weapon": weapon})
        assert gui.find(dialog, "Called shot").currentText() == spot
    fill(dialog, {"Called shot": "No called shot", "Distance": 2})
    assert gui.find(dialog, "Called shot").currentText() == "No called shot"


def test_a_secret_roll_is_private_in_the_log(desk):
    fill(open_dialog(desk, "test", "Ann"), {"Roll": True, "Secret roll": True, "Apply": True})
    assert [entry.event.private for entry in desk.campaign.entries()] == [True]


def test_a_change_behind_the_dialog_is_not_overwritten(nwod):
    dialog = shoot(nwod)
    fill(dialog, {"Attack result": 2})
    nwod.perform(action(nwod.world, "damage", "", "Bob", amount=1, type="aggravated"))
    gui.click(dialog, "Apply")
    assert named(nwod.world, "Bob").wounds == (0, 2, 1)


@pytest.mark.parametrize(("name", "problem"), [("Ann", "Choose who acts."), ("Bob", "Choose a target.")])
def test_a_character_deleted_behind_the_dialog_is_asked_for_again(desk, name, problem):
    dialog = shoot(desk)
    gui.click(dialog, "Roll")
    desk.do("Delete", lambda play: cast.delete(play, [named(desk.world, name).id]))
    assert dialog.problem.text() == problem
    assert not gui.find(dialog, "Apply").isEnabled()


def test_damage_is_a_number_and_enter(nwod):
    press(open_dialog(nwod, "damage", "", "Bob"), "4", ENTER)
    assert named(nwod.world, "Bob").wounds == (0, 4, 0)


def test_a_condition_is_its_first_letters_and_enter(desk):
    press(open_dialog(desk, "condition", "", "Bob"), "fat", ENTER)
    assert named(desk.world, "Bob").condition("Fatigue")


def test_the_free_roller_takes_a_number_of_dice(awod):
    dialog = open_dialog(awod, "roll")
    press(dialog, "200", ENTER)
    assert len(faces(dialog, "Dice")) == 200


def test_long_and_odd_names_stay_text_and_the_buttons_stay_on_the_screen(desk):
    name = "<b>Zoë</b> & 李 " + "the very long " * 12
    bob = named(desk.world, "Bob")
    desk.do("Rename", lambda play: cast.edit(play, evolve(bob, name=name)))
    dialog = open_dialog(desk, "attack", "Ann", name.strip(), power="Sweeping Blow")
    fill(dialog, {"Attack result": 5, "Roll": True, "More options": True, "+ Modifier": True, "Edit result": True})
    assert name.strip() in story(dialog)[0]
    assert all(each.textFormat() == Qt.TextFormat.PlainText for each in gui.visible(dialog, QLabel))
    apply = gui.find(dialog, "Apply")
    assert dialog.screen().availableGeometry().contains(apply.mapToGlobal(apply.rect().bottomRight()))
    assert dialog.minimumSizeHint().boundedTo(dialog.size()) == dialog.minimumSizeHint()
    assert dialog.minimumSizeHint().height() < 660


def test_more_options_never_hides_the_odds(desk, qtbot):
    dialog = shoot(desk)
    (area,) = gui.visible(dialog, QScrollArea)
    fill(dialog, {"Roll": True, "More options": True})
    tallest = dialog.screen().availableSize().height() - 56
    qtbot.wait(20)
    assert not area.verticalScrollBar().maximum() or dialog.height() == tallest
    dialog.setFixedHeight(dialog.height() - 120)
    qtbot.waitUntil(lambda: gui.find(dialog, "Chances in brief").isVisible())
    assert "to hit" in gui.find(dialog, "Chances in brief").text()


def test_a_throw_offers_targets_and_the_throwers_range_bands(desk):
    dialog = open_dialog(desk, "throw", "Ann")
    assert "Too far" not in gui.find(dialog, "Distance by band").text()
    gui.click(dialog, "Bob")
    gui.click(dialog, "Roll")
    assert "at Bob" in story(dialog)[0]


def test_the_band_is_too_far_only_without_the_move_up(desk):
    dialog = shoot(desk, weapon="Knife", distance=4)
    assert gui.find(dialog, "Distance by band").text().startswith("Moves into reach")
    gui.click(dialog, "Move up first")
    assert gui.find(dialog, "Distance by band").text().startswith("Too far")


@pytest.mark.parametrize(
    ("verb", "by", "columns"),
    [
        ("attack", "Ann", ["Attack", "Threshold", "Damage", "Soak"]),
        ("disarm", "Ann", ["Disarm", "Threshold"]),
        ("feint", "Ann", ["Feint", "Insight"]),
        ("fire", "", ["Damage", "Soak"]),
        ("poison", "", ["Damage", "Soak"]),
    ],
)
def test_columns_run_from_the_attempt_to_what_resists_it(awod, verb, by, columns):
    dialog = open_dialog(awod, verb, by, "Bob")
    totals = [each for each in gui.visible(dialog, QLabel) if each.accessibleName().endswith(" total")]
    totals.sort(key=lambda each: each.mapTo(dialog, each.rect().topLeft()).x())
    assert [each.accessibleName().removesuffix(" total") for each in totals] == columns


def test_a_title_names_a_target_that_the_headline_leaves_out(awod):
    assert open_dialog(awod, "dive", "Ann", "Bob").windowTitle() == "Ann dives for cover · Target: Bob"


def test_what_needs_no_dice_has_no_odds(nwod):
    dialog = open_dialog(nwod, "fire", "", "Bob", fire="Bonfire")
    assert total(dialog, "Damage") == 3
    assert "Odds" not in shown(dialog)


def test_a_grapple_names_its_target_and_counts_their_willpower(nwod):
    bob = named(nwod.world, "Bob").id
    nwod.do("Steel", lambda play: [cast.set_trait(play, bob, key, 5) for key in ("resolve", "composure")])
    dialog = open_dialog(nwod, "grapple", "Ann")
    assert dialog.windowTitle() == "Ann grapples"
    gui.click(dialog, "Bob")
    assert dialog.windowTitle() == "Ann grapples Bob"
    assert "(10 left)" in gui.find(dialog, "Target spends Willpower").text()


@pytest.mark.parametrize("on_board", [False, True])
def test_a_throw_leads_to_its_explosion_unless_it_lands_on_the_board(desk, on_board):
    ann, bob, asked = named(desk.world, "Ann").id, named(desk.world, "Bob").id, []
    desk.resolve_requested.connect(asked.append)
    if on_board:
        desk.do("Place", lambda play: board.place(play, {ann: (0, 0), bob: (5, 0)}))
    press(open_dialog(desk, "throw", "Ann", "Bob", explosive="Concussion Grenade"), ENTER, ENTER)
    assert len(desk.world.encounter.markers) == on_board
    expected = [] if on_board else [("explosion", "Concussion Grenade")]
    assert [(each.do, each.text("explosive")) for each in asked] == expected


def test_a_specialty_in_the_skill_is_on_show_by_name(nwod):
    ann = named(nwod.world, "Ann")
    nwod.do("Train", lambda play: cast.edit(play, evolve(ann, specialties={"firearms": "Pistols", "brawl": "Kicks"})))
    dialog = shoot(nwod)
    before = total(dialog, "Attack")
    assert gui.find(dialog, "Specialty").text() == "Specialty: Pistols"
    assert gui.find(dialog, "Specialty").isChecked()
    gui.click(dialog, "Specialty")
    assert total(dialog, "Attack") == before - 1


def test_the_explosion_after_a_miss_is_as_far_off_as_the_log_says(desk):
    asked = []
    desk.resolve_requested.connect(asked.append)
    press(open_dialog(desk, "throw", "Ann", "Bob", explosive="Concussion Grenade", distance=8), "0", ENTER)
    (own,) = asked[0].each.values()
    assert f"It lands {own['distance']} {desk.rules.unit} past the mark" in log(desk.campaign)[-1]


def test_a_toxin_is_resisted_and_never_misses(nwod):
    dialog = open_dialog(nwod, "poison", "", "Bob")
    assert "to harm" in gui.find(dialog, "Chances").text()
    assert told(dialog, "Odds").startswith("Resisted")
