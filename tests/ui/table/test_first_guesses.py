"""What the Table picks when more than one thing would fit."""

import pytest

from gloaming.rules import roster
from gloaming.rules.action import Action
from gloaming.rules.dice import LoadedDice
from gloaming.rules.resolve import resolve
from tests import gui
from tests.tables import person


@pytest.mark.parametrize("game", ["awod"])
def test_typing_finds_an_action_before_its_condition(fight):
    fight.change("Ann", powers=("Quickness",))
    fight.card_menu("Ann")
    fight.press("c", "e", "l", "Return")
    assert gui.dialog(fight.window).windowTitle() == "Ann calls on Celerity"


@pytest.mark.parametrize("game", ["awod"])
def test_an_allys_captive_is_not_the_target_while_another_is_free(teller):
    teller.desk.do("Add", lambda play: roster.add(play, [person(play, "Dee")]))
    teller.start("Ann", "Bob", "Cy", "Dee")
    abduct = Action("grapple", teller.id("Cy"), teller.ids("Bob"))
    teller.desk.commit(resolve(teller.desk.world, abduct, LoadedDice(20)))
    teller.press("A")
    assert gui.dialog(teller.window).windowTitle() == "Ann attacks Dee"


def test_the_library_adds_a_name_that_begins_so(teller):
    teller.desk.do("Add", lambda play: [person(play, name) for name in ("Tarkowski", "Wren")])
    teller.press("/")
    teller.write("w")
    teller.press("Return")
    assert "Wren" in teller.order and "Tarkowski" not in teller.order
