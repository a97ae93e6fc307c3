"""Whole pages of a Storyteller's notes."""

import pytest

from gloaming.rules.supplies import number_carried
from tests.exchange.imports.test_wordings import read

AL = "Al: Str 3, Agi 3, rest 2. Combat 2"


def gear(line):
    return [(each.name, each.kind, number_carried(each)) for each in read("awod", f"{AL}\n{line}").cast[0].gear]


def test_each_line_of_a_list_has_its_own_attributes():
    text = """- 4 cultists: all 2s, Combat 2, knives
- 2 gunmen: stats 3, Combat 3, AK-47s and flak vests
- High priest: Wil 5, Cha 4, others 1; Combat 2"""
    found = [(each.name, each.traits["logic"], len(each.gear)) for each in read("awod", text).cast]
    assert found == [("Cultist", 2, 1), ("Gunman", 3, 2), ("High priest", 1, 0)]


@pytest.mark.parametrize(
    ("party", "each", "foes"), [("PCs:", "", "FOES"), ("# The Party", "## ", "# The Orchard"), ("PCs", "", "The Cult")]
)
def test_a_title_makes_player_characters_until_the_next(party, each, foes):
    one, two, three = (f"{each}{name}\nall stats 3, Combat 2" for name in ("Ida Brandt", "Tomas Vey", "Old Hesper"))
    cast = read("awod", "\n\n".join((party, one, two, foes, three))).cast
    assert [each.role for each in cast] == ["player", "player", "foe"]


def test_a_long_line_of_gear_needs_no_label():
    line = "Celerity; sabre (dmg 3), heavy revolver, dart pistol with 6 tranq darts, 3 doses of antidote"
    assert gear(line) == [
        ("Sabre", "melee", None),
        ("Heavy revolver", "ranged", None),
        ("Dart pistol", "ranged", None),
        ("Tranq Dart", "poison", 6),
        ("Antidote", "thing", 3),
    ]


def test_a_heavy_revolver_is_no_light_pistol():
    assert read("awod", f"{AL}\nheavy revolver").cast[0].gear[0].number("damage") == 3


def test_a_bracket_says_what_a_thing_counts_as():
    assert gear("coal shovel (as a baseball bat), thick hide (armor 2)") == [
        ("Coal shovel", "melee", None),
        ("Thick hide", "armor", None),
    ]


def test_no_armor_is_nothing_to_check():
    haul = read("awod", f"{AL}. Bite dmg 2. no armor")
    assert ([each.name for each in haul.cast[0].gear], haul.skipped) == (["Bite"], [])


def test_one_pool_under_a_heading():
    assert read("awod", "## Crow swarm\nCombat pool 5, Health 6").cast[0].overrides["pool"] == 5


def test_one_attribute_is_too_few_and_the_cure_is_given():
    assert "give more Attributes" in read("awod", f"{AL}\n\nLookout: Agi 4, Combat 3").skipped[0]


@pytest.mark.parametrize(("line", "found"), [("Roof lookout: rifle 7 dice", 2), ("Backup: knife 5 dice", 1)])
def test_a_name_a_weapon_and_its_dice_make_a_foe(line, found):
    assert len(read("awod", f"{AL}\n\n{line}").cast) == found


@pytest.mark.parametrize(("line", "tags"), [("Werewolf docker.", ("werewolf",)), ("Hunts werewolf packs.", ())])
def test_a_concept_may_end_in_a_full_stop(line, tags):
    (made,) = read("awod", f"Big Sal\n{line} Player: Priya\nall stats 3").cast
    assert (made.tags, made.role) == (tags, "player")


def test_a_nickname_and_a_kept_bomb_are_gear():
    text = (
        "Al: all stats 2\ncrowbar, Saturday night special (light revolver)\nKeeps a molotov in her bag. Keeps a diary."
    )
    assert [each.kind for each in read("nwod", text).cast[0].gear] == ["melee", "ranged", "explosive"]


@pytest.mark.parametrize("label", ["", "Weapons: "])
def test_either_of_two_weapons_and_a_closing_remark(label):
    (made,) = read("awod", f"{AL}\n{label}Pump shotgun or meat hook (dmg 2). Run when half are down.").cast
    assert [(each.name, each.number("damage")) for each in made.gear] == [("Pump shotgun", 4), ("Meat hook", 2)]
    assert made.notes.rstrip(".") == "Run when half are down"


def test_a_title_between_dashes_belongs_to_nobody():
    haul = read("awod", f"{AL}\n\n-- on the roof --\n\nMother Tallow\nall stats 3")
    assert [(each.name, each.notes) for each in haul.cast] == [("Al", ""), ("Mother Tallow", "")]


@pytest.mark.parametrize("label", ["", "Attacks: "])
def test_a_stop_after_a_damage_ends_the_weapon(label):
    (made,) = read("awod", f"{AL}\n{label}Claws 1L. Armor 2 (salt crust). Immune to poison, no wound penalties.").cast
    assert [(each.name, each.kind) for each in made.gear] == [("Claws", "melee"), ("Salt crust", "armor")]
    assert "Immune to poison" in made.notes


def test_titles_are_nobodys_notes_and_the_partys_is_nothing_to_check():
    text = f"The Party\n\n{AL}\n\nThe evaporation works\n\nTobias\nWerewolf, bouncer at the Anchor\nall stats 3"
    haul = read("awod", text)
    assert [(each.role, each.notes, each.tags) for each in haul.cast] == [
        ("player", "", ()),
        ("foe", "", ("werewolf",)),
    ]
    assert [each for each in haul.skipped if each.startswith("Line")] == [
        "Line 5 is in no stat block or table: “The evaporation works”"
    ]


def test_the_rest_and_a_sentence_of_armor():
    assert gear("Weapons: two have revolvers, the rest baseball bats") == [("Baseball Bat", "melee", None)]
    found = gear("Weapon: sledgehammer. Wears a leather apron (armor 1).")
    assert found == [("Sledgehammer", "melee", None), ("Leather apron", "armor", None)]


@pytest.mark.parametrize("gun", ["dart rifle", "tranq gun"])
def test_a_dart_gun_does_not_kill(game, gun):
    (weapon,) = read(game, f"Al: all stats 3\nGear: {gun}").cast[0].gear
    assert (weapon.kind, weapon.number("damage"), weapon.text("wound")) == ("ranged", 1, "bashing")


def test_a_power_that_the_notes_describe_is_named():
    assert "Powers: Indomitability" in read("awod", f"{AL}\nNo wound penalties.").skipped[-1]


def test_a_title_ends_no_sentence():
    assert read("awod", f"{AL}\nWeapons: crowbar. He obeys Dr. Vane.").cast[0].notes == "He obeys Dr. Vane."


def test_a_sentence_after_a_list_adds_to_it():
    assert gear("Pump shotgun + a pipe wrench. Has one frag grenade in his lunchbox.")[-1][1] == "explosive"


def test_a_power_at_the_end_of_a_line_takes_no_skill_from_the_next():
    text = "Al\nStr 5, Agi 4, Int 4, Log 3\nEdge 2, Fortitude\nCombat 4 (grappling), Athletics 2\nsledgehammer"
    (made,) = read("awod", text).cast
    assert (made.powers, made.traits["combat"], made.gear[0].number("damage")) == (("Fortitude",), 4, 4)


def test_a_hidden_blade_keeps_its_poison():
    (made,) = read("awod", f"{AL}\nKeeps a knife smeared with rat poison in his boot.").cast
    assert made.gear[0].effects[0].text("poison") == "Rat Poison"
