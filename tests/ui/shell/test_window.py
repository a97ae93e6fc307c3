import traceback
from collections import Counter
from contextlib import closing
from datetime import datetime

import pytest
from PySide6.QtCore import QDate, QEvent, QMimeData, QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QMenu, QWidget

from gloaming.campaign import Campaign, StorageError
from gloaming.rules import chronicle
from gloaming.rules.action import Action
from gloaming.ui.shell import menu
from gloaming.ui.shell.pages import PAGES
from gloaming.ui.window import MainWindow
from tests import gui
from tests.tables import named
from tests.ui.shell.steps import file_drag, open_menu, pick, press


def rename(window, name):
    window.desk.do("Rename", lambda play: chronicle.rename(play, name))


def test_tabs_and_their_keys_turn_the_pages(window):
    assert window.pages.count() == 1
    gui.click(window, "Catalogs")
    assert type(window.pages.currentWidget()).__name__ == "CatalogsPage"
    gui.click(window, "Catalogs")
    assert gui.find(window, "Catalogs").isChecked()
    press(window, "Ctrl+4")
    assert type(window.pages.currentWidget()).__name__ == "JournalPage"
    assert gui.find(window, "Journal").isChecked()
    assert not gui.find(window, "Catalogs").isChecked()


def test_undo_names_its_step_and_redo_brings_it_back(window):
    assert not gui.find(window, "Undo").isEnabled()
    rename(window, "<b>Zoë</b> & 李")
    assert gui.find(window, "Undo").text() == "Undo: Rename"
    gui.click(window, "Undo")
    assert gui.find(window, "Campaign").text() == "Test night"
    gui.click(window, "Redo")
    assert gui.find(window, "Campaign").text() == window.windowTitle() == "<b>Zoë</b> & 李"


def test_the_clock_follows_game_time(window):
    window.desk.perform(Action("wait", values={"duration": 3 * 3600 + 63}))
    assert gui.find(window, "Game clock").text() == "Sat 21 Aug, 00:01:03"


def test_a_refusal_is_told(window):
    press(window, "Ctrl+Z")
    assert gui.find(window, "Message").text() == "There is nothing to undo."


def test_a_failed_save_shows_until_one_works(window):
    window.desk.failed.emit(StorageError("The disk is full."))
    assert "Not saved" in gui.texts(window)
    assert "Saved" not in gui.texts(window)
    rename(window, "Again")
    assert "Saved" in gui.texts(window)


def note_field(window):
    return gui.find(window, "Add a note")


def test_ctrl_z_belongs_to_a_field_only_while_typing(window):
    rename(window, "Renamed")
    field = note_field(window)
    field.setFocus()
    QTest.keyClicks(field, "draft")
    press(window, "Ctrl+Z")
    assert (field.toPlainText(), window.desk.campaign.undo_label) == ("", "Rename")
    QTest.keyClicks(field, "The door opens")
    press(window, "Return")
    assert window.desk.campaign.undo_label != "Rename"
    press(window, "Ctrl+Z")
    assert (field.toPlainText(), window.desk.campaign.undo_label) == ("", "Rename")
    press(window, "Ctrl+Y")
    assert window.desk.campaign.entries()[-1].event.sentence().startswith("The door opens")


def test_space_works_anywhere_on_its_page_but_yields_to_text(window):
    field = note_field(window)
    field.setFocus()
    press(window, "Space")
    assert field.toPlainText() == " "
    assert not window.desk.world.encounter.running
    press(window, "Ctrl+2")
    press(window, "Space")
    assert not window.desk.world.encounter.running
    press(window, "Ctrl+1")
    field.setFocus()
    press(window, "Esc")
    press(window, "Space")
    assert window.desk.world.encounter.running
    turn = window.desk.world.encounter.turn
    gui.find(window, "Pass time").setFocus()
    press(window, "Space")
    assert window.desk.world.encounter.turn != turn
    assert not gui.visible(window, QDialog)
    gui.find(window, "Pass time").setFocus()
    press(window, "Return")
    assert type(gui.dialog(window)).__name__ == "ResolveDialog"


@pytest.mark.parametrize("page", PAGES)
def test_no_key_has_two_meanings_and_every_command_is_in_the_menu(window, page):
    commands = [*menu.window_commands(window), *window.pages.turn_to(page).commands()]
    spelled = Counter(QKeySequence(key).toString() for command in commands for key in command.keys)
    assert [key for key, uses in spelled.items() if uses > 1 or not key] == []
    top = open_menu(window)
    shown = {action.text().partition("\t")[0] for each in top.findChildren(QMenu) for action in each.actions()}
    top.close()
    assert {command.label.replace("&", "&&") for command in commands} <= shown


@pytest.mark.parametrize(
    ("path", "dialog"),
    [
        (("Play", "Pass time…"), "ResolveDialog"),
        (("Play", "Roll dice…"), "ResolveDialog"),
        (("Campaign", "House rules…"), "HouseRulesDialog"),
        (("Campaign", "Import…"), "ImportDialog"),
        (("Campaign", "Ready foes…"), "FoesDialog"),
        (("Campaign", "Share homebrew and characters…"), "ShareDialog"),
        (("Campaign", "Export the log…"), "ExportDialog"),
        (("Campaign", "Save a copy…"), "CopyDialog"),
        (("Campaign", "Restore a backup…"), "RestoreDialog"),
        (("Help", "About Gloaming"), "AboutDialog"),
    ],
)
def test_the_menu_opens_each_dialog(window, path, dialog):
    pick(window, *path)
    assert type(gui.dialog(window)).__name__ == dialog


def test_typing_is_saved_before_an_export_and_a_close(window, qtbot):
    with qtbot.waitSignal(window.desk.flush_requested, timeout=0):
        press(window, "Ctrl+E")
    with qtbot.waitSignals([window.desk.flush_requested, window.closed], order="simple", timeout=0):
        window.close()


def test_renaming_and_redating_is_one_step(window):
    pick(window, "Campaign", "Rename, or set the game date…")
    dialog = gui.dialog(window)
    gui.type_in(dialog, "Name", " ")
    gui.click(dialog, "Apply")
    assert "A name cannot be empty." in gui.texts(dialog)
    gui.type_in(dialog, "Name", "Gaslight")
    gui.find(dialog, "Game date").setDate(QDate(1888, 11, 9))
    press(dialog, "Return")
    now = window.desk.world.chronicle
    assert (now.name, now.date(now.now), now.now) == ("Gaslight", datetime(1888, 11, 9, 21), 0)
    window.desk.undo()
    assert window.desk.world.chronicle.name == "Test night"
    assert window.desk.world.chronicle.date(0).year == 2004


def test_dropped_text_and_files_go_to_the_import_dialog(window, tmp_path):
    asked = []
    window.desk.import_requested.connect(asked.append)
    text, table = QMimeData(), tmp_path / "gear.csv"
    text.setText("Night clerk\nStrength 2")
    table.write_text("Name,Damage\nPike,3\n")
    for data in (text, file_drag(table)):
        gui.drop(window, data)
        assert type(gui.dialog(window)).__name__ == "ImportDialog"
        gui.dialog(window).reject()
    gui.drop(window, QMimeData())
    assert asked == ["Night clerk\nStrength 2", table]


def test_the_desk_can_ask_for_a_sheet(window):
    window.desk.sheet_requested.emit(named(window.desk.world, "Bob").id)
    assert window.pages.name == "Cast"


def test_the_shortcut_list_has_every_key(window):
    press(window, "Ctrl+/")
    listed = " ".join(label.text() for label in gui.dialog(window).findChildren(QLabel))
    for key in ("Ctrl+K", "Ctrl+Shift+Z or Ctrl+Y", "Space"):
        assert key in listed


def test_a_long_name_and_step_still_fit_a_small_laptop(window):
    window.desk.do("A very long step " * 9, lambda play: chronicle.rename(play, "W" * 80))
    for page in PAGES:
        window.pages.turn_to(page)
    QApplication.processEvents()
    assert window.minimumSizeHint().width() <= 1280
    assert window.minimumSizeHint().height() <= 640


def test_building_a_page_flashes_no_stray_window(window, qapp):
    """Qt makes a window of any widget that is shown before it has a parent, and that window takes the keyboard."""
    strays = []

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Show and isinstance(watched, QWidget) and watched.isWindow():
                strays.append(traceback.extract_stack()[-2])
            return False

    qapp.installEventFilter(watcher := Watcher())
    other = MainWindow(window.desk.campaign)
    for page in PAGES:
        other.pages.page(page)
        window.pages.turn_to(page)
    qapp.removeEventFilter(watcher)
    other.close()
    assert strays == []


def test_a_first_window_fills_a_screen_too_small_for_it(qtbot, new_campaign):
    qtbot.addWidget(window := MainWindow(new_campaign("awod")))
    room = window.screen().availableSize()
    assert window.height() < room.height()
    window.present()
    assert window.isMaximized() == (room.width() < 1390 or room.height() < 824)
    window.close()


def test_the_title_tells_a_restored_file_from_its_original(open_window, tmp_path):
    with closing(Campaign.create(tmp_path / "Ash (restored).gloaming", "Ash", "awod")) as campaign:
        window = open_window(campaign)
        assert window.windowTitle() == "Ash (restored)"
        window.close()


@pytest.mark.parametrize(("page", "part"), [("Table", "Session 1"), ("Journal", "The whole campaign")])
def test_the_export_key_offers_the_part_on_show(window, page, part):
    gui.click(window, page)
    press(window, "Ctrl+E")
    assert gui.find(gui.dialog(window), "What to export").currentText() == part
