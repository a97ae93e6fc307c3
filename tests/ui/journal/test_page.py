from datetime import datetime

import pytest
from PySide6.QtCore import QDate, Qt

from gloaming.rules import cast, chronicle, roster
from gloaming.rules.action import Action
from gloaming.ui.desk import Desk
from gloaming.ui.journal.page import JournalPage
from tests import gui
from tests.night import note
from tests.tables import named


@pytest.fixture
def page(desk, shown):
    return shown(JournalPage(desk))


def pick_session(qtbot, page, row):
    view = gui.find(page, "Sessions")
    qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(view.model().index(row)).center())


def test_a_session_is_started_named_dated_and_undone(qtbot, desk, page, lines, qtmodeltester):
    sessions = gui.find(page, "Sessions")
    qtmodeltester.check(sessions.model())
    gui.click(page, "New session…")
    gui.type_in(gui.dialog(page), "Name", "<b>Zoë</b>")
    gui.find(gui.dialog(page), "Played on").setDate(QDate(2031, 5, 4))
    gui.click(gui.dialog(page), "Start")
    note(desk.campaign, "They bury the dog.")
    session = desk.world.sessions[desk.world.chronicle.session]
    assert (session.played, session.began) == ("2031-05-04", desk.world.now)
    assert lines(sessions) == ["All sessions", "<b>Zoë</b>", "Session 1"]
    assert lines(page.view) == ["They bury the dog."]
    desk.undo()
    desk.undo()
    assert lines(sessions) == ["All sessions", "Session 1"] and "Rain on the docks." in lines(page.view)


def test_a_session_is_edited_and_an_empty_name_is_refused_in_place(qtbot, desk, page):
    pick_session(qtbot, page, 1)
    gui.click(page, "Edit session…")
    dialog = gui.dialog(page)
    gui.type_in(dialog, "Name", " ")
    gui.click(dialog, "Apply")
    assert "name" in dialog.problem.text()
    gui.type_in(dialog, "Name", "Low tide")
    gui.find(dialog, "Begins in the game on").setDate(QDate(2004, 8, 19))
    gui.click(dialog, "Apply")
    (session,) = desk.world.sessions.values()
    assert (session.name, desk.world.chronicle.date(session.began)) == ("Low tide", datetime(2004, 8, 19, 21))


def test_the_calendar_is_set_and_no_time_passes(desk, page):
    now = desk.world.now
    gui.click(page, "Set the game date…")
    gui.find(gui.dialog(page), "In the game it is now").setDate(QDate(1230, 3, 29))
    gui.click(gui.dialog(page), "Set")
    assert desk.world.now == now and f"{desk.world.chronicle.date(now):%Y-%m-%d %H}" == "1230-03-29 21"


def test_search_and_filters_combine_and_follow_new_lines(desk, page, lines):
    gui.type_in(page, "Search the journal", "DOCKS rain")
    note(desk.campaign, "The docks after rain")
    note(desk.campaign, "Only rain")
    assert lines(page.view) == ["Rain on the docks.", "The docks after rain"]
    gui.choose(page, "Encounter", "Alley")
    assert lines(page.view) == []
    gui.type_in(page, "Search the journal", "")
    gui.choose(page, "Character", "Lurker")
    assert lines(page.view) and all("Lurker" in line for line in lines(page.view))


def test_bookkeeping_is_behind_a_switch(page, lines):
    assert "New encounter: Crypt." not in lines(page.view)
    gui.click(page, "Bookkeeping")
    assert "New encounter: Crypt." in lines(page.view)


def test_deleting_what_is_filtered_on_lifts_the_filter_and_keeps_its_lines(desk, page, lines):
    everything = lines(page.view)
    gui.choose(page, "Encounter", "Alley")
    gui.choose(page, "Character", "Bob")
    desk.do("Delete", lambda play: cast.delete(play, [named(desk.world, "Bob").id]))
    desk.do("Delete", lambda play: roster.delete_encounter(play, play.chronicle.encounter))
    assert gui.find(page, "Character").currentText() == "All characters"
    assert lines(page.view) == everything


def test_a_new_note_is_not_hidden_by_the_filters(qtbot, page, lines):
    gui.choose(page, "Character", "Bob")
    qtbot.keyClick(gui.type_in(page, "Add a note", "Afterwards"), Qt.Key.Key_Return)
    assert lines(page.view)[-1] == "Afterwards"


def test_export_starts_from_the_chosen_encounter(page):
    gui.choose(page, "Encounter", "Alley")
    gui.click(page, "Export…")
    assert gui.find(gui.dialog(page), "What to export").currentText() == "Encounter: Alley"


def test_a_sessions_card_gives_the_game_days_that_it_covers(new_campaign, shown):
    desk = Desk(new_campaign("nwod"))
    desk.do("Date", lambda play: chronicle.set_date(play, datetime(2009, 7, 17, 12)))
    cards = gui.find(page := shown(JournalPage(desk)), "Sessions").model()
    desk.perform(Action("wait", values={"duration": 7 * 86_400}))
    gui.click(page, "New session…")
    gui.click(gui.dialog(page), "Start")
    desk.perform(Action("wait", values={"duration": 86_400}))
    assert "24 to 25 July 2009" in cards.index(1).data(Qt.ItemDataRole.ToolTipRole)
    assert "17 to 24 July 2009" in cards.index(2).data(Qt.ItemDataRole.ToolTipRole)
