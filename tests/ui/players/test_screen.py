import pytest
from PySide6.QtWidgets import QApplication

from gloaming.rules import board, chronicle, conditions, roster
from gloaming.rules.action import Action
from gloaming.rules.character import Condition
from gloaming.rules.dice import LoadedDice
from tests import gui
from tests.storyteller import Storyteller


@pytest.fixture
def teller(window):
    teller = Storyteller(window)
    teller.press("F9")
    return teller


def picture(teller):
    QApplication.processEvents()
    return teller.page.players.grab().toImage()


def cards(teller):
    return {card.name: card for card in teller.page.players.order.cards}


def begin(teller):
    teller.start("Ann", "Bob", "Cy")
    teller.place(Ann=(0, 0), Bob=(8, 0), Cy=(-4, 4))


def test_the_party_has_tracks_and_a_foe_has_a_word(teller, qtmodeltester):
    begin(teller)
    teller.desk.perform(Action("damage", targets=teller.ids("Ann", "Bob"), values={"amount": 1}))
    ann, bob = cards(teller)["Ann"], cards(teller)["Bob"]
    assert ann.active
    assert ann.boxes == teller.card("Ann").boxes
    assert (bob.boxes, bob.score, bob.penalty, [badge.text for badge in bob.badges]) == ((), "", 0, ["Hurt"])
    assert len(teller.page.players.board.tokens) == 3
    qtmodeltester.check(teller.page.players.order.source)
    shown = picture(teller)
    teller.desk.perform(Action("damage", targets=teller.ids("Bob"), values={"amount": 1}))
    assert picture(teller) == shown
    teller.press("Space")
    assert picture(teller) != shown


def test_a_penalty_does_not_betray_a_condition(teller):
    begin(teller)
    pain = Condition("Pain", {"wound_boxes": 6})
    teller.desk.perform(Action("damage", targets=teller.ids("Ann"), values={"amount": 1}))
    before = cards(teller)["Ann"].penalty
    teller.desk.do("Pain", lambda play: conditions.add(play, teller.id("Ann"), pain))
    assert teller.card("Ann").penalty > before == cards(teller)["Ann"].penalty


def test_an_encounter_being_prepared_stays_off_the_screen(teller):
    teller.place(Ann=(0, 0), Bob=(8, 0))
    assert list(cards(teller)) == ["Ann", "Cy"]
    assert gui.texts(teller.page.players) == ["Test night"]
    assert teller.page.players.board.tokens == []


def test_no_secret_changes_a_pixel(teller):
    begin(teller)
    shown, world = picture(teller), teller.desk.world
    teller.click("Add hidden")
    teller.drop(teller.carried("Thug"), teller.page.board)
    teller.place(**{"Thug 1": (90, 90)})
    teller.desk.do("Side", lambda play: roster.set_side(play, teller.ids("Thug 1"), "Assassins"))
    teller.desk.do("Mine", lambda play: board.put_marker(play, world.catalog(["explosive"])[0], (2, 2)))
    teller.desk.do("Note", lambda play: chronicle.note(play, "Bob is the sire", private=True))
    poison = prepare_poison(teller)
    teller.desk.campaign.perform(poison, LoadedDice(0))
    assert teller.card("Cy").badges
    assert picture(teller) == shown
    teller.click_card("Thug 1")
    teller.press("V")
    assert "Thug 1" in cards(teller)


def prepare_poison(teller):
    slowest = max(teller.desk.world.catalog(["poison"]), key=lambda each: each.number("speed"))
    return Action("poison", targets=teller.ids("Cy"), values={"poison": slowest.name}, secret=True)


@pytest.mark.parametrize("place", [1, 2, 3])
def test_a_hidden_combatants_turn_leaves_the_screen_as_it_was(teller, place):
    teller.desk.do("Lurk", lambda play: roster.set_hidden(play, roster.add(play, teller.ids("Thug")), True))
    order = ["Ann", "Bob", "Cy"]
    order.insert(place, "Thug 1")
    teller.start(*order)
    teller.press(*["Space"] * (place - 1))
    shown = picture(teller)
    teller.press("Space")
    assert teller.active == "Thug 1"
    assert picture(teller) == shown


def test_a_hidden_combatant_who_goes_first_leaves_no_gap(teller):
    teller.desk.do("Lurk", lambda play: roster.set_hidden(play, teller.ids("Bob"), True))
    teller.start("Bob", "Ann", "Cy")
    shown = picture(teller)
    teller.press("Space")
    assert picture(teller) == shown


def test_it_follows_from_any_page_and_closes_with_the_window(teller):
    begin(teller)
    teller.press("Ctrl+2")
    teller.desk.perform(Action("damage", targets=teller.ids("Ann"), values={"amount": 1}))
    assert teller.page.players.isVisible()
    assert cards(teller)["Ann"].boxes[0].slash
    teller.window.close()
    assert not teller.page.players.isVisible()


def test_foes_stay_on_the_board_as_the_fight_left_them(teller):
    begin(teller)
    teller.press("Shift+E")
    assert {token.name for token in teller.page.players.board.tokens} == {"Ann", "Bob", "Cy"}
    shown = picture(teller)
    teller.change("Bob", dead=True)
    teller.place(Bob=(2, 2))
    assert picture(teller) == shown


def test_a_surrender_is_shown(teller):
    begin(teller)
    teller.desk.do("Surrender", lambda play: roster.surrender(play, teller.ids("Bob")))
    QApplication.processEvents()
    assert [each.text for each in cards(teller)["Bob"].badges] == ["Unhurt", "Surrendered"]
