"""What the dialog and the log say of flashes, venoms, banes and dodges."""

from PySide6.QtWidgets import QLabel, QTableView

from gloaming.exchange.exports.audience import Reader
from gloaming.rules import board, cast, conditions, gear, hazards, turns
from gloaming.rules.dice import LoadedDice
from gloaming.rules.resolve import resolve
from gloaming.rules.values import evolve
from gloaming.rules.wording import HOUR
from tests import gui
from tests.resolving import action, fill, open_dialog, press, shown, total
from tests.rules.test_log_lines import act, told
from tests.tables import named, new_world


def said(dialog):
    return " ".join(each.text() for each in gui.visible(dialog, QLabel))


def alter(desk, name, **changes):
    desk.do("Edit", lambda play: cast.edit(play, evolve(named(desk.world, name), **changes)))


def give(desk, name, item, kind):
    desk.do("Give", lambda play: gear.give(play, named(desk.world, name).id, play.find(item, (kind,))))


def test_a_flash_has_its_odds_and_its_place_in_the_table(awod):
    dialog = open_dialog(awod, "explosion", "", "Ann", "Bob", explosive="Flashbang", distance=4)
    assert "% to shake off the flash" in said(dialog)
    fill(dialog, {"Flash · Ann result": "0"})
    gui.click(dialog, "Roll")
    model = dialog.findChild(QTableView).model()
    assert model.index(0, model.columnCount() - 2).data() == "Overstimulation"


def test_an_unused_bane_is_pointed_out_and_a_used_one_is_in_the_story(awod):
    alter(awod, "Bob", tags=("werewolf",))
    give(awod, "Ann", "Silver Bullets", "ammunition")
    dialog = open_dialog(awod, "attack", "Ann", "Bob")
    assert "silver, is not in use" in said(dialog)
    fill(dialog, {"Ammunition": "Silver Bullets"})
    assert "not in use" not in said(dialog)
    shot = action(awod.world, "attack", "Ann", "Bob", weapon="Pistol, Lt.", ammunition="Silver Bullets", distance=5)
    (hit,) = (each for each in resolve(awod.world, shot, LoadedDice(6)).events if each.kind == "harm")
    assert ["bane" in Reader(storyteller=each).event(hit).sentence() for each in (True, False)] == [True, False]


def test_potency_can_be_added_to_a_magical_venom(awod):
    alter(awod, "Bob", traits=named(awod.world, "Bob").traits | {"potency": 3})
    give(awod, "Bob", "Toxic", "poison")
    dialog = open_dialog(awod, "attack", "Bob", "Ann", weapon="Knife", poison="Toxic")
    fill(dialog, {"Add Potency to the poison": True, "Attack result": "9"})
    fill(dialog, {"Soak · Ann result": "0"})
    assert total(dialog, "Poison") == 5 + 3


def test_an_antidote_from_across_the_board_moves_its_giver_up(awod):
    ann, cy = (named(awod.world, name).id for name in ("Ann", "Cy"))
    awod.do("Place", lambda play: board.place(play, {ann: (0, 0), cy: (6, 0)}))
    awod.do("Start", turns.start)
    awod.perform(action(awod.world, "poison", "", "Ann", poison="Toxic"))
    dialog = open_dialog(awod, "antidote", "", "Ann", giver=cy)
    assert "Ann is 6 m away, so Cy moves up." in said(dialog)
    gui.click(dialog, "Roll")
    gui.click(dialog, "Apply")
    assert awod.world.encounter.distance(ann, cy) <= awod.rules.reach
    moved = [awod.world.mileage.of(who, awod.world.now) for who in (ann, cy)]
    assert moved == [0, 6 - awod.rules.reach]


def test_paralysis_is_told_once_and_then_as_numbing():
    world = new_world("awod")
    act(world, "poison", targets=["Ann"], poison="Paralytic")
    lines = told(act(world, "wait", duration=HOUR))
    assert lines[0].startswith("Paralytic takes hold of Ann. Paralysis for ")
    assert lines[1].startswith("Paralysis ends for Ann. Agility comes back a dot every ")


def test_a_poison_that_ends_names_the_conditions_that_outlast_it():
    world = new_world("awod")
    act(world, "poison", targets=["Ann"], poison="Toxic")
    assert any("run its course in Ann. Agony for " in each for each in told(act(world, "wait", duration=60)))


def test_an_antidote_says_how_much_it_shortens_a_condition():
    world = new_world("awod")
    act(world, "poison", targets=["Ann"], poison="Toxic")
    act(world, "wait", duration=12)
    assert told(act(world, "antidote", targets=["Ann"], hits=1))[0].endswith("Agony ends 10 min sooner.")


def test_a_failed_dodge_says_so():
    world = new_world("awod")
    assert told(act(world, "dodge", "Ann", hits=1)) == ["Ann dodges. It does not help."]
    assert conditions.label(named(world, "Ann").conditions[0]) == "Failed dodge"


def test_off_the_board_a_blast_takes_in_whoever_shot_from_near_enough(awod):
    awod.do("Start", turns.start)
    awod.perform(action(awod.world, "attack", "Cy", "Bob", weapon="Pistol, Lt.", distance=5))
    throw = action(awod.world, "throw", "Ann", "Bob", explosive="Hand Grenade", distance=15)
    blast = hazards.sequel(awod.world, throw, resolve(awod.world, throw, LoadedDice(9)))
    assert blast.at(named(awod.world, "Cy").id).length("distance") == 5


def test_first_aid_on_someone_whom_poison_will_drop_gives_the_odds_of_stabilizing(awod):
    awod.do("Hurt", lambda play: play.put(play.rules.track.marked(named(awod.world, "Ann"), 9, "lethal", play.now)))
    assert "to stabilize" not in said(open_dialog(awod, "first_aid", "Cy", "Ann"))
    act(awod.world, "poison", targets=["Ann"], poison="Toxic")
    assert "to stabilize" in said(open_dialog(awod, "first_aid", "Cy", "Ann"))


def test_letting_go_names_the_captive(awod):
    act(awod.world, "grapple", "Ann", ["Bob"], hits=9, move="hold")
    assert open_dialog(awod, "grapple", "Ann").windowTitle() == "Ann lets go of Bob"


def test_a_letter_finds_a_carried_weapon_before_the_catalogs(awod):
    give(awod, "Ann", "Crowbar", "melee")
    give(awod, "Ann", "Shotgun", "ranged")
    dialog = open_dialog(awod, "attack", "Ann", "Bob", weapon="Shotgun")
    gui.find(dialog, "Weapon").setFocus()
    press(dialog, "cro")
    assert gui.find(dialog, "Weapon").currentText() == "Crowbar" and "Damage: Crowbar" in shown(dialog)


def test_an_antidotes_patients_are_shown_with_their_poisons(awod):
    act(awod.world, "poison", targets=["Ann"], poison="Paralytic")
    act(awod.world, "poison", targets=["Cy"], poison="Toxic")
    dialog = open_dialog(awod, "antidote")
    assert [gui.find(dialog, name).key for name in ("Ann", "Cy")] == ["Paralytic", "Toxic · 10 due"]
