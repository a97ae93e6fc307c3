"""No list cuts a choice short."""

import pytest
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication, QComboBox

from gloaming import rulesets
from gloaming.rules.values import evolve
from gloaming.ui.desk import Desk
from gloaming.ui.resolve.footprint import Footprint
from tests import gui
from tests.resolving import open_dialog, shown
from tests.tables import named


@pytest.fixture(autouse=True)
def small_screen(monkeypatch):
    monkeypatch.setattr(Footprint, "_room", QSize(1366 - 24, 768 - 56))


def clipped(dialog):
    for box in gui.visible(dialog, QComboBox):
        chosen = box.currentIndex()
        box.blockSignals(True)
        for index in range(box.count()):
            box.setCurrentIndex(index)
            if box.shown_text() != box.currentText():
                yield box.accessibleName(), box.currentText()
        box.setCurrentIndex(chosen)
        box.blockSignals(False)


@pytest.mark.parametrize("game", rulesets.RULESETS)
def test_every_choice_of_every_action_fits(new_campaign, game):
    desk, found = Desk(new_campaign(game)), set()
    for verb in desk.world.ruleset.verbs.values():
        for targets in (("Bob", "Cy")[: verb.most_targets], ("Bob",)[: verb.most_targets]):
            dialog = open_dialog(desk, verb.key, "Ann" if verb.actor else "", *targets)
            for more in {"More options", "More for Bob"} & shown(dialog):
                gui.click(dialog, more)
            found.update(clipped(dialog))
            dialog.reject()
    assert not found


def test_a_very_long_name_ends_in_dots_and_is_whole_in_the_open_list(awod):
    ann, name = named(awod.world, "Ann"), "Grandfather's engraved service revolver from the second siege of Lille"
    awod.do("Rename", lambda play: play.put(evolve(ann, gear=(evolve(ann.gear[0], name=name),))))
    box = gui.find(open_dialog(awod, "attack", "Ann", "Bob"), "Weapon")
    assert box.shown_text().endswith("…") and not box.grab().isNull()
    box.showPopup()
    QApplication.processEvents()
    assert box.view().viewport().width() > box.fontMetrics().horizontalAdvance(name)
    box.hidePopup()
