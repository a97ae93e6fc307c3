import pytest

from gloaming.rules import chronicle, describe, gear
from gloaming.rules.action import Action
from gloaming.rules.dice import LoadedDice
from gloaming.rules.items import Item
from gloaming.rules.resolve import perform
from gloaming.rules.values import Refused, evolve
from gloaming.rules.wording import MINUTE
from tests.tables import change, named, new_world


def entry(world, name):
    return world.find(name, world.ruleset.kinds)


def save(world, *entries):
    change(world, lambda play: chronicle.save_entries(play, list(entries)))


def delete(world, name):
    change(world, lambda play: chronicle.delete_entry(play, entry(world, name).id))


@pytest.fixture
def world():
    world = new_world("awod")
    yew = Item("Yew", "poison", {"damage": 3, "speed": 6 * MINUTE, "conditions": ("Prone", "shakes")})
    save(world, Item("Shakes", "condition"), Item("Fever", "condition", {"followed_by": "Shakes"}), yew)
    return world


def test_a_renamed_condition_is_still_brought_on(world):
    ann = named(world, "Ann").id
    change(world, lambda play: gear.give(play, ann, entry(world, "Yew")))
    change(world, lambda play: perform(play, Action("poison", "", (ann,), {"poison": "Yew"})), LoadedDice(0))
    save(world, evolve(entry(world, "Shakes"), name="Tremors"))
    assert entry(world, "Fever").text("followed_by") == "Tremors"
    assert entry(world, "Yew").names("conditions") == ("Prone", "Tremors")
    assert named(world, "Ann").item("Yew").names("conditions") == ("Prone", "Tremors")
    change(world, lambda play: perform(play, Action("wait", values={"duration": 2 * MINUTE})))
    assert named(world, "Ann").condition("Tremors")


def test_a_condition_cannot_be_deleted_while_something_uses_it(world):
    change(world, lambda play: gear.give(play, named(world, "Ann").id, entry(world, "Yew")))
    for user in ("Fever", "Yew"):
        with pytest.raises(Refused, match=f"^{user} uses Shakes"):
            delete(world, "Shakes")
        delete(world, user)
    with pytest.raises(Refused, match=r"^Ann's Yew uses Shakes"):
        delete(world, "Shakes")
    change(world, lambda play: gear.change(play, named(world, "Ann").id, "Yew", None))
    delete(world, "Shakes")
    assert not world.homebrew


def test_a_name_that_the_game_answers_to_is_left_alone(world):
    save(world, Item("Prone", "condition"))
    save(world, evolve(entry(world, "Prone"), name="Flat"))
    assert entry(world, "Yew").names("conditions") == ("Prone", "shakes")


def test_an_entry_is_explained_under_the_house_rules(world):
    maul = world.ruleset.checked_item(Item("Maul", "melee", {"strength": 4, "size": "H"}))
    change(world, lambda play: chronicle.set_house_rules(play, {"huge_one_hand": 5}))
    assert "Strength 4 in two hands or 9 in one" in " ".join(describe.explain(world.ruleset, maul))
