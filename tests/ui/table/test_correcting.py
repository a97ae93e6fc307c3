"""Opening the last result again with its dice."""

import pytest
from PySide6.QtWidgets import QDialog, QLineEdit

from gloaming.campaign import Campaign
from gloaming.rules import chronicle
from gloaming.ui.journal.view import LogView
from tests import gui
from tests.storyteller import items

CORRECT = "Ctrl+Shift+R"


def state(teller):
    return teller.desk.world.entities(), [each.event for each in teller.desk.campaign.entries()]


def apply(teller):
    for _ in range(2):
        if gui.visible(teller.window, QDialog):
            teller.press("Return")


def typed(teller):
    boxes = gui.visible(gui.dialog(teller.window), QLineEdit)
    return next(each for each in boxes if each.accessibleName().endswith(" result"))


@pytest.fixture
def shot(on_board):
    on_board.press("A")
    apply(on_board)
    return on_board


@pytest.mark.parametrize("key", ["Return", "Esc"])
@pytest.mark.parametrize("repeated", [False, True])
def test_left_as_it_is_or_cancelled_the_result_is_the_same(shot, key, repeated):
    if repeated:
        shot.change("Bob", wounds=(0, 0, 0), dead=False, dying_until=None)
        shot.press("R")
    before, depth = state(shot), shot.desk.campaign.depth
    for _ in range(2):
        shot.press(CORRECT)
        assert gui.dialog(shot.window).windowTitle().startswith("Correct: Ann")
        assert shot.desk.campaign.depth == depth - 1
        shot.press(key)
        assert (state(shot), shot.desk.campaign.depth, gui.visible(shot.window, QDialog)) == (before, depth, [])
    shot.press("Ctrl+Z", "A")
    assert gui.dialog(shot.window).windowTitle().startswith("Ann")
    shot.cancel()
    assert shot.desk.campaign.depth == depth - 1


def test_a_typed_total_comes_back_from_the_logs_menu_and_can_be_changed(on_board):
    on_board.press("A", "1")
    apply(on_board)
    before, depth = state(on_board), on_board.desk.campaign.depth
    log = gui.find(on_board.page, "Log", LogView)
    for row, offered in ((0, False), (len(log.log.entries) - 1, True)):
        log.selectRow(row)
        menu = on_board.right_click(log.viewport(), log.visualRect(log.log.index(row)).center())
        assert ("Correct…" in items(menu)) == offered
        on_board.pick("Correct…") if offered else menu.close()
    assert typed(on_board).text() == "1"
    gui.type_in(gui.dialog(on_board.window), typed(on_board).accessibleName(), 4)
    apply(on_board)
    assert on_board.desk.campaign.depth == depth and state(on_board) != before


def line_menu(teller, row):
    log = gui.find(teller.page, "Log", LogView)
    log.selectRow(row)
    return teller.right_click(log.viewport(), log.visualRect(log.log.index(row)).center())


def test_an_older_result_lists_what_going_back_undoes(on_board):
    on_board.press("A", "0")
    apply(on_board)
    row, depth = len(on_board.page.log.view.log.entries) - 1, on_board.desk.campaign.depth
    on_board.press("Space", "A", "0")
    apply(on_board)
    later = on_board.desk.campaign.undo_label
    on_board.place(Cy=(9, 9))
    before = state(on_board)
    for key in ("Esc", "Return"):
        assert state(on_board) == before
        assert items(line_menu(on_board, row))["Correct…"].text() == "Correct…"
        on_board.pick("Correct…")
        assert {"Next turn", later, "Place"} <= set(gui.texts(gui.dialog(on_board.window)))
        on_board.press("Return")
        assert gui.dialog(on_board.window).windowTitle().startswith("Correct: Ann")
        on_board.press(key)
    assert (on_board.active, on_board.desk.campaign.depth) == ("Ann", depth)


def test_a_line_that_cannot_be_corrected_says_why(shot, monkeypatch):
    last = len(shot.page.log.view.log.entries) - 1
    shot.place(Cy=(9, 9))
    monkeypatch.setattr("gloaming.ui.results.FURTHEST_BACK", 0)
    for row, why in ((0, "since opening"), (last, "steps back")):
        menu = line_menu(shot, row)
        assert [each.isEnabled() for text, each in items(menu).items() if why in text] == [False]
        menu.close()


def test_going_back_past_the_start_warns_of_new_initiative(teller):
    teller.click_card("Ann")
    teller.press("A", "0")
    apply(teller)
    teller.start("Ann", "Bob", "Cy")
    teller.press(CORRECT)
    assert "rolls new initiative" in " ".join(gui.texts(gui.dialog(teller.window)))


def test_a_replaced_result_is_forgotten(shot):
    shot.place(Cy=(9, 9))
    shot.press("Ctrl+Z", CORRECT, "Esc", "Ctrl+Y")
    assert shot.combatant("Cy").place == (9, 9)
    shot.press("Ctrl+Z", "Ctrl+Z", "Space", CORRECT)
    assert shot.told[-1].startswith("Only a result") and shot.active == "Bob"


def test_closing_the_window_puts_the_result_back(shot):
    before = state(shot)
    shot.press(CORRECT)
    shot.window.closed.connect(lambda: shot.told.append(state(shot)))
    shot.window.close()
    assert shot.told[-1] == before


def test_another_windows_step_is_not_taken_for_the_result(shot):
    other = Campaign.open(shot.desk.campaign.path)
    other.undo()
    other.do("Rename", lambda play: chronicle.rename(play, "Elsewhere"))
    other.close()
    shot.press(CORRECT)
    assert shot.desk.world.chronicle.name == "Elsewhere" and not gui.visible(shot.window, QDialog)


def test_a_corrected_throw_leaves_one_explosive(fight):
    grenade = next(each for each in fight.desk.world.catalog(["explosive"]) if "Grenade" in each.name)
    fight.desk.give(grenade, fight.ids("Ann"))
    fight.press("Shift+G", "Return", "Return", "Esc", CORRECT, "Return", "Esc")
    fight.click("It is a dud")
    assert not fight.page.fuses.isVisible()


def test_a_blast_set_off_from_its_mark_keeps_every_victims_dice(on_board):
    grenade = next(each for each in on_board.desk.world.catalog(["explosive"]) if "Grenade" in each.name)
    on_board.place(Bob=(2, 0), Cy=(0, 2))
    on_board.page.gestures.set_down(grenade, (1, 1))
    on_board.press("Shift+X")
    apply(on_board)
    before = state(on_board)
    assert not on_board.encounter.markers
    on_board.press(CORRECT)
    assert on_board.encounter.markers
    on_board.click("Apply")
    assert state(on_board) == before


def test_turns_that_have_passed_are_undone_on_request_and_put_back_on_cancel(shot):
    shot.change("Bob", wounds=(0, 0, 0), dead=False, dying_until=None)
    shot.press("A", "0")
    apply(shot)
    depth = shot.desk.campaign.depth
    shot.press("Space", "Space")
    before = state(shot)
    shot.press(CORRECT)
    assert "Next turn, 2 times" in gui.texts(gui.dialog(shot.window))
    shot.press("Esc")
    assert state(shot) == before
    shot.press(CORRECT, "Return")
    assert gui.dialog(shot.window).windowTitle().startswith("Correct: Ann")
    shot.press("Esc")
    assert state(shot) == before
    shot.press(CORRECT, "Return", "Return")
    assert (shot.active, shot.desk.campaign.depth) == ("Ann", depth)
