"""Works the resolution dialog by its visible controls."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QListView

from gloaming.rules.action import Action
from gloaming.ui.resolve.dialog import ResolveDialog
from gloaming.ui.resolve.people import PeopleButton
from tests import gui
from tests.tables import named


def action(world, do, by="", *targets, **values):
    """With names in place of ids."""
    return Action(do, by and named(world, by).id, tuple(named(world, name).id for name in targets), values)


def open_dialog(desk, do, by="", *targets, **values):
    dialog = ResolveDialog(desk, do if isinstance(do, Action) else action(desk.world, do, by, *targets, **values))
    dialog.open()
    dialog.activateWindow()
    QApplication.processEvents()
    return dialog


def shown(dialog):
    return {each.accessibleName() for each in gui.visible(dialog)}


def press(dialog, *keys):
    """Keys, or text to type, to whatever has the focus."""
    for key in keys:
        for each in key if isinstance(key, str) else [key]:
            QTest.keyClick((QApplication.activePopupWidget() or dialog).focusWidget(), each)
            QApplication.processEvents()


def pick(dialog, control, *names):
    gui.click(dialog, control)
    for name in names:
        press(dialog, name)
        if len(names) > 1:
            press(dialog, Qt.Key.Key_Down, Qt.Key.Key_Space)
    press(dialog, Qt.Key.Key_Return)


def fill(dialog, settings):
    """Sets each named control: True clicks it, and anything else is chosen or typed."""
    for name, value in settings.items():
        if name not in shown(dialog) and "More options" in shown(dialog):
            gui.click(dialog, "More options")
        control = gui.find(dialog, name)
        if isinstance(control, PeopleButton):
            pick(dialog, name, *([value] if isinstance(value, str) else value))
        elif isinstance(control, QAbstractButton):
            gui.click(dialog, name)
        elif isinstance(control, QComboBox):
            # A poison's strength follows its name.
            labels = map(control.itemText, range(control.count()))
            named_so = (each for each in labels if name == "Poison" and each.startswith(f"{value} ("))
            gui.choose(dialog, name, next(named_so, value))
        else:
            gui.type_in(dialog, name, value)


def story(dialog):
    model = gui.find(dialog, "What happens", QListView).model()
    return [model.index(row).data() for row in range(model.rowCount())]


def total(dialog, tally):
    return int(gui.find(dialog, f"{tally} total").text().replace("−", "-"))


def told(dialog, name):
    """What a painted control tells a screen reader."""
    return gui.find(dialog, name).accessibleDescription()


def log(campaign):
    return [entry.event.sentence() for entry in campaign.entries()]
