"""What the dialog picks or shows before it is asked to."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QCheckBox, QLabel

from gloaming.rules import roster, turns
from gloaming.rules.action import Action
from gloaming.rules.items import Effect, Item
from gloaming.rules.values import evolve
from gloaming.rules.wording import WEEK
from tests import gui
from tests.resolving import action, open_dialog, pick, press, shown, story, told
from tests.tables import named, person


def change(desk, who, **changes):
    desk.do("Change", lambda play: play.put(evolve(named(desk.world, who), **changes)))


def test_a_name_that_begins_so_is_found_first(desk):
    for name in ("Tarkowski", "Tom Webb", "Wren"):
        desk.do("Add", lambda play, name=name: person(play, name))
    dialog = open_dialog(desk, "attack", "Ann", "Tarkowski")
    pick(dialog, "Target", "w")
    assert dialog.windowTitle() == "Ann attacks Wren"


@pytest.mark.parametrize(
    ("card", "wounded", "boxes", "title"),
    [
        ("Bob", ["Ann", "Bob"], 10, "Cy gives Bob First Aid"),
        ("Ann", ["Ann", "Bob"], 2, "Cy gives Ann First Aid"),
        ("Ann", ["Bob"], 2, "Ann gives Bob First Aid"),
        ("Cy", ["Cy"], 10, "Ann gives Cy First Aid"),
    ],
)
def test_whoever_needs_first_aid_is_the_patient(awod, card, wounded, boxes, title):
    for name in wounded:
        change(awod, name, wounds=(boxes, boxes, 0), hurt_at=awod.world.now)
    assert open_dialog(awod, "first_aid", card).windowTitle() == title


def test_an_antidote_from_the_doctors_card_is_for_the_poisoned(awod):
    awod.perform(action(awod.world, "poison", "", "Bob", poison="Uranium"))
    assert open_dialog(awod, "antidote", "", "Cy").windowTitle() == "An antidote for Bob"


def test_a_rest_has_the_partys_medic_until_that_is_taken_back(awod):
    change(awod, "Bob", wounds=(8, 8, 0))
    dialog = open_dialog(awod, "wait", duration=WEEK)
    assert gui.find(dialog, "Medic").text().startswith("Cy")
    assert any(". Sanitary or Awesome surroundings would" in each for each in gui.texts(dialog))
    pick(dialog, "Medic", "Nobody")
    assert any("surroundings, or a medic, would" in each for each in gui.texts(dialog))


def test_extras_at_risk_share_a_line(awod):
    for _ in range(3):
        awod.do("Add", lambda play: roster.add(play, [named(awod.world, "Thug").id]))
    for each in [each.name for each in awod.world.characters.values() if each.role == "extra"]:
        change(awod, each, wounds=(8, 8, 0))
    labels = gui.visible(open_dialog(awod, "wait", duration=WEEK, surroundings="0"), QLabel)
    (line,) = (each for each in labels if each.property("role") == "harm" and each.text())
    assert line.text() == "Extras: 3 will die." and "Thug 2 will die" in line.toolTip()


def test_a_specialty_in_knives_is_on_with_a_knife(awod):
    change(awod, "Ann", specialties={"combat": "Knives"})
    assert gui.find(open_dialog(awod, "attack", "Ann", "Bob", weapon="Knife"), "Specialty").isChecked()


def test_the_pace_of_moving_up_is_told_before_the_roll(awod):
    dialog = open_dialog(awod, "attack", "Ann", "Bob", weapon="Knife", distance=14)
    assert "Moving up sets the pace: Rapid Jog." in gui.texts(dialog)


def test_poisons_are_listed_by_name_with_their_strength(nwod):
    box = gui.find(open_dialog(nwod, "poison", "", "Bob"), "Poison")
    listed = [box.itemText(index) for index in range(box.count())]
    assert listed == sorted(listed) and "Cyanide (7L)" in listed


def test_a_long_line_wraps(awod):
    label, ann, bob = "New wounds count after this turn", named(awod.world, "Ann").id, named(awod.world, "Bob").id
    key = open_dialog(awod, "attack", "Ann", "Bob")._draft.tallies()[0].key
    dialog = open_dialog(awod, Action("attack", ann, (bob,), added=((key, (label, 1)),)))
    switch = gui.find(dialog, f"Attack: {label}", QCheckBox)
    assert switch.text().split() == label.split() and switch.height() >= 2 * switch.fontMetrics().height()


def test_a_digit_replaces_the_first_throw_when_all_are_typed(nwod):
    dialog = open_dialog(nwod, "attack", "Ann", "Bob")
    press(dialog, "1")
    gui.find(dialog, "Apply").setFocus()
    press(dialog, "2")
    assert gui.find(dialog, "Attack result").text() == "2" and "2 successes" in story(dialog)[0]


def test_bought_dice_still_ask_for_successes(nwod):
    dialog = open_dialog(nwod, "attack", "Ann", "Bob", willpower=True)
    assert any(each.startswith("type the successes on all") for each in gui.texts(dialog))


@pytest.mark.parametrize(("turn", "medic"), [("Ann", "Ann"), ("Bob", "Cy"), ("", "Cy")])
def test_stabilize_has_a_medic_until_that_is_taken_back(awod, turn, medic):
    change(awod, "Ann", traits=named(awod.world, "Ann").traits | {"medicine": 1})
    change(awod, "Bob", wounds=(10, 10, 0), dying_until=awod.world.now + 600)
    if turn:
        ids = {name: named(awod.world, name).id for name in ("Ann", "Bob")}
        awod.do("Add", lambda play: roster.add(play, list(ids.values())))
        awod.do("Turn", lambda play: play.put_encounter(evolve(play.encounter, round=1, turn=ids[turn])))
    dialog = open_dialog(awod, "stabilize", "", "Bob")
    assert gui.find(dialog, "Medic").text().startswith(medic)
    pick(dialog, "Medic", "Nobody")
    assert gui.find(dialog, "Medic").text().startswith("Nobody")


def test_a_medic_tends_themselves(awod):
    change(awod, "Cy", wounds=(2, 2, 0), hurt_at=awod.world.now)
    assert open_dialog(awod, "first_aid", "Cy", "Cy").windowTitle() == "Cy gives themselves First Aid"


@pytest.mark.parametrize(("soak", "fatal"), [("0", True), ("20", False)])
def test_a_fatal_dose_is_called_so(awod, soak, fatal):
    change(awod, "Bob", wounds=(8, 8, 0))
    dialog = open_dialog(awod, "poison", "", "Bob", poison="Toxic")
    assert not any("Fatal" in each for each in gui.texts(dialog))
    gui.type_in(dialog, "Soak against Toxic · Bob result", soak)
    assert any(each.startswith("Fatal if untreated: dying in") for each in gui.texts(dialog)) == fatal


def test_the_odds_fill_the_gap_beside_a_long_first_column(nwod):
    blade = Item("Stiletto", "melee", {"damage": 1, "wound": "lethal"}, effects=(Effect("venom", {"poison": "Venom"}),))
    change(nwod, "Ann", gear=(blade,))
    dialog = open_dialog(nwod, "attack", "Ann", "Bob", weapon="Stiletto", all_out=True, willpower=True)
    press(dialog, "2")
    chances, total = (gui.find(dialog, name).mapTo(dialog, QPoint()) for name in ("Chances", "Attack total"))
    assert chances.x() > total.x() and chances.y() < total.y()
    assert gui.find(dialog, "Chances").text().endswith("bars omit poison")
    assert "damage from venom · bob" in map(str.lower, gui.texts(dialog))


def test_a_blade_whose_poison_is_unknown_still_opens(nwod):
    blade = Item("Stiletto", "melee", {"damage": 1, "wound": "lethal"}, effects=(Effect("venom", {"poison": "Gone"}),))
    change(nwod, "Ann", gear=(blade,))
    dialog = open_dialog(nwod, "attack", "Ann", "Bob", weapon="Stiletto")
    press(dialog, "2")
    assert "There is no toxin or poison called “Gone”." in gui.texts(dialog)


def test_an_antidote_is_given_by_the_medic(awod):
    change(awod, "Cy", role="player", traits={"medicine": 4})
    awod.perform(action(awod.world, "poison", "", "Ann", poison="Toxic"))
    dialog = open_dialog(awod, "antidote", "", "Ann")
    press(dialog, "2")
    assert "given by Cy" in " ".join(story(dialog))


def test_someone_added_to_a_blast_starts_at_the_distance_shown(awod):
    ann = named(awod.world, "Ann").id
    blast = Action("explosion", "", (ann,), {"explosive": "Hand Grenade"}, {ann: {"distance": 4}})
    dialog = open_dialog(awod, blast)
    pick(dialog, "Target", "Bob", "Cy")
    gui.find(dialog, "Victims").setFocus()
    press(dialog, Qt.Key.Key_Down)
    assert gui.find(dialog, "Distance for Bob").value() == 4


def test_too_few_faces_are_remarked_on_unless_they_all_score(awod):
    for faces, short in (("5 6", False), ("5 1", True)):
        dialog = open_dialog(awod, "roll", dice=5)
        gui.type_in(dialog, next(name for name in shown(dialog) if name.endswith(" result")), faces)
        row = next(name for name in shown(dialog) if name.endswith(" dice") and " " in told(dialog, name))
        assert ("only 2 typed in" in told(dialog, row)) == short
        dialog.reject()


def test_a_prisoner_at_risk_is_named(awod):
    awod.do("Add", lambda play: roster.add(play, [named(awod.world, "Thug").id], copies=4))
    extras = [each for each in awod.world.characters.values() if each.role == "extra"]
    for each in extras:
        change(awod, each.name, wounds=(8, 8, 0))
    awod.do("Yield", lambda play: (turns.start(play), roster.surrender(play, [extras[0].id]), turns.end_fight(play)))
    lines = gui.texts(open_dialog(awod, "wait", duration=WEEK, surroundings="0"))
    assert {"Extras:", "Thug 1"} == {each[:7].strip() for each in lines if " die" in each}


def test_the_chance_to_drop_says_that_it_is_before_a_timed_poison(awod):
    blade = Item("Barb", "melee", {"damage": 1, "wound": "lethal"}, effects=(Effect("venom", {"poison": "Toxic"}),))
    change(awod, "Ann", gear=(blade,))
    dialog = open_dialog(awod, "attack", "Ann", "Bob", weapon="Barb")
    assert gui.find(dialog, "Chances").text().endswith("to drop them, before poison")
