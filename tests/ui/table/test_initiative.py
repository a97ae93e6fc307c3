import pytest
from PySide6.QtWidgets import QDialog, QLineEdit

from gloaming.rules import describe
from tests import gui
from tests.storyteller import Storyteller

ASK = "Ask for the players' scores each round"
each_round = pytest.mark.parametrize("game", ["awod"])


def rows(teller):
    return [each.accessibleName().split()[0] for each in gui.visible(gui.dialog(teller.window), QLineEdit)]


def begin_with_a_typed_score(teller):
    teller.press("I")
    teller.write("3")
    teller.press("Return")
    teller.start("Ann", "Bob", "Cy")
    teller.press("Space", "Space", "Space")


def test_players_come_first_and_the_fallen_are_left_out(teller):
    teller.start("Bob", "Cy", "Ann")
    teller.change("Cy", dead=True)
    teller.click("Initiative")
    teller.pick("Type the scores…")
    assert rows(teller) == ["Ann", "Bob"]


def test_a_score_beyond_the_dice_is_remarked_on_and_taken(teller, game):
    teller.press("I")
    teller.write("33")
    span = {"nwod": "6 to 15"}.get(game, "0 to 5")
    assert f"The roll gives {span}." in gui.texts(gui.dialog(teller.window))
    teller.press("Return")
    assert teller.combatant("Ann").score == 33


def test_only_a_game_that_rolls_each_round_asks(teller):
    begin_with_a_typed_score(teller)
    assert bool(gui.visible(teller.window, QDialog)) == teller.desk.rules.initiative_each_round


@each_round
def test_a_new_round_takes_the_players_scores_in_one_step(teller):
    begin_with_a_typed_score(teller)
    before = teller.encounter
    teller.cancel()
    assert teller.encounter == before
    teller.press("Space")
    assert "Bob" not in rows(teller)
    teller.write("30")
    teller.press("Return")
    assert (teller.encounter.round, teller.active, teller.combatant("Ann").score) == (2, "Ann", 30)
    assert [each.event.text for each in teller.page.log.view.log.entries[-2:]] == ["Round 1", "Round 2"]
    teller.press("Ctrl+Z")
    assert teller.encounter == before


@each_round
def test_a_blank_is_rolled_and_the_box_ends_the_asking(teller):
    begin_with_a_typed_score(teller)
    teller.click(ASK)
    teller.click("Apply")
    assert teller.combatant("Ann").score <= describe.initiative_roll(teller.desk.world, teller.id("Ann")).high
    teller.press("Space", "Space", "Space")
    assert teller.encounter.round == 3
    teller.press("I")
    teller.click(ASK)
    teller.click("Apply")
    teller.press("Space", "Space", "Space")
    assert "Initiative for round 4" in gui.texts(gui.dialog(teller.window))


@each_round
def test_the_asking_carries_to_another_window_and_the_next_fight(teller, open_window):
    begin_with_a_typed_score(teller)
    teller.cancel()
    teller.press("Shift+E")
    later = Storyteller(open_window(teller.desk.campaign))
    later.press("Space")
    later.write("30")
    later.press("Return")
    assert (later.encounter.running, later.combatant("Ann").score) == (True, 30)


@each_round
def test_correcting_a_cards_score_does_not_begin_the_asking(fight):
    fight.click_card("Ann", "score")
    fight.write("30")
    fight.press("Return")
    assert fight.combatant("Ann").score == 30
    fight.press("Space", "Space", "Space")
    assert (fight.encounter.round, gui.visible(fight.window, QDialog)) == (2, [])


@each_round
def test_rounds_played_again_after_a_correction_keep_their_initiative(fight):
    def play_on():
        orders = {}
        while fight.encounter.round < 5:
            fight.press("Space")
            orders.setdefault(fight.encounter.round, fight.encounter.combatants)
        return orders

    fight.press("A", "0", "Return")
    first = play_on()
    fight.press("Ctrl+Shift+R", "Return", "Return")
    assert fight.encounter.combatants == first[5]
    while fight.desk.campaign.undo_label == "Next turn":
        fight.press("Ctrl+Z")
    assert fight.encounter.round == 1
    assert play_on() == first


@each_round
def test_the_form_offers_an_undone_rounds_scores_and_takes_others(teller):
    begin_with_a_typed_score(teller)
    teller.write("30")
    teller.press("Return")
    first = teller.encounter
    teller.press("Ctrl+Z", "Space", "Return")
    assert teller.encounter == first
    teller.press("Ctrl+Z", "Space")
    teller.write("3")
    teller.press("Return")
    assert teller.combatant("Ann").score == 3
