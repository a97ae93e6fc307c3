"""Many victims, many attackers, and long waits."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QListView, QScrollBar, QTableView

from gloaming.rules import board, cast, conditions, gear, roster
from gloaming.rules.action import Action
from gloaming.rules.values import evolve
from gloaming.rules.wording import WEEK
from tests import gui
from tests.resolving import action, fill, log, open_dialog, press, shown, story, told, total
from tests.tables import named

TAB = Qt.Key.Key_Tab


def thugs(desk, copies):
    return desk.do("Add", lambda play: roster.add(play, [named(desk.world, "Thug").id], copies=copies))


def click_row(view, row, x):
    place = QPoint(x, view.visualRect(view.model().index(row)).center().y())
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=place)


def click_victim(dialog, name, column=0):
    view = gui.find(dialog, "Victims", QTableView)
    (item,) = view.model().findItems(name)
    view.scrollTo(item.index())
    place = view.visualRect(item.index().siblingAtColumn(column)).center()
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=place)
    return view


def test_lines_change_for_every_target_unless_limited_to_one(nwod):
    nwod.do("Arm", lambda play: gear.give(play, named(play.world, "Ann").id, play.find("Assault Rifle", ("ranged",))))
    dialog = open_dialog(nwod, "attack", "Ann", "Bob", weapon="Assault Rifle", burst="medium", distance=9)

    def pools():
        return [click_victim(dialog, name) and total(dialog, "Attack") for name in ("Cy", "Bob")]

    fill(dialog, {"+ Modifier": True, "Size of the modifier": 4, "Add": True})
    gui.click(dialog, "Target")
    press(dialog, "Cy", Qt.Key.Key_Down, Qt.Key.Key_Space, Qt.Key.Key_Return)
    cy, bob = pools()
    assert cy == bob
    gui.click(dialog, "Attack: Firearms")
    assert pools() == [cy - 2, bob - 2]
    fill(dialog, {"Change lines for this one only": True, "Attack: Firearms": True})
    assert pools() == [cy - 2, bob]
    gui.click(dialog, "Remove Modifier")
    assert pools() == [cy - 6, bob - 4]


def test_the_table_says_what_each_victim_takes(nwod):
    nwod.do("Arm", lambda play: gear.give(play, named(play.world, "Ann").id, play.find("Assault Rifle", ("ranged",))))
    dialog = open_dialog(nwod, "attack", "Ann", "Bob", "Cy", weapon="Assault Rifle", burst="medium", distance=9)
    cells = gui.find(dialog, "Victims", QTableView).model()
    press(dialog, "3", TAB, "0")
    assert [cells.index(row, cells.columnCount() - 2).data() for row in (0, 1)] == ["3 lethal", "Nothing"]


def test_the_table_gives_boxes_and_not_net_damage(awod):
    dialog = open_dialog(awod, "explosion", "", "Ann", "Bob", explosive="Hand Grenade")
    gui.type_in(dialog, "Soak · Bob result", 0)
    gui.type_in(dialog, "Soak · Ann result", total(dialog, "Damage") - 3)
    cells = gui.find(dialog, "Victims", QTableView).model()
    assert [cells.index(row, cells.columnCount() - 2).data() for row in (0, 1)] == ["6 Lethal", "10 Lethal"]


def test_a_rolled_wait_gives_its_story_the_room(awod):
    awod.perform(action(awod.world, "damage", "", "Ann", "Bob", "Cy", amount=3, type="lethal"))
    dialog = open_dialog(awod, "wait", duration=WEEK)
    press(dialog, Qt.Key.Key_Return)
    assert gui.find(dialog, "What happens").height() > 4 * gui.find(dialog, "Scroll the throws").height()


def test_a_grenade_on_twelve_takes_each_distance_from_the_board(awod):
    ids, grenade = thugs(awod, 12), awod.world.find("Hand Grenade", ["explosive"])
    awod.do("Place", lambda play: board.place(play, {who: (1.5 * n, 0) for n, who in enumerate(ids, 1)}))
    marker = awod.do("Set down", lambda play: board.put_marker(play, grenade, (0, 0)))
    start = awod.world.entities()
    dialog = open_dialog(awod, board.detonation(awod.world, grenade, (0, 0), marker))
    assert "Marker" not in shown(dialog)
    assert gui.find(dialog, "Distance").text() == "Varies"
    assert total(dialog, "Damage") == 6
    click_victim(dialog, "Thug 12")
    assert total(dialog, "Damage") == 2
    view = click_victim(dialog, "Thug 5")
    fill(dialog, {"Cover for Thug 5": "Heavy"})
    assert total(dialog, "Damage") == 2
    assert gui.find(dialog, "Chances").text().endswith("0% to drop Thug 5")
    fill(dialog, {"More for Thug 5": True, "Cover's toughness for Thug 5": 1, "Soak · Thug 5 result": 0})
    gui.click(dialog, "Roll")
    assert [view.model().item(4, at).text() for at in (0, 4, 5)] == ["Thug 5 •", "1 Lethal", "Hurt"]
    assert view.model().item(11, 1).text() == "18 m"
    gui.click(dialog, "Apply")
    assert named(awod.world, "Thug 5").wounds == (1, 1, 0)
    assert sum("is caught by Hand Grenade" in line for line in log(awod.campaign)) == 12
    assert not awod.world.encounter.markers
    awod.undo()
    assert awod.world.entities() == start


def test_a_blast_on_ten_shows_every_victim_in_full_with_the_sentences_under_them(awod, qtbot):
    ids, name = thugs(awod, 10), "Detective Marguerite Okonkwo"
    awod.do("Rename", lambda play: cast.edit(play, evolve(play[ids[0]], name=name)))
    dialog = open_dialog(awod, Action("explosion", "", tuple(ids), {"explosive": "Hand Grenade", "distance": 3}))
    gui.click(dialog, "Roll")
    qtbot.wait(20)
    view = click_victim(dialog, "Thug 7")
    assert dialog.windowTitle() == "Hand Grenade explodes · 10 targets"
    assert not gui.visible(view, QScrollBar)
    assert view.columnWidth(0) > view.fontMetrics().horizontalAdvance(name)
    assert [each for each in shown(dialog) if each.startswith("Track of")] == ["Track of Thug 7"]
    assert view.parentWidget().isAncestorOf(gui.find(dialog, "What happens"))
    fill(dialog, {"Target": "Thug 7"})
    assert "Victims" not in shown(dialog)
    assert story(dialog)[1].startswith("Thug 7 is caught")


def test_a_value_for_all_replaces_each_victims_own(nwod):
    dialog = open_dialog(nwod, "damage", "", "Ann", "Bob", "Cy")
    label = next(field.label for field in nwod.rules.verbs["damage"].fields if field.key == "amount")
    fill(dialog, {f"{label} for Ann": 5, label: 2})
    click_victim(dialog, "Cy", 1)
    press(dialog, "3", Qt.Key.Key_Return)
    assert [named(nwod.world, name).wounds[1] for name in ("Ann", "Bob", "Cy")] == [2, 2, 3]


def test_the_victims_from_the_keyboard(nwod):
    dialog = open_dialog(nwod, "damage", "", "Ann", "Bob", "Cy")
    gui.find(dialog, "Victims").setFocus()
    press(dialog, Qt.Key.Key_Down, TAB, "4", TAB, "5", TAB)
    assert dialog.focusWidget().accessibleName() == "What happens"
    gui.click(dialog, "Apply")
    assert [named(nwod.world, name).wounds[1] for name in ("Ann", "Bob", "Cy")] == [1, 4, 5]


def test_victims_come_and_go_while_one_is_picked(awod):
    dialog = open_dialog(awod, "explosion", "", "Ann", "Bob", "Cy")
    view = click_victim(dialog, "Cy", 3)
    assert total(dialog, "Damage") == 8
    fill(dialog, {"Target": ["Cy", "Cy", "Ann"]})
    assert [view.model().item(row).text() for row in range(view.model().rowCount())] == ["Bob", "Cy"]
    fill(dialog, {"Target": "Cy"})
    assert "Victims" not in shown(dialog)
    assert gui.find(dialog, "Touching").isChecked()


def test_tab_goes_on_through_throws_that_are_out_of_sight(nwod):
    ids = thugs(nwod, 7)
    dialog = open_dialog(nwod, "surprise", "", *(f"Thug {n}" for n in range(1, 8)))
    press(dialog, "1", *(key for hits in "010101" for key in (TAB, hits)), Qt.Key.Key_Return)
    assert [bool(nwod.world.characters[who].conditions) for who in ids] == [False, True] * 3 + [False]


def test_a_burst_measures_each_target_on_the_board(nwod):
    ann, bob, cy = (named(nwod.world, name).id for name in ("Ann", "Bob", "Cy"))
    nwod.do("Place", lambda play: board.place(play, {ann: (0, 0), bob: (10, 0), cy: (0, 40)}))
    nwod.do("Give", lambda play: gear.give(play, ann, play.find("Small SMG", ("ranged",))))
    dialog = open_dialog(nwod, "attack", "Ann", "Bob", "Cy", weapon="Small SMG")
    assert gui.find(dialog, "Burst").currentText() == "Medium burst"
    for name, distance, dice in (("Bob", 10, 7), ("Cy", 40, 5)):
        click_victim(dialog, name)
        assert (gui.find(dialog, f"Distance for {name}").value(), total(dialog, "Attack")) == (distance, dice)
    fill(dialog, {"Attack on Bob result": 5, "Target": "Cy"})
    assert gui.find(dialog, "Attack result").text() == ""
    fill(dialog, {"Target": ["Cy", "Cy", "Bob"], "Attack on Bob result": 1, "Attack on Cy result": 2, "Apply": True})
    assert [nwod.world.characters[who].wounds[1] for who in (bob, cy)] == [1, 2]


def test_a_modifier_reaches_every_attacker_unless_limited_to_one(nwod):
    thugs(nwod, 2)
    dialog = open_dialog(nwod, "attack", "Thug 1", "Ann", weapon="Knife")
    fill(dialog, {"Attacking too": ["Thug 2"]})

    def pools():
        return [fill(dialog, {"Odds for": name}) or total(dialog, "Attack") for name in ("Thug 1", "Thug 2")]

    first, second = pools()
    fill(dialog, {"+ Modifier": True, "Size of the modifier": 4, "Add": True})
    assert pools() == [first + 4, second + 4]
    fill(dialog, {"Change lines for this one only": True, "Attack: Modifier": True})
    assert pools() == [first + 4, second]


def test_several_extras_attack_in_one_dialog(nwod):
    thugs(nwod, 3)
    dialog = open_dialog(nwod, "attack", "Thug 1", "Ann", weapon="Knife")
    fill(dialog, {"Attacking too": ["Thug 2", "Thug 3"]})
    first = total(dialog, "Attack"), told(dialog, "Odds")
    fill(dialog, {"Odds for": "Thug 3"})
    assert total(dialog, "Attack") == first[0] + 2
    assert told(dialog, "Odds") != first[1]
    fill(dialog, {f"Attack · Thug {n} result": n - 1 for n in (1, 2, 3)} | {"Apply": True})
    assert named(nwod.world, "Ann").wounds == (0, 3, 0)
    nwod.undo()
    assert named(nwod.world, "Ann").wounds == (0, 0, 0)


def test_the_list_of_characters_by_mouse(desk, qtmodeltester):
    thugs(desk, 2)
    dialog = open_dialog(desk, "condition", "", "Ann")
    gui.click(dialog, "Target")
    view = gui.find(dialog, "Characters", QListView)
    qtmodeltester.check(view.model())
    click_row(view, 2, x=120)
    assert dialog.windowTitle() == "Prone: Cy"
    gui.click(dialog, "Target")
    click_row(gui.find(dialog, "Characters", QListView), 0, x=8)
    assert dialog.windowTitle() == "Prone: Cy and Ann"
    gui.click(dialog, "All Foes")
    assert dialog.windowTitle() == "Prone: Cy, Ann and 3 others"


def test_a_wait_says_who_is_at_risk_and_then_what_happened(nwod, qtmodeltester):
    nwod.perform(action(nwod.world, "damage", "", "Bob", amount=7, type="lethal"))
    dialog = open_dialog(nwod, "wait")
    gui.click(dialog, "A round")
    assert "Bob will still be dying." in gui.texts(dialog)
    gui.click(dialog, "An hour")
    assert "Bob will die: already dying, and not stabilized." in gui.texts(dialog)
    assert "Dead" in told(dialog, "Track of Bob")
    assert story(dialog)[-1].startswith("+7 min")
    qtmodeltester.check(gui.find(dialog, "What happens", QListView).model())
    assert (nwod.world.now, "Who rests" in shown(dialog)) == (0, False)
    gui.click(dialog, "Apply")
    assert (nwod.world.now, named(nwod.world, "Bob").dead) == (3600, True)


@pytest.mark.parametrize(
    ("preset", "hours"), [("10 minutes", 1 / 6), ("A night", 8), ("A day", 24), ("A week", 168), ("A month", 720)]
)
def test_presets(awod, preset, hours):
    dialog = open_dialog(awod, "wait")
    fill(dialog, {preset: True})
    assert "Nobody is in danger in that time." in gui.texts(dialog)
    fill(dialog, {"Apply": True})
    assert awod.world.now == hours * 3600


def test_only_those_chosen_rest(awod):
    awod.perform(action(awod.world, "damage", "", "Ann", "Cy", amount=1, type="bashing"))
    dialog = open_dialog(awod, "wait")
    fill(dialog, {"An hour": True})
    assert "Healing total" not in shown(dialog)
    fill(dialog, {"Who rests": "Cy", "Healing · Cy · +20 min result": 1})
    assert total(dialog, "Healing") == 2
    gui.click(dialog, "Apply")
    assert [named(awod.world, name).wounds for name in ("Ann", "Cy")] == [(1, 0, 0), (0, 0, 0)]


def test_a_long_wait_lists_everything_through_a_few_controls(awod):
    names = [awod.world.characters[who].name for who in thugs(awod, 60)]
    awod.perform(action(awod.world, "damage", "", *names, amount=3, type="lethal"))
    earlier = len(log(awod.campaign))
    dialog = open_dialog(awod, "wait")
    fill(dialog, {"A month": True, "Surroundings": "Awesome (+4)", "Roll": True})
    promised = story(dialog)
    assert len(promised) > 200 > len(gui.visible(dialog))
    gui.click(dialog, "Apply")
    assert len(log(awod.campaign)) == earlier + len(promised)


def test_enter_leaves_distances_that_vary_alone_and_a_typed_zero_sets_them_all(awod):
    near, far = thugs(awod, 2)
    each = {near: {"distance": 1}, far: {"distance": 18}}
    dialog = open_dialog(awod, Action("explosion", "", (near, far), {"explosive": "Hand Grenade"}, each))
    cells, box = gui.find(dialog, "Victims", QTableView).model(), gui.find(dialog, "Distance")
    assert dialog.focusWidget().accessibleName() == "Roll"
    QTest.keyClick(box, Qt.Key.Key_Return)
    assert (box.text(), cells.item(1, 1).text()) == ("Varies", "18 m")
    box.selectAll()
    QTest.keyClicks(box, "0")
    assert cells.item(1, 1).text() == "0 m"


def test_nobody_who_is_down_is_said_to_drop(desk):
    desk.perform(action(desk.world, "damage", "", "Bob", amount=10, type="lethal"))
    dialog = open_dialog(desk, "attack", "Ann", "Bob", distance=4)
    assert gui.find(dialog, "Chances").text().endswith("Bob is already down")


def test_the_fallen_are_marked_listed_last_and_left_out_of_a_side(awod):
    thugs(awod, 2)
    awod.perform(action(awod.world, "condition", "", "Bob", condition="Surrendered"))
    dialog = open_dialog(awod, "attack", "Ann", weapon="SMG", spray=True)
    gui.click(dialog, "Target")
    model = gui.find(dialog, "Characters", QListView).model()
    assert [model.index(row).data() for row in range(3)] == ["Thug 1", "Thug 2", "Bob · surrendered"]
    gui.click(dialog, "All Foes")
    press(dialog, Qt.Key.Key_Return)
    assert dialog.windowTitle() == "Ann attacks Thug 1 and Thug 2"


def test_a_wait_names_a_captive_before_the_roll(awod):
    awod.perform(action(awod.world, "damage", "", "Cy", amount=3, type="lethal"))
    ann, bob = (named(awod.world, name).id for name in ("Ann", "Bob"))
    awod.do("Hold", lambda play: conditions.grip(play, ann, bob))
    awod.do("Pin", lambda play: conditions.add(play, bob, evolve(conditions.of(play, "Immobilized"), other=ann)))
    dialog = open_dialog(awod, "wait", duration=86400, rest=True)
    assert any("Ann still holds Bob" in each.text() for each in dialog.findChildren(QLabel) if each.isVisible())
