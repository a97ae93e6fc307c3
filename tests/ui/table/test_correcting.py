"""Opening the last result again with its dice."""

import random

import pytest
from PySide6.QtWidgets import QDialog, QLineEdit

from gloaming.campaign import Campaign
from gloaming.rules import chronicle, conditions, roster
from gloaming.rules.action import Action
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
    row = len(on_board.page.log.view.log.entries) - 1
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
    assert state(on_board) == before and on_board.told[-1] == "Corrected, with 3 later steps played again."


def test_a_line_that_cannot_be_corrected_says_why(shot, monkeypatch):
    last = len(shot.page.log.view.log.entries) - 1
    shot.place(Cy=(9, 9))
    monkeypatch.setattr("gloaming.ui.results.FURTHEST_BACK", 0)
    for row, why in ((0, "since opening"), (last, "steps back")):
        menu = line_menu(shot, row)
        assert [each.isEnabled() for text, each in items(menu).items() if why in text] == [False]
        menu.close()


def test_going_back_past_the_start_keeps_the_initiative(teller):
    teller.click_card("Ann")
    teller.press("A", "0")
    apply(teller)
    teller.press("Space")
    before = state(teller)
    teller.press(CORRECT, "Return", "Return")
    assert state(teller) == before and teller.encounter.running and teller.told[-1].startswith("Corrected")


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
    assert (state(shot), shot.desk.campaign.depth) == (before, depth + 2)


def correct_first(teller, hits):
    lines = teller.page.log.view.log.entries
    line_menu(teller, next(row for row, each in enumerate(lines) if each.event.names == ("Ann", "Bob")))
    teller.press("C", "O", "R", "Return", "Return")
    gui.type_in(gui.dialog(teller.window), typed(teller).accessibleName(), hits)
    teller.press("Return")
    if "Apply" in [each.accessibleName() for top in gui.visible(teller.window, QDialog) for each in gui.visible(top)]:
        teller.press("Return")


@pytest.fixture
def played_on(on_board):
    """Ann misses Bob, who misses her; there is a note, an edit of it and a move, and it is Cy's turn."""
    for _ in range(2):
        on_board.press("A", "0")
        apply(on_board)
        on_board.desk.do("Note", lambda play: chronicle.note(play, "A secret."))
        on_board.press("Space")
    note = next(each for each in on_board.desk.campaign.entries() if each.event.kind == "note")
    on_board.desk.do("Amend", lambda play: chronicle.amend_note(play, note.session, note.id, "Hidden.", True))
    on_board.change("Bob", notes="Bouncer")
    on_board.place(Bob=(7, 7))
    return on_board


def notes(teller):
    return [
        (each.event.text, each.event.private) for each in teller.desk.campaign.entries() if each.event.kind == "note"
    ]


def test_a_correction_that_drops_a_foe_leaves_out_his_turn_and_keeps_the_rest(played_on):
    correct_first(played_on, 40)
    told = gui.texts(gui.dialog(played_on.window))
    assert "Left out, of the 8 steps that followed:" in told and any(each.startswith("Bob ") for each in told)
    played_on.press("Return")
    bob = played_on.character("Bob")
    assert (played_on.active, bob.notes, played_on.combatant("Bob").place) == ("Cy", "Bouncer", (7, 7))
    assert played_on.desk.rules.track.down(bob)
    assert notes(played_on) == [("Hidden.", True), ("A secret.", False)]


def test_a_step_that_was_played_again_can_itself_be_corrected(played_on):
    correct_first(played_on, 0)
    played_on.press(CORRECT, "Return")
    assert gui.dialog(played_on.window).windowTitle().startswith("Correct: Bob") and typed(played_on).text() == "0"
    played_on.press("Esc")


def test_an_edit_of_what_the_correction_changes_is_left_out(played_on):
    played_on.change("Bob", wounds=(1, 0, 0))
    correct_first(played_on, 40)
    assert "Change" in gui.texts(gui.dialog(played_on.window))
    assert played_on.character("Bob").wounds != (1, 0, 0)
    played_on.press("Return")


def test_after_a_corrected_throw_its_blast_waits_again_and_notes_are_kept(fight):
    grenade = next(each for each in fight.desk.world.catalog(["explosive"]) if "Grenade" in each.name)
    fight.desk.give(grenade, fight.ids("Ann"))
    fight.press("Shift+G", "Return", "Return", "Esc", "Space")
    fight.desk.do("Note", lambda play: chronicle.note(play, "Boom."))
    fight.press(CORRECT, "Return", "Return", "Esc")
    assert (fight.active, notes(fight), len(fight.page.fuses.live)) == ("Ann", [("Boom.", False)], 1)


@pytest.mark.parametrize("seed", range(4))
def test_a_correction_that_changes_nothing_leaves_any_fight_as_it_was(shot, seed):
    rng, result = random.Random(seed), shot.desk.results.last
    random.seed(seed)
    for _ in range(25):
        if rng.random() < 0.2:
            shot.page.gestures.move({shot.id("Cy"): (rng.randint(-9, 9), rng.randint(1, 9))})
        else:
            shot.press(rng.choice(["Space", "Space", "A", "A", "R", "W", "D", "V", "N"]))
            apply(shot)
            while gui.visible(shot.window, QDialog):
                shot.press("Esc")
    before, depth = shot.desk.world.entities(), shot.desk.campaign.depth
    lines = [each.event.sentence() for each in shot.desk.campaign.entries()]
    shot.desk.correct(result)
    shot.click("Undo and correct")
    shot.click("Apply")
    assert (shot.desk.world.entities(), shot.desk.campaign.depth) == (before, depth)
    assert [each.event.sentence() for each in shot.desk.campaign.entries()] == lines
    assert shot.told[-1].startswith("Corrected, with")


def test_the_acting_card_stays_whole_when_it_grows(fight):
    fight.desk.do("More", lambda play: roster.add_throwaway(play, "Thug", 3, copies=12))
    last = fight.encounter.combatants[-1].id
    while fight.encounter.turn != last:
        fight.press("Space")
    names = ("Prone", "Immobilized", "Blind", "Stunned", "Grappled", "Aiming")
    known = [name for name in names if fight.desk.world.find(name, ("condition",))]
    order = fight.page.order
    before = order.visualRect(order.source.index_of(last)).height()
    fight.desk.do("Badges", lambda play: [conditions.add(play, last, conditions.of(play, name)) for name in known])
    fight.press("Esc")
    card = order.visualRect(order.source.index_of(last))
    assert card.height() > before and order.viewport().rect().contains(card)


def test_a_digit_corrects_what_was_typed(on_board):
    on_board.press("A", "9")
    apply(on_board)
    on_board.press(CORRECT, "8")
    assert typed(on_board).text() == "8"


@pytest.mark.parametrize("key", ["Return", "Esc"])
def test_a_result_that_was_just_undone_opens_with_its_dice(shot, key):
    applied = state(shot)
    shot.press("Ctrl+Z")
    undone = state(shot)
    assert CORRECT in gui.find(shot.window, "Message").text()
    shot.press(CORRECT, key)
    assert state(shot) == (applied if key == "Return" else undone)


def test_the_same_attack_set_up_afresh_can_take_the_undone_dice(shot):
    applied = state(shot)
    shot.press("Ctrl+Z", "A")
    shot.click("Use the undone dice")
    shot.press("Return")
    assert state(shot) == applied
    shot.press("A")
    assert "Use the undone dice" not in gui.texts(gui.dialog(shot.window))


@pytest.mark.parametrize("game", ["awod"])
def test_correcting_from_a_victims_line_opens_on_that_victim(fight):
    victims = (fight.id("Ann"), fight.id("Bob"), fight.id("Cy"))
    fight.desk.resolve(Action("explosion", targets=victims, values={"explosive": "Concussion Grenade", "distance": 1}))
    apply(fight)
    row = next(
        at for at, each in enumerate(fight.page.log.view.log.entries) if each.event.text.startswith("Cy is caught")
    )
    line_menu(fight, row)
    fight.pick("Correct…")
    assert "Soak · Cy" in gui.texts(gui.dialog(fight.window))
