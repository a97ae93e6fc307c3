from contextlib import closing
from datetime import date

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QMenu

from gloaming.campaign import Campaign, Query
from gloaming.rules import chronicle
from gloaming.ui.journal.log import LogPanel
from gloaming.ui.journal.model import PAGE
from tests import gui
from tests.night import note


@pytest.fixture
def panel(desk, shown):
    return shown(LogPanel(desk), 780, 420)


def click_row(qtbot, view, row):
    view.scrollTo(view.model().index(row, 0))
    qtbot.mouseClick(
        view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(view.model().index(row, 0)).center()
    )


def newest_is_on_show(view):
    last = view.visualRect(view.model().index(view.model().rowCount() - 1, 0))
    return 0 < last.bottom() <= view.viewport().height()


def many_notes(desk, number):
    desk.do("Notes", lambda play: [chronicle.note(play, f"Note {n}") for n in range(number)])


def test_it_follows_commands_undo_and_redo_without_bookkeeping(desk, panel, lines, qtmodeltester):
    qtmodeltester.check(panel.view.model())
    before = lines(panel.view)
    assert before == [entry.event.sentence() for entry in desk.campaign.entries(Query(setup=False))]
    desk.do("Rename", lambda play: chronicle.rename(play, "Other"))
    note(desk.campaign, "<b>Zoë</b>")
    assert lines(panel.view) == [*before, "<b>Zoë</b>"]
    desk.undo()
    assert lines(panel.view) == before
    desk.redo()
    assert lines(panel.view)[-1] == "<b>Zoë</b>"


def test_a_new_session_starts_an_empty_log_and_undo_brings_the_old_one_back(desk, panel, lines):
    before = lines(panel.view)
    desk.do("Session", lambda play: chronicle.start_session(play, date(2031, 1, 1), "The wake"))
    assert lines(panel.view) == [] and "The wake" in gui.texts(panel)
    desk.undo()
    assert lines(panel.view) == before


def test_a_click_opens_the_arithmetic_and_enter_closes_it(qtbot, panel):
    view = panel.view
    row = next(row for row, entry in enumerate(view.log.entries) if entry.event.kind == "harm")
    closed = view.rowHeight(row)
    click_row(qtbot, view, row)
    assert view.rowHeight(row) > closed * 3
    qtbot.keyClick(view, Qt.Key.Key_Return)
    assert view.rowHeight(row) == closed


def test_a_long_log_is_read_as_it_is_scrolled_and_keeps_its_place(qtbot, desk, panel, lines):
    many_notes(desk, 500)
    view, bar = panel.view, panel.view.verticalScrollBar()
    assert len(lines(view)) == PAGE and newest_is_on_show(view)
    oldest = lines(view)[0]
    bar.setValue(0)
    assert len(lines(view)) > PAGE and lines(view)[view.rowAt(1)] == oldest
    desk.do("Rename", lambda play: chronicle.rename(play, "Other"))
    assert lines(view)[view.rowAt(1)] == oldest
    qtbot.keyClick(view, Qt.Key.Key_Home)
    assert lines(view)[view.rowAt(1)] == "Rain on the docks."
    qtbot.keyClick(view, Qt.Key.Key_End)
    note(desk.campaign, "Later")
    assert newest_is_on_show(view)


def test_a_long_evening_does_not_pile_up_rows(desk, panel, lines):
    for _ in range(30):
        many_notes(desk, 40)
    assert len(lines(panel.view)) < 500 and newest_is_on_show(panel.view)


def test_long_lines_wrap_again_when_the_width_changes(desk, panel):
    note(desk.campaign, "word " * 80)
    row = panel.view.model().rowCount() - 1
    wide = panel.view.rowHeight(row)
    panel.resize(320, 300)
    QApplication.processEvents()
    assert panel.view.rowHeight(row) > wide > panel.view.rowHeight(0) and newest_is_on_show(panel.view)


def test_notes_are_public_or_private_and_may_have_several_lines(qtbot, desk, panel):
    field = gui.type_in(panel, "Add a note", "One")
    qtbot.keyClick(field, Qt.Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    qtbot.keyClicks(field, "Two")
    qtbot.keyClick(field, Qt.Key.Key_Return)
    gui.click(panel, "Private")
    qtbot.keyClick(gui.type_in(panel, "Add a note", "Mine"), Qt.Key.Key_Return)
    qtbot.keyClick(field, Qt.Key.Key_Return)
    added = [(entry.event.text, entry.event.private) for entry in desk.campaign.entries(limit=2)]
    assert added == [("One\nTwo", False), ("Mine", True)] and field.toPlainText() == ""


def test_a_note_is_added_with_the_mouse(desk, panel):
    gui.type_in(panel, "Add a note", "Rain")
    button = gui.find(panel, "Add the note")
    gui.click(panel, "Add the note")
    assert [entry.event.text for entry in desk.campaign.entries(limit=1)] == ["Rain"]
    assert not button.isVisible()


def test_a_half_typed_note_is_kept_with_no_close_to_save_it(qtbot, desk, panel, shown):
    gui.click(panel, "Private")
    gui.type_in(panel, "Add a note", 'Half, "a" 李')
    qtbot.wait(600)
    again = shown(LogPanel(desk))
    field = gui.find(again, "Add a note")
    assert field.toPlainText() == 'Half, "a" 李' and gui.find(again, "Private").isChecked()
    qtbot.keyClick(field, Qt.Key.Key_Return)
    assert gui.find(shown(LogPanel(desk)), "Add a note").toPlainText() == ""


def test_copying_is_safe_for_players_unless_secrets_are_asked_for(qtbot, desk, panel):
    told, clipboard = [], QApplication.clipboard()
    desk.told.connect(told.append)
    click_row(qtbot, panel.view, next(r for r, e in enumerate(panel.view.log.entries) if e.event.kind == "harm"))
    qtbot.keyClick(panel.view, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    qtbot.keyClick(panel.view, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    both = clipboard.text() + clipboard.mimeData().html()
    assert "Rain on the docks." in both and "<b>Ann</b>" in both and "Ann rolls" in both
    assert not any(secret in both for secret in ("traitor", "Lurker", "Bob rolls"))
    assert "Left out: 5 private lines" in told[-1]
    panel.view.copy(storyteller=True)
    assert clipboard.text().startswith("Storyteller's copy") and "[Private] Cy is the traitor." in clipboard.text()
    clipboard.clear()


def test_a_note_is_edited_made_private_found_by_its_new_words_and_deleted(qtbot, desk, panel, lines):
    def edit():
        click_row(qtbot, panel.view, panel.view.model().rowCount() - 2)
        panel.view.contextMenuEvent(QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, QPoint(), QPoint()))
        (menu,) = gui.visible(panel.view, QMenu)
        (action,) = (each for each in menu.actions() if each.text().startswith("Edit or delete the note…"))
        qtbot.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
        return gui.dialog(panel)

    note(desk.campaign, "The butler did it")
    note(desk.campaign, "The cook is upstairs")
    gui.type_in(dialog := edit(), "Note", "The cook did it")
    gui.click(dialog, "Private")
    gui.click(dialog, "Save")
    assert lines(panel.view)[-2:] == ["The cook did it", "The cook is upstairs"]
    with closing(Campaign.open(desk.campaign.path, read_only=True)) as reopened:
        assert [each.event.private for each in reopened.entries(Query(text="cook"))] == [True, False]
        assert not reopened.entries(Query(text="butler"))
    gui.click(edit(), "Delete")
    assert "The cook did it" not in lines(panel.view)
    desk.undo()
    desk.undo()
    assert lines(panel.view)[-2] == "The butler did it"


def test_a_fights_sides_are_folded_away_until_clicked(qtbot, desk, shown):
    panel = shown(LogPanel(desk), 260, 420)
    view = panel.view
    row = next(row for row, entry in enumerate(view.log.entries) if entry.event.kind == "fight")
    folded = view.rowHeight(row)
    assert folded == view.rowHeight(0)
    click_row(qtbot, view, row)
    assert view.rowHeight(row) > folded


def test_enter_opens_a_note_and_enter_saves_it(qtbot, desk, panel, lines):
    note(desk.campaign, "The butler")
    click_row(qtbot, panel.view, panel.view.model().rowCount() - 1)
    qtbot.keyClick(panel.view, Qt.Key.Key_Return)
    text = gui.find(gui.dialog(panel), "Note")
    qtbot.keyClicks(text, " did it")
    qtbot.keyClick(text, Qt.Key.Key_Return)
    assert lines(panel.view)[-1] == "The butler did it"


def test_details_is_never_on_a_line_alone(panel):
    delegate = panel.view.itemDelegate()
    entry = next(each for each in panel.view.log.entries if delegate.opens(each.event))
    for delegate.width in range(200, 800, 7):
        delegate.forget()
        sentence = delegate._set(entry).sentence
        last = sentence.text()[sentence.lineAt(sentence.lineCount() - 1).textStart() :]
        assert last.split()[-2:] == ["Details", "▸"]
        assert len(last.split()) > 2


def test_a_new_line_or_its_undoing_brings_a_log_that_was_scrolled_back_to_the_newest(desk, panel):
    many_notes(desk, 40)
    for gesture in (lambda: note(desk.campaign, "Meanwhile"), desk.undo, desk.redo):
        panel.view.verticalScrollBar().setValue(100)
        assert not newest_is_on_show(panel.view)
        gesture()
        assert newest_is_on_show(panel.view)
