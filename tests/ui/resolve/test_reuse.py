"""A dialog that is used again is laid out as a new one is, to within a few pixels."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QApplication, QComboBox, QLabel

from gloaming.rules.dice import LoadedDice
from gloaming.ui.desk import Desk
from tests import gui
from tests.resolving import action, open_dialog


def laid_out(dialog):
    """Its place, and how far down each control is and how much of it shows."""
    for _ in range(8):
        QApplication.processEvents()
    parts = [
        each
        for each in gui.visible(dialog)
        if isinstance(each, QAbstractButton | QAbstractSpinBox | QComboBox | QLabel)
    ]
    places = [(each.mapTo(dialog, QPoint()).y(), each.visibleRegion().boundingRect().height()) for each in parts]
    return [*dialog.geometry().getRect(), *(number for place in sorted(places) for number in place)]


@pytest.mark.parametrize("game", ["nwod", "awod"])
def test_every_verb_after_the_cast_is_hurt_and_after_it_is_well_again(new_campaign, game):
    desk = Desk(new_campaign(game))
    actions = [
        action(desk.world, verb.key, "Ann" if verb.actor else "", *(["Bob"] if verb.targets != "none" else []))
        for verb in desk.rules.verbs.values()
    ]
    spares = []
    for each in actions:
        spares.append(dialog := open_dialog(desk, each))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        laid_out(dialog)
        dialog.reject()
    harm = action(desk.world, "damage", "", "Bob", "Cy", amount=7 if game == "nwod" else 5, type="lethal")
    unlike = []
    for change in (lambda: desk.campaign.perform(harm, LoadedDice(0)), desk.campaign.undo):
        change()
        for each, spare in zip(actions, spares, strict=True):
            new = open_dialog(desk, each)
            wanted = laid_out(new)
            new.reject()
            spare.begin(each)
            spare.open()
            if (got := laid_out(spare)) != pytest.approx(wanted, abs=5):
                unlike.append((each.do, got, wanted))
            spare.reject()
    for spare in spares:
        spare.deleteLater()
    assert not unlike
