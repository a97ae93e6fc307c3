from PySide6.QtWidgets import QApplication, QDialog

from gloaming.rules.action import Action
from gloaming.ui.shell.ahead import Ahead, steps
from gloaming.ui.shell.pages import PAGES
from tests import gui
from tests.tables import named
from tests.ui.shell.test_spare_dialog import shown


def test_getting_ready_is_unseen_and_changes_nothing(window):
    before = (gui.texts(window), window.focusWidget(), window.desk.campaign.undo_label)
    list(steps(window))
    assert (gui.texts(window), window.focusWidget(), window.desk.campaign.undo_label) == before
    assert window.pages.count() == len(PAGES)
    assert not gui.visible(window, QDialog)


def test_a_dialog_made_ahead_is_like_one_made_on_demand(window, open_window, new_campaign, game):
    def attack(window):
        ann, bob = (named(window.desk.world, name).id for name in ("Ann", "Bob"))
        window.desk.resolve(Action("attack", bob, (ann,)))
        dialog = gui.dialog(window)
        seen = shown(dialog)
        gui.click(dialog, "Cancel")
        return dialog, seen

    _, fresh = attack(window)
    other = open_window(new_campaign(game))
    list(steps(other))
    (made,) = other.findChildren(QDialog)
    assert attack(other) == (made, fresh)


def test_it_waits_for_an_open_dialog_and_stops_with_the_window(window):
    ahead = Ahead(window)
    window.dialogs.details()
    for _ in range(30):
        ahead.timeout.emit()
    assert window.pages.count() == 1
    assert ahead.isActive()
    window.close()
    assert not ahead.isActive()


def test_a_launch_gets_ready_by_itself_and_then_rests(qtbot, start, new_campaign, game):
    campaign = new_campaign(game)
    campaign.close()
    window = start(campaign.path).window
    ahead = window.findChild(Ahead)
    ahead.setInterval(0)
    qtbot.waitUntil(lambda: not ahead.isActive(), timeout=20_000)
    QApplication.processEvents()
    assert window.pages.count() == len(PAGES)
