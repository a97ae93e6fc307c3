"""A dialog that is used again starts afresh."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.resolving import action, press
from tests.tables import named


def test_each_typed_amount_replaces_the_last(open_window, new_campaign, qtbot):
    window, used = open_window(new_campaign("nwod")), set()
    desk = window.desk
    for name, amount in (("Ann", "3"), ("Bob", "2"), ("Cy", "4")):
        desk.resolve(action(desk.world, "damage", "", name))
        dialog = QApplication.activeModalWidget()
        qtbot.waitUntil(dialog.isActiveWindow)
        used.add(dialog)
        press(dialog, amount, Qt.Key.Key_Return)
    assert len(used) == 1
    assert [named(desk.world, name).wounds[1] for name in ("Ann", "Bob", "Cy")] == [3, 2, 4]
