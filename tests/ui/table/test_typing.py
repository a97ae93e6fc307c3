"""Letters go where the Storyteller means them: a new name, a menu's row, and then the fight again."""

from PySide6.QtWidgets import QApplication, QDialog

from gloaming.rules import roster, turns
from tests import gui


def spell(teller, word):
    teller.press(*("Space" if letter == " " else letter for letter in word))


def test_a_new_encounter_is_named_at_once(teller):
    teller.click("New encounter")
    teller.write("Warehouse roof")
    teller.press("Return", "Shift+A")
    assert (teller.encounter.name, teller.order) == ("Warehouse roof", ["Ann", "Cy"])
    assert not teller.told


def test_a_click_elsewhere_keeps_the_name_and_does_its_own_work(teller):
    teller.click("New encounter")
    teller.write("Roof")
    teller.click("Add the party")
    teller.press("Space")
    assert (teller.encounter.name, teller.encounter.running) == ("Roof", True)


def test_escape_keeps_the_numbered_name_and_undo_takes_the_encounter_back(teller):
    teller.click("New encounter")
    teller.write("Roof")
    teller.press("Escape")
    assert teller.encounter.name == "Encounter 2"
    teller.click("New encounter")
    teller.press("Ctrl+Z")
    assert teller.encounter.name == "Encounter 2"
    assert gui.find(teller.page, "Encounters").text() == "Encounter 2"


def test_a_branchs_name_opens_the_branch_and_runs_nothing(fight):
    fight.press("M")
    spell(fight, "care")
    fight.press("Return")
    assert not fight.asked
    spell(fight, "wake")
    fight.press("Return")
    assert [each.do for each in fight.asked] == ["wake"]


def test_a_row_in_a_branch_is_found_past_another_branch(fight):
    fight.press("M")
    spell(fight, "stand up")
    fight.press("Return")
    assert [each.do for each in fight.asked] == ["stand"]


def test_a_whole_name_wins_over_a_longer_one(fight):
    fight.card_menu("Ann")
    spell(fight, "aim")
    fight.press("Return")
    assert [each.do for each in fight.asked] == ["aim"]


def test_a_finished_encounter_is_found_by_name(fight):
    fight.desk.do("End", turns.end_fight)
    fight.desk.do("New", lambda play: roster.new_encounter(play, "Roof"))
    fight.press("L")
    spell(fight, "alley")
    fight.press("Return")
    assert fight.encounter.name == "Alley"


def test_a_name_that_fits_no_row_runs_nothing(fight):
    step = fight.desk.campaign.undo_label
    for key, word in (("L", "pier"), ("L", "dell"), ("M", "cellar")):
        fight.press(key)
        spell(fight, word)
        fight.press("Return")
        assert QApplication.activePopupWidget().activeAction() is None
        fight.press("Escape")
    assert (fight.desk.campaign.undo_label, fight.asked, gui.visible(fight.window, QDialog)) == (step, [], [])


def test_a_row_used_in_a_fight_hands_the_keys_back(fight):
    fight.press("/")
    fight.write("knife")
    fight.press("Return", "A")
    assert fight.asked[-1].do == "attack"


def test_before_a_fight_the_search_takes_name_after_name_until_space(teller):
    teller.press("/")
    for _ in range(2):
        teller.write("thug")
        teller.press("Return")
    teller.press("Space")
    assert (len(teller.order), teller.encounter.running) == (5, True)
