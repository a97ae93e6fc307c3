import pytest

from gloaming.rules import cast, gear, prepare
from gloaming.rules.action import Action
from gloaming.rules.dice import LoadedDice
from gloaming.rules.play import Play
from gloaming.rules.resolve import resolve
from gloaming.rules.values import evolve
from gloaming.rules.wording import HOUR
from tests.rules.test_turns import Fight

MISS = LoadedDice(0)


def offered(fight, do, by="", targets=(), **values):
    return prepare.suggested(fight.world, prepare.recall(fight.world, Action(do, by, tuple(targets), values)))


def test_a_hold_brings_two_to_arms_length():
    fight = Fight("nwod")
    fight.act("attack", fight.bob, [fight.ann], MISS, distance=9)
    fight.act("grapple", fight.ann, [fight.bob], LoadedDice(2))
    assert offered(fight, "attack", fight.bob).length("distance") == 1
    assert prepare.repeat(fight.world, fight.bob).length("distance") == 1


def test_the_distance_is_where_the_last_attack_left_the_two():
    fight = Fight("nwod")
    fight.act("attack", fight.ann, [fight.bob], MISS, distance=9)
    assert offered(fight, "attack", fight.bob, [fight.ann]).length("distance") == 9
    fight.act("attack", fight.bob, [fight.ann], MISS, weapon="Knife", distance=9, close_in=True)
    assert offered(fight, "attack", fight.ann).length("distance") == 9, "her turn is under way"
    fight.act("next_round")
    assert offered(fight, "attack", fight.ann).length("distance") == 1


@pytest.mark.parametrize(("game", "skill"), [("nwod", "firearms"), ("awod", "combat")])
def test_a_specialty_that_names_the_weapon_applies(game, skill):
    fight = Fight(game)
    fight.do(cast.edit, evolve(fight[fight.ann], specialties={skill: "Rifles, Pistols", "athletics": "Knife"}))
    weapons = [each.name for each in fight[fight.ann].weapons]
    assert [offered(fight, "attack", fight.ann, [fight.bob], weapon=w).flag("specialty") for w in weapons] == [
        True,
        False,
    ]


def test_two_targets_of_an_automatic_weapon_get_a_burst():
    fight = Fight("nwod")
    fight.do(gear.give, fight.ann, fight.world.find("Assault Rifle", ["ranged"]))
    assert offered(fight, "attack", fight.ann, [fight.bob, fight.cy], weapon="Assault Rifle").text("burst") == "medium"


def test_a_toxin_shows_its_own_toxicity():
    fight = Fight("nwod")
    assert offered(fight, "poison", "", [fight.bob], poison="Venom").number("toxicity") == 3
    assert "toxicity" not in offered(fight, "poison", "", [fight.bob], poison="Tear Gas").values


def test_a_medic_tends_only_their_own_side_unless_told_otherwise():
    def patients(**values):
        fight = Fight("awod")
        for who in (fight.ann, fight.bob):
            fight.do(cast.set_wounds, who, (2, 0, 0))
        wait = offered(fight, "wait", duration=HOUR, medic=fight.cy, **values)
        return [
            throw.roll.about
            for throw in fight.act("wait", dice=LoadedDice(1), **wait.values).throws
            if throw.roll.about
        ]

    assert (patients(), patients(own_side=False)) == (["for Ann"], ["for Ann", "for Bob"])


@pytest.mark.parametrize("game", ["nwod", "awod"])
def test_a_grapple_that_fails_still_leaves_the_two_at_arms_length(game):
    fight = Fight(game)
    fight.act("grapple", fight.ann, [fight.bob], MISS)
    assert offered(fight, "attack", fight.bob, [fight.ann]).length("distance") == 1


@pytest.mark.parametrize(("game", "skill"), [("nwod", "firearms"), ("awod", "combat")])
def test_the_sheets_pool_is_the_one_that_is_offered(game, skill):
    fight = Fight(game)
    fight.do(cast.edit, evolve(fight[fight.ann], specialties={skill: "Pistols"}))
    summary = fight.world.ruleset.weapon_summary(Play(fight.world), fight.ann, fight[fight.ann].wielded)
    shot = resolve(fight.world, offered(fight, "attack", fight.ann, [fight.bob]), MISS)
    assert summary.startswith(f"{shot.throws[0].roll.dice} dice")


@pytest.mark.parametrize(
    ("specialty", "entry", "name", "applies"),
    [
        ("Knives", "Knife", "Old Faithful", True),
        ("Knives", "", "Ritual dagger", True),
        ("Daggers", "Knife", "Knife", True),
        ("Knife fighting", "Knife", "Knife", True),
        ("Blades", "Sword", "Sword", True),
        ("Knives", "Sword", "Sword", False),
        ("Bats", "Knife", "Combat knife", False),
    ],
)
def test_a_specialty_knows_a_weapon_by_its_likeness(specialty, entry, name, applies):
    fight = Fight("nwod")
    weapon = evolve(fight.world.find(entry or "Knife", ["melee"]), name=name)
    sheet = {"specialties": {"weaponry": specialty}, "gear": (weapon if entry else evolve(weapon, id=""),)}
    fight.do(cast.edit, evolve(fight[fight.ann], **sheet))
    assert offered(fight, "attack", fight.ann, [fight.bob], weapon=name).flag("specialty") is applies


@pytest.mark.parametrize(("game", "skill"), [("nwod", "brawl"), ("awod", "combat")])
def test_a_specialty_that_names_the_action_applies_if_its_skill_is_rolled(game, skill):
    def applies(specialties, **values):
        fight.do(cast.edit, evolve(fight[fight.ann], specialties=specialties))
        return offered(fight, "grapple", fight.ann, [fight.bob], **values).flag("specialty")

    fight = Fight(game)
    assert applies({skill: "Grappling"}) and applies({skill: "Kicks, Wrestling"})
    assert not (applies({skill: "Kicks"}) or applies({"medicine": "Wrestling"}))
    assert not applies({skill: "Grappling"}, specialty=False)
