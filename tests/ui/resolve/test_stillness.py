"""The dialog keeps still, and keys land where they are meant to."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractSpinBox, QApplication

from gloaming.rules import turns
from gloaming.rules.dice import LoadedDice
from gloaming.rules.fields import Choice, Field
from gloaming.rules.prepare import offers
from gloaming.rules.values import evolve
from gloaming.ui.desk import Desk
from gloaming.ui.resolve.dice import ThrowRow
from gloaming.ui.widgets.controls import control
from tests import gui
from tests.resolving import action, open_dialog, press, shown, story, total
from tests.tables import named


def places(dialog, *names):
    QTest.qWait(10)
    return dialog.geometry(), [gui.find(dialog, name).mapToGlobal(QPoint()) for name in names]


@pytest.mark.parametrize(("verb", "by"), [("attack", "Ann"), ("test", "Ann"), ("poison", "")])
def test_nothing_moves_from_opening_to_applying(desk, verb, by):
    dialog = open_dialog(desk, verb, by, *([] if verb == "test" else ["Bob"]))
    top, button = "Who acts" if by else "Target", gui.find(dialog, "Roll")
    before, corner = places(dialog, top), button.geometry().bottomRight()
    for step in ("9", Qt.Key.Key_Backspace, Qt.Key.Key_Return):
        press(dialog, step)
        assert (places(dialog, top), button.geometry().bottomRight()) == (before, corner)
    assert gui.find(dialog, "Apply") is button


def test_a_dialog_that_is_used_again_opens_where_it_did(window):
    seen = []
    for _ in range(3):
        window.desk.resolve(action(window.desk.world, "attack", "Ann", "Bob"))
        dialog = QApplication.activeModalWidget()
        seen.append(places(dialog))
        gui.click(dialog, "Roll")
        dialog.move(0, 0)
        dialog.reject()
    assert seen == seen[:1] * 3


def test_the_table_of_victims_waits_for_the_list_to_close(desk):
    dialog = open_dialog(desk, "explosion", "", "Ann")
    before = places(dialog, "Target")
    gui.click(dialog, "Target")
    press(dialog, "Bob", Qt.Key.Key_Down, Qt.Key.Key_Space)
    assert places(dialog, "Target") == before
    press(dialog, Qt.Key.Key_Return)
    assert "Victims" in shown(dialog)


@pytest.mark.parametrize("game", ["nwod", "awod", "sundown"])
def test_a_digit_goes_to_the_dice_unless_a_number_is_needed(new_campaign, game):
    desk, checked, needed = Desk(new_campaign(game)), 0, set()
    for verb in desk.rules.verbs.values():
        targets = [] if verb.targets == "none" else ["Bob"]
        bare, field = action(desk.world, verb.key, "Ann" if verb.actor else "", *targets), verb.entry_field
        listed = [each.field.choices for each in offers(desk.world, bare) if field and each.field.key == field.key]
        entries = [{field.key: each.key} for choices in listed for each in choices if verb.group != "attack"]
        dialog = open_dialog(desk, bare)
        for values in [{}, *entries]:
            dialog.begin(evolve(bare, values=values))
            rows = [each for each in gui.visible(dialog, ThrowRow) if each.hits.isEnabled()]
            if rows and isinstance(dialog.focusWidget(), QAbstractSpinBox):
                needed.add(dialog.focusWidget().accessibleName().partition(":")[0])
            elif rows:
                press(dialog, "2")
                assert "2" in [each.hits.text() for each in rows], (verb.key, values)
                checked += 1
        dialog.reject()
    assert checked > 10
    assert needed <= {"Dice", "Distance", "Height", "How long"}


def test_enter_presses_more_options(desk):
    dialog = open_dialog(desk, "attack", "Ann", "Bob")
    gui.find(dialog, "More options").setFocus()
    press(dialog, Qt.Key.Key_Return)
    assert gui.find(dialog, "More options").isChecked() and "Roll" in shown(dialog)


def test_alt_and_a_letter_reach_the_top_row(desk, qtbot):
    dialog = open_dialog(desk, "attack", "Ann", "Bob")
    qtbot.waitUntil(dialog.isActiveWindow)
    QTest.keyClick(dialog, "e", Qt.KeyboardModifier.AltModifier)
    assert dialog.focusWidget().accessibleName() == "Weapon"


def test_a_reroll_asks_for_the_final_total(awod):
    awod.do("Edge", lambda play: play.put(evolve(ann := named(play.world, "Ann"), traits=ann.traits | {"edge": 2})))
    dialog = open_dialog(awod, "attack", "Ann", "Bob", edge_reroll=True)
    press(dialog, "2")
    assert "type all hits after the reroll" in gui.texts(dialog)


def test_a_roll_at_the_next_turn_has_its_title_column_and_odds(nwod):
    boxes = len(nwod.rules.track.boxes(named(nwod.world, "Ann")))
    nwod.campaign.perform(action(nwod.world, "damage", "", "Ann", amount=boxes, type="bashing"), LoadedDice(1))
    nwod.do("Start", turns.start)
    for _ in nwod.world.encounter.combatants:
        dialog = open_dialog(nwod, "next_turn")
        if "Roll" in shown(dialog):
            break
        gui.click(dialog, "Apply")
    assert dialog.windowTitle() == "Next turn · Stay conscious: Ann"
    assert {"Stay conscious total", "Odds", "+ Modifier"} <= shown(dialog)
    dice = total(dialog, "Stay conscious")
    gui.click(dialog, "Spend Willpower to stay conscious")
    assert total(dialog, "Stay conscious") == dice + 3


def test_first_aid_warns_of_others_and_tells_of_its_patient_first(awod):
    awod.campaign.perform(action(awod.world, "damage", "", "Ann", amount=5, type="lethal"), LoadedDice(0))
    awod.campaign.perform(action(awod.world, "damage", "", "Bob", amount=1, type="lethal"), LoadedDice(0))
    dialog = open_dialog(awod, "first_aid", "Cy", "Bob")
    assert any(each.startswith(("Ann may", "Ann will")) for each in gui.texts(dialog))
    gui.click(dialog, "Roll")
    assert all("Bob" in line for line in story(dialog)[:2]) and "Ann" in story(dialog)[-1]


def test_a_space_within_a_name_is_text(qtbot):
    choices = tuple(Choice(each, each) for each in ("Axe", "Light Revolver", "Light Pistol"))
    made = control(Field("weapon", "Weapon", "choice", "Axe", choices=choices), lambda: None)
    qtbot.addWidget(made.widget)
    QTest.keyClicks(made.widget, "light p")
    assert made.value() == "Light Pistol" and not made.widget.view().isVisible()
