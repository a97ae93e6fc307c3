"""Whatever is clicked, in whatever order, the dialog keeps working and Apply saves what it showed."""

import random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QApplication, QComboBox, QLineEdit, QTableView

from gloaming import rulesets
from gloaming.rules import roster
from gloaming.ui.catalogs.views import tab_stops
from gloaming.ui.desk import Desk
from tests import gui
from tests.resolving import log, open_dialog, press, shown, story
from tests.tables import named

GESTURES = 8


def gesture(dialog, rng):
    controls = [each for each in tab_stops(dialog.layout()) if each.accessibleName() not in ("Apply", "Cancel")]
    control = rng.choice(controls)
    if isinstance(control, QComboBox):
        gui.choose(dialog, control.accessibleName(), control.itemText(rng.randrange(control.count())))
    elif isinstance(control, QAbstractSpinBox | QLineEdit):
        gui.type_in(dialog, control.accessibleName(), rng.choice(["", 0, 1, 3, 12, -1, 999]))
    elif isinstance(control, QTableView):
        QTest.keyClick(control, rng.choice([Qt.Key.Key_Down, Qt.Key.Key_Up]))
    elif isinstance(control, QAbstractButton):
        control.click()
    if popup := QApplication.activePopupWidget():
        if popup.focusWidget():
            press(dialog, *[Qt.Key.Key_Down, Qt.Key.Key_Space] * rng.randrange(3), Qt.Key.Key_Return)
        if popup := QApplication.activePopupWidget():
            popup.close()
    QApplication.processEvents()


@pytest.mark.parametrize("game", rulesets.RULESETS)
def test_random_gestures_in_every_verb(new_campaign, game):
    desk, rng, applied = Desk(new_campaign(game)), random.Random(game), 0
    desk.do("Add", lambda play: roster.add(play, [named(desk.world, "Thug").id], copies=2))
    for verb in desk.rules.verbs.values():
        most = {"none": 0, "optional": 1, "one": 1}.get(verb.targets, 3)
        targets = ["Bob", "Thug 1", "Cy"][: rng.randint(min(1, most), most)]
        dialog = open_dialog(desk, verb.key, "Ann" if verb.actor else "", *targets)
        start, earlier = desk.world.entities(), len(log(desk.campaign))
        for _ in range(GESTURES):
            gesture(dialog, rng)
        if "Roll" in shown(dialog):
            gui.find(dialog, "Roll").click()
        assert desk.world.entities() == start
        if "Apply" in shown(dialog) and gui.find(dialog, "Apply").isEnabled():
            promised, applied = story(dialog), applied + 1
            gui.click(dialog, "Apply")
            written = log(desk.campaign)[earlier:]
            assert all(each.endswith(line) for each, line in zip(promised, written, strict=True))
            desk.undo()
        else:
            assert dialog.problem.text()
            dialog.reject()
    assert applied >= 5
