import pytest

from gloaming.rules import gear, supplies, turns
from gloaming.rules.items import Item
from gloaming.rules.values import evolve
from tests.rules.test_log_lines import act
from tests.tables import change, named, new_world


@pytest.fixture
def world():
    return new_world("awod")


def stock(world, name, number):
    item = world.find(name, ("poison",)) or Item(name, "thing")
    change(world, lambda play: gear.give(play, named(world, "Ann").id, evolve(item, notes=f"Number carried: {number}")))
    return lambda: supplies.number_carried(named(world, "Ann").item(name))


def test_each_shot_takes_a_dart_and_running_out_is_noted(world):
    left = stock(world, "Tranq Dart", 2)
    for number, remark in ((1, "1 left"), (0, "their last"), (0, "not from their gear")):
        shot = act(world, "attack", "Ann", ["Bob"], weapon="Pistol, Lt.", poison="Tranq Dart", distance=5).events[0]
        assert (left(), shot.remarks[-1]) == (number, remark)


def test_a_blade_is_coated_once_a_fight(world):
    left = stock(world, "Toxic", 3)
    change(world, turns.start)
    for _ in range(2):
        act(world, "attack", "Ann", ["Bob"], weapon="Knife", poison="Toxic")
    assert left() == 2
    change(world, turns.end_fight)
    act(world, "attack", "Ann", ["Bob"], weapon="Knife", poison="Toxic")
    assert left() == 1


def test_a_dose_and_an_antidote_come_from_their_giver(world):
    doses, cures, ann = stock(world, "Toxic", 3), stock(world, "Antidotes", 2), named(world, "Ann").id
    act(world, "poison", targets=["Bob", "Cy"], poison="Toxic", giver=ann)
    act(world, "antidote", targets=["Cy"])
    assert (doses(), cures()) == (2, 2)
    act(world, "antidote", targets=["Cy"], giver=ann)
    assert cures() == 1
