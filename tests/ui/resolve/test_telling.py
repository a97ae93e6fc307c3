"""The dialog says why, and uses the room that it has."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from gloaming.rules import conditions, gear, prepare, turns
from gloaming.rules.items import Effect, Item
from gloaming.rules.risks import risks
from gloaming.rules.values import evolve
from gloaming.ui.resolve.dice import ThrowRow
from tests import gui
from tests.resolving import action, fill, open_dialog, press, shown, told
from tests.tables import named

MONTH = 30 * 86400


def test_a_long_wait_fills_its_room_with_throws_and_keeps_its_size(awod):
    awod.perform(action(awod.world, "damage", "", "Ann", "Bob", "Cy", amount=3))
    dialog = open_dialog(awod, "wait", duration=MONTH)
    place = dialog.geometry()
    QApplication.processEvents()
    rows = gui.visible(dialog, ThrowRow)
    assert len(rows) > 3 and rows[-1].geometry().bottom() <= rows[-1].parentWidget().height()
    gui.click(dialog, "Roll")
    assert dialog.geometry() == place


def test_a_risk_names_the_poison_that_causes_it(awod):
    dose = open_dialog(awod, "poison", "", "Bob", poison="Tranq Dart")
    fill(dose, {next(each for each in shown(dose) if each.endswith(" result") and "Soak" in each): 0, "Apply": True})
    awod.perform(action(awod.world, "poison", "", "Bob", poison="Tranq Dart"))
    (risk,) = risks(awod.world, action(awod.world, "wait", duration=3600))
    assert risk.status != "ok" and risk.why.startswith("Tranq Dart")


def test_a_risk_names_wounds_that_heal_badly(awod):
    awod.do("End", turns.end_fight)
    awod.perform(action(awod.world, "damage", "", "Ann", amount=3, type="bashing"))
    awod.perform(action(awod.world, "damage", "", "Ann", amount=3, type="lethal"))
    (risk,) = risks(awod.world, action(awod.world, "wait", duration=MONTH, rest=True, surroundings="1"))
    assert risk.why.startswith("wounds healing badly")


def test_a_poisoned_weapon_is_announced_and_its_soak_is_not_numbered(awod):
    fang = Item("Fang", "melee", {"damage": 3}, (Effect("venom", {"poison": "Rat Poison"}),))
    ann = named(awod.world, "Ann").id
    awod.do("Give", lambda play: gear.give(play, ann, play.rules.checked_item(fang)))
    dialog = open_dialog(awod, "attack", "Ann", "Bob", weapon="Fang")
    assert any(each.startswith("Special effects:") and "Rat Poison" in each for each in gui.texts(dialog))
    assert "needed" not in told(dialog, "Attack dice")
    fill(dialog, {"Attack result": 6, "Soak · Bob result": 0})
    assert "Soak against Rat Poison · Bob result" in shown(dialog)
    fill(dialog, {"Soak against Rat Poison · Bob result": 9, "Edit result": True})
    assert gui.find(dialog, "Damage by hand").value() >= 3
    assert "The first blow alone, not what follows." in gui.texts(dialog)


def test_the_list_of_targets_ignores_accents_and_says_when_nobody_matches(awod):
    bob = named(awod.world, "Bob")
    awod.do("Rename", lambda play: play.put(evolve(bob, name="Tomás")))
    dialog = open_dialog(awod, "attack", "Ann")
    assert "Once you have chosen, what would happen appears here." in gui.texts(dialog)
    gui.click(dialog, "Target")
    press(dialog, "tomasz")
    assert "Nobody on hand has that name." in gui.texts(dialog)
    press(dialog, Qt.Key.Key_Backspace, Qt.Key.Key_Return)
    assert dialog.windowTitle() == "Ann attacks Tomás"


def test_a_toxin_says_what_is_needed_and_is_named_when_it_falls_due(nwod):
    dose = action(nwod.world, "poison", "", "Bob", poison="Venom", toxicity=1, repeat="round")
    assert told(open_dialog(nwod, dose), "Resistance against Venom · Bob dice").endswith("2 needed")
    press(dialog := open_dialog(nwod, "poison", "", "Bob", poison="Venom"), "2")
    assert gui.find(dialog, "Resistance against Venom · Bob result").text() == "2"
    nwod.perform(dose)
    assert "Resistance against Venom: Bob" in open_dialog(nwod, "next_round").windowTitle()


def test_a_hold_and_a_dramatic_failure_on_a_full_pool_are_remarked_on(nwod):
    ann, bob = (named(nwod.world, name).id for name in ("Ann", "Bob"))
    nwod.do("Grip", lambda play: conditions.grip(play, bob, ann))
    dialog = open_dialog(nwod, "attack", "Ann", "Cy")
    assert any(each.endswith("while grappling.") for each in gui.texts(dialog))
    fill(dialog, {"Attack result": "-1"})
    assert told(dialog, "Attack dice").endswith("it takes a chance die")


def test_a_blast_asks_for_the_players_throws_first(awod):
    dialog = open_dialog(awod, "explosion", "", "Bob", "Ann", explosive="Hand Grenade", distance=1)
    assert gui.visible(dialog, ThrowRow)[0].hits.accessibleName() == "Soak · Ann result"


def test_only_an_automatic_weapon_is_offered_suppressive_fire(awod):
    ann = named(awod.world, "Ann").id
    for automatic in (False, True):
        gun = awod.rules.checked_item(Item(f"Gun {automatic}", "ranged", {"automatic": automatic}))
        awod.do("Give", lambda play, gun=gun: gear.give(play, ann, gun))
        verbs = [each.do for each in prepare.item_actions(awod.world, ann, gun)]
        assert verbs == (["attack", "suppress"] if automatic else ["attack"])
