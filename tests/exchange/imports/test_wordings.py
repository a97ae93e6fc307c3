"""The many ways to write a Damage, a derived trait or a kind of creature."""

import pytest

from gloaming import rulesets
from tests.exchange.imports.test_pastes import ROWS
from tests.material import read, world_of


def foe(game, lines, name="Al"):
    haul = read(game, f"{name}\n{ROWS[game]}\n{lines}")
    (character,) = haul.cast
    return character, haul.skipped


@pytest.mark.parametrize(
    ("printed", "key", "value", "by_hand"),
    [
        ("Defense: 2 (0 in armor)", "defense", 0, False),
        ("Defense: 2", "defense", 0, False),
        ("Defense: 0", "defense", 0, False),
        ("Defense: 5 (3 in armor)", "defense", 3, True),
        ("Speed: 10", "speed", 9, False),
        ("Speed: 15 (species factor 10)", "speed", 15, True),
        ("Initiative: 4 (6 with Fast Reflexes)\nMerits: Fast Reflexes 2", "initiative", 6, False),
        ("Willpower: 2/4", "willpower", 4, False),
        ("hp 9", "health", 9, True),
    ],
)
def test_a_printed_trait_does_not_undo_armor(printed, key, value, by_hand):
    character, _ = foe("nwod", f"{printed}\nArmor: 3/4 (full riot gear)")
    derived = {each.key: each.value for each in rulesets.load("nwod").derived(character)}
    assert (derived[key], key in character.overrides) == (value, by_hand)


def test_an_override_that_armor_cannot_change_is_listed():
    _, (remark,) = foe("nwod", "Defense: 5\nArmor: Flak Jacket")
    assert "Flak Jacket does not change it" in remark


@pytest.mark.parametrize(
    "written",
    [" (damage 2)", " (2 damage)", " Dmg 2", " 2l", " +2", " (+2)", " [+2]", ": 2 lethal", ", damage: 2", " (2L dmg)"],
)
@pytest.mark.parametrize("label", ["Attacks: ", "Attack: ", "Weapons - ", "Attacks:\n- "])
def test_damage_in_words(game, label, written):
    character, skipped = foe(game, f"{label}Bite{written}")
    assert [(each.name, each.kind, each.number("damage")) for each in character.gear] == [("Bite", "melee", 2)]
    assert skipped == []


@pytest.mark.parametrize("written", ["Salve (heals 2 damage)", "Lockpicks +2", "Lamp (+2 dice)"])
def test_other_numbers_make_no_weapon(game, written):
    assert [each.kind for each in foe(game, f"Inventory: {written}")[0].gear] == ["thing"]


def test_a_wound_type_after_the_damage(game):
    assert foe(game, "Attacks: Bite (damage 2, aggravated)")[0].gear[0].text("wound") == "aggravated"


@pytest.mark.parametrize(
    "written",
    ["Bite (damage 2, Toxic poison)", "Knife (poisoned with Toxic)", "Knife coated in toxic", "Bite 2L, Toxic"],
)
def test_a_named_poison(game, written):
    character, skipped = foe(game, f"Attacks: {written}")
    assert [(each.kind, each.text("poison")) for each in character.gear[0].effects] == [("venom", "Toxic")]
    assert skipped == []


@pytest.mark.parametrize(
    ("line", "tags"),
    [("Type: Vampire", ("vampire",)), ("Race: Elder werewolf (old)", ("werewolf",)), ("Kind: Vampire hunter", ())],
)
def test_a_kind_of_creature(game, line, tags):
    character, skipped = foe(game, line)
    assert (character.tags, bool(skipped)) == (tags, not tags)


def test_a_creature_only_in_name_is_listed(game):
    character, (remark,) = foe(game, "", "Vampire Cultist")
    assert not character.tags
    assert "“Type: Vampire”" in remark


@pytest.mark.parametrize("line", ["Gear: Flak Jacket, Kevlar Vest (worn)", "Armor: Kevlar Vest (worn)"])
def test_the_armor_that_is_worn(line):
    character, skipped = foe("nwod", line)
    assert (character.armor.name, skipped) == ("Kevlar Vest", [])


def test_armor_that_is_not_worn():
    assert foe("nwod", "Gear: Flak Jacket (not worn)")[0].armor is None


def test_merits_with_one_cost():
    character, skipped = foe("nwod", "Merits: Danger Sense, Giant, Allies")
    assert character.merits == {"Danger Sense": 2, "Giant": 4, "Allies": 1}
    assert skipped == ["Al: “Allies” has no rating, so it is taken as 1."]


def test_armor_and_its_ratings_among_gear():
    character, skipped = foe("nwod", "Gear: rope, leather jacket (1/0), whiskey (1/2 bottle)")
    assert [each.name for each in character.gear] == ["Rope", "Leather jacket", "Whiskey"]
    assert [each.kind for each in character.gear[1:]] == ["armor", "thing"]
    assert (character.armor.number("general"), character.armor.number("ballistic"), skipped) == (1, 0, [])


@pytest.mark.parametrize("name", ["The Man in Grey", "O'Neil's Dog", "SWAT Officer II", "Dr. Zoë Vance", "Guard A"])
def test_a_name_in_capitals(name):
    assert foe("nwod", "", name.upper())[0].name == name


@pytest.mark.parametrize(
    ("said", "toxin"),
    [
        ("Toxicity 4", "Venom"),
        ("poisoned, Toxicity 4", "Venom"),
        ("venom, toxicity: 4", "Venom"),
        ("cyanide toxicity 4", "Cyanide"),
    ],
)
def test_the_toxicity_of_a_bite(said, toxin):
    character, skipped = foe("nwod", f"Attacks: Bite 2L ({said})")
    assert ([each.values for each in character.gear[0].effects], skipped) == ([{"poison": toxin, "toxicity": 4}], [])


@pytest.mark.parametrize(
    ("written", "skill"),
    [("Intimidate", "intimidation"), ("persuade", "persuasion"), ("Driving", "drive"), ("Athletic", "athletics")],
)
@pytest.mark.parametrize("line", ["Skills: Stealth 1, {} 2", "Skills: {} 2", "\n{} 2, Stealth 1"])
def test_a_skill_by_its_stem(game, line, written, skill):
    character, skipped = foe(game, line.format(written))
    assert (character.traits[skill], character.notes) == (2, "")
    assert skipped == [f"Al: “{written}” is taken as {skill.title()}."]


@pytest.mark.parametrize("written", ["Fire", "Social", "Streng", "Animalism", "Compulsion"])
def test_a_word_that_only_begins_like_a_skill(written):
    character, _ = foe("nwod", f"Skills: Stealth 1, {written} 2")
    assert (character.traits, character.notes) == (foe("nwod", "Skills: Stealth 1")[0].traits, f"{written} 2")


@pytest.mark.parametrize("line", ["Vampire, Potency 2", "Potency 2, vampire", "Vampire\nPotency 2"])
def test_a_creature_with_no_label(line):
    for character in (foe("awod", line)[0], foe("awod", "", f"Al\n{line}")[0]):
        assert (character.name, character.tags, character.traits["potency"]) == ("Al", ("vampire",), 2)


@pytest.mark.parametrize("line", ["Bite: damage 2, Armor 1", "Bite 2L, Armor 1", "Stealth 3, Armor 1, Bite (2L)"])
def test_an_attack_and_armor_with_no_label(game, line):
    character, _ = foe(game, line)
    assert {each.name: each.number("damage") for each in character.gear if each.kind == "melee"} == {"Bite": 2}
    assert (character.armor.name, character.notes) == ("Armor", "")


@pytest.mark.parametrize(
    "line", ["Vampire, says the priest, Edge 2", "Bite: he once took 2L from one", "Weakness: damage 2"]
)
def test_a_line_that_is_partly_understood_is_a_note(line):
    character, (_,) = foe("awod", f"\n{line}")
    assert (character.tags, character.gear, character.notes) == ((), (), line)


@pytest.mark.parametrize(
    ("game", "written", "cure"),
    [
        ("nwod", "whip", "To make it a weapon"),
        ("nwod", "leather jacket", "taken as the catalog's Thick Clothing"),
        ("sundown", "Kevlar helmet", "call it Kevlar Shirt,"),
    ],
)
def test_gear_that_would_do_nothing_is_listed(game, written, cure):
    _, (remark,) = foe(game, f"Gear: {written}")
    assert cure in remark


@pytest.mark.parametrize(
    ("written", "nwod", "sundown"),
    [
        ("sawed-off shotgun", "Shotgun", "Shotgun"),
        ("a nightstick", "Club", "Baseball Bat"),
        ("tire iron", "Club", "Crowbar"),
        (".38 revolver", "Light Revolver", "Light Pistol"),
        (".44 Magnum revolver", "Heavy Revolver", "Heavy Pistol"),
        ("Colt .45", "Heavy Pistol", "Heavy Pistol"),
        ("Glock 17", "Light Pistol", "Light Pistol"),
        ("9 mm pistol", "Light Pistol", "Light Pistol"),
        ("12 gauge", "Shotgun", "Shotgun"),
        ("AK-47", "Assault Rifle", "Assault Rifle"),
        ("fire axe", "Large Ax", "Axe"),
    ],
)
def test_a_weapon_under_an_everyday_name_can_be_used(written, nwod, sundown):
    for game, like in (("nwod", nwod), ("sundown", sundown)):
        character, (remark,) = foe(game, f"Gear: {written}")
        (item,) = character.gear
        entry = rulesets.load(game).catalog[item.id]
        assert (entry.name, item.values, item.notes) == (like, entry.values, entry.notes)
        assert item.name.lower() == written.lower().removeprefix("a ")
        assert f"taken as the catalog's {like}" in remark


@pytest.mark.parametrize(
    "written", ["whiskey bottle", "police car", "toy pistol", "key to the club", "knife sharpener", "camp chair"]
)
def test_what_only_sounds_like_a_weapon_is_none(written):
    character, _ = foe("sundown", f"Gear: {written}")
    assert [item.kind for item in character.gear] == ["thing"]


@pytest.mark.parametrize("game", ["nwod", "awod"])
def test_a_minor_foe_with_one_pool_is_a_character_of_its_own(game):
    minor = "Gang Muscle x4\nCombat pool: 6\nGear: Shotgun"
    haul = read(game, f"Al\n{ROWS[game]}\nGear: Knife\n\n{minor}\n\nBo\n{ROWS[game]}")
    told = [(each.name, each.role, each.overrides, [item.name for item in each.gear]) for each in haul.cast]
    assert told == [
        ("Al", "foe", {}, ["Knife"]),
        ("Gang Muscle", "template", {"pool": 6}, ["Shotgun"]),
        ("Bo", "foe", {}, []),
    ]


def test_an_attack_with_a_pool_is_no_minor_foe():
    character, _ = foe("nwod", "\nBite\nDice pool 9")
    assert not character.overrides
    assert "Dice pool 9" in character.notes


def test_a_bracket_that_tells_two_foes_apart_stays():
    names = ["Dock Thug (pistol)", "Dock Thug (knife)"]
    assert [each.name for each in read("nwod", "\n\n".join(f"{name}\n{ROWS['nwod']}" for name in names)).cast] == names


def test_a_venom_after_a_bite():
    character, skipped = foe("nwod", "Attacks: Bite 2(L), dice pool 4; venom Toxicity 4")
    (bite,) = character.gear
    assert ([each.values for each in bite.effects], skipped) == ([{"poison": "Venom", "toxicity": 4}], [])


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        ("Carries a knife, a grudge and 2 frag grenades.", ["Knife", "Hand Grenade", "Hand Grenade 2"]),
        ("She is armed with a shotgun and wears riot gear.", ["Shotgun", "Riot Gear"]),
        ("Gear: Rifle\nHe carries a rifle. He wears riot gear.", ["Rifle", "Riot Gear"]),
        ("He never carries a knife.", []),
        ("Carries the key to the club.", []),
        ("Carries a whip.", ["Whip"]),
    ],
)
def test_gear_in_a_sentence(lines, names):
    character, _ = foe("awod", lines)
    assert [each.name for each in character.gear] == names
    assert lines.rpartition("\n")[2] in character.notes


@pytest.mark.parametrize(("written", "strength"), [("SMG 2(L)", 2), ("SMG 3(L)", 3), ("SMG", 3)])
def test_the_damage_says_which_gun_is_meant(written, strength):
    assert foe("nwod", f"Weapons: {written}")[0].gear[0].number("strength") == strength


@pytest.mark.parametrize("said", ["poisoned (Toxicity 4)", "Toxicity 4"])
def test_a_poison_after_a_blade(said):
    (dagger,) = foe("nwod", f"Attacks: Ritual dagger 1(L), dice pool 7, {said}")[0].gear
    assert [each.values for each in dagger.effects] == [{"poison": "Venom", "toxicity": 4}]


@pytest.mark.parametrize("written", ["poisoned knife", "poisoned stiletto 1(L)"])
def test_a_poisoned_knife_asks_for_its_poison(game, written):
    assert any("Name a poison" in each for each in foe(game, f"Weapons: {written}")[1])


@pytest.mark.parametrize("label", ["Armor", "Gear"])
def test_a_kevlar_vest_protects_in_every_game(label):
    character, skipped = foe("sundown", f"{label}: kevlar vest")
    assert (character.armor.number("ballistics"), len(skipped)) == (4, 1)


def test_a_weakness_needs_a_kind_of_creature():
    character, skipped = foe("awod", "Weakness: silver", name="Marla Krell - werewolf, runs the ring")
    assert (character.tags, skipped) == (("werewolf",), [])
    (doubt,) = foe("awod", "Weakness: silver")[1]
    assert "werewolf" in doubt and "vampire" not in doubt


def test_a_kind_of_creature_after_its_weakness():
    assert foe("awod", "Weakness: wood\nType: Vampire")[1] == []


@pytest.mark.parametrize("name", ["Sister Agnes - Nosferatu, runs the ring", "Sister Agnes (Nosferatu)"])
def test_a_clan_makes_a_vampire(game, name):
    character, _ = foe(game, "", name=name)
    assert (character.name, character.tags) == ("Sister Agnes", ("vampire",))


@pytest.mark.parametrize(
    ("said", "player"), [(" (PC)", None), (" (PC, played by Sam)", "Sam"), (" - played by Sam", "Sam")]
)
def test_a_player_character(game, said, player):
    character, _ = foe(game, "", name=f"Wren O'Dell{said}")
    assert (character.name, character.role, character.about.get("player")) == ("Wren O'Dell", "player", player)


def test_a_non_player_character_is_no_player_character(game):
    assert foe(game, "", name="Wren O'Dell (NPC)")[0].role == "foe"


def test_a_discipline_with_its_powers():
    assert foe("awod", "Disciplines: Celerity (Quickness), Mesmerism")[0].powers == (
        "Celerity",
        "Quickness",
        "Mesmerism",
    )


def test_an_explosive_under_a_short_name(game):
    assert [each.name for each in foe(game, "Gear: 2 molotovs")[0].gear] == ["Molotov Cocktail", "Molotov Cocktail 2"]


def test_a_printed_pool_that_the_traits_do_not_give():
    (doubt,) = foe("nwod", "Skills: Weaponry 2\nAttacks: Knife 1(L), 19 dice")[1]
    dice = doubt.removeprefix("Al: Knife has a pool of ").removesuffix(" by the sheet, and 19 as written.")
    assert foe("nwod", f"Skills: Weaponry 2\nAttacks: Knife 1(L), {int(dice)} dice")[1] == []


@pytest.mark.parametrize("joined", [", wears", "; also wears", ", and she wears", ", wearing", " but has"])
def test_armor_later_in_a_sentence(joined):
    assert foe("awod", f"Carries an SMG and a crowbar{joined} a kevlar vest")[0].armor.number("ballistics") == 4


@pytest.mark.parametrize(
    ("game", "own", "stray"),
    [
        ("nwod", "Brawl 4\nDefense 4, Health 7", "Combat pools: pistol 5 dice\nInit 8, Defense 2, Health 7"),
        ("sundown", "Combat 4", "Stats 2 4 4 3 4 5\nEdge 2\nCombat 3, Stealth 4"),
    ],
)
def test_an_unread_block_does_not_change_the_one_above(game, own, stray):
    character, skipped = foe(game, f"{own}\n\nLookout\n{stray}")
    assert character == foe(game, own)[0]
    assert any("Lookout" in each for each in skipped)


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        ("Combat 2\nMachine pistol, crowbar", ["Machine Pistol", "Crowbar"]),
        ("Tongue of the Serpent\nCrossbow w/ bolts, silver knife", ["Crossbow", "Silver Knife"]),
        ("Bite: damage 2, lethal\nThick hide (armor 1)", ["Bite", "Thick hide"]),
        ("Loves his shotgun", []),
        ("He never lets go of his\nshotgun", []),
    ],
)
def test_gear_with_no_label(lines, names):
    assert [each.name for each in foe("sundown", lines)[0].gear] == names


def test_a_line_that_begins_with_a_kind_of_creature_is_a_tag_and_a_concept():
    character, skipped = foe("sundown", "Witch, ER surgeon")
    assert (character.tags, character.about["concept"], skipped) == (("witch",), "Witch, ER surgeon", [])


def test_the_rest_of_a_half_understood_line_is_listed():
    character, skipped = foe("awod", "\nVampire hunter, Edge 2")
    assert (character.tags, character.traits["edge"]) == ((), 2)
    assert skipped == ["Al: “Vampire hunter” is only kept in the notes."]


@pytest.mark.parametrize(
    ("lines", "gear"),
    [
        ("Scoped rifle, kevlar shirt", ["Scoped rifle", "Kevlar Shirt"]),
        ("Sniper rifle, hidden on the roof", ["Sniper Rifle"]),
        ("Armed with 9mm pistols. Kevlar shirts.", ["9mm pistol", "Kevlar Shirt"]),
        ("Has a Glock 17 and a flak vest.", ["Glock 17", "Flak vest"]),
        ("carry knives, one has a frag grenade", ["Knife"]),
        ("Gear: knife, one of them has a shotgun", ["Knife"]),
        ("Bite: 2L\nthick hide (armor 1)", ["Bite", "Thick hide"]),
        ("Attacks: tentacle 3N\nSoak 11", ["Tentacle"]),
        ("Wearing: kevlar\nGear: flash-bang, C4", ["Kevlar", "Flashbang", "Plastic Explosive Charge"]),
        ("Stiletto (1L) coated in Toxic", ["Stiletto"]),
        ("Gear: kevlar vest under the robes, knife in his boot", ["Kevlar vest", "Knife"]),
        (".38s, flashlights, nightsticks", [".38", "Flashlight", "Nightstick"]),
        ("MP5, tear gas", ["MP5", "Tear Gas"]),
        ("Armor: kevlar shirt (hidden)", ["Kevlar Shirt"]),
        (
            "Gear: silenced .22, ka-bar, plate carrier, grenade (2)",
            ["Silenced .22", "Ka-bar", "Plate carrier", "Hand Grenade", "Hand Grenade 2"],
        ),
        ("Knife coated in paralytic poison; crossbow w/ wooden bolts", ["Knife", "Crossbow"]),
        ("- Bite: damage 2, venomous (Toxic)\n- Harpoon, damage 3, can be thrown", ["Bite", "Harpoon"]),
        ("Gear: 2 throwing knives", ["Throwing knife", "Throwing knife 2"]),
        ("Snub-nosed .38 in an ankle holster\nThin kevlar vest under his coat", ["Snub-nosed .38", "Thin kevlar vest"]),
        ("Sword cane (2L) dipped in fish toxin", ["Sword cane"]),
        ("gear - heavy pistol, crowbar", ["Heavy Pistol", "Crowbar"]),
        ("weapons - shotgun, knife", ["Shotgun", "Knife"]),
        ("Hates guns, loves knives", []),
        ("Runs the club.", []),
        ("Has a scar from a knife.", []),
    ],
)
def test_gear_as_notes_give_it(lines, gear):
    assert [each.name for each in foe("awod", lines)[0].gear] == gear


@pytest.mark.parametrize(
    "written",
    ["derringer loaded with silver", "crossbow + 12 silver bolts", "Desert Eagle (heavy pistol, silver bullets)"],
)
def test_what_a_gun_is_loaded_with(written):
    character, skipped = foe("awod", f"Weapons: {written}")
    assert [(each.kind, each.text("material")) for each in character.gear] == [("ranged", "silver")]
    assert not [each for each in skipped if "only kept" in each]


@pytest.mark.parametrize(
    ("concept", "tags"),
    [("elder vampire (Strigoi)", ("vampire",)), ("vampire hunter", ()), ("road captain, werewolf", ("werewolf",))],
)
def test_a_concept_that_ends_in_a_kind_of_creature_is_a_tag(concept, tags):
    assert foe("awod", "", f"Madame Zhu, {concept}")[0].tags == tags


@pytest.mark.parametrize(
    ("line", "tags"), [("Werewolf docker", ("werewolf",)), ("Vampire hunter", ()), ("Night nurse", ())]
)
def test_a_few_words_under_the_name_are_the_concept(line, tags):
    character, skipped = foe("sundown", "", f"Big Tam (PC)\n{line}")
    assert (character.about["concept"], character.tags, character.notes) == (line, tags, "")
    assert bool(skipped) == (line != "Night nurse")


def test_a_power_or_a_weapon_in_prose_is_not_passed_over():
    character, skipped = foe(
        "awod", "\nImmune to poison (Tongue of the Serpent). Envies Fortitude. Never drops that rifle."
    )
    assert character.powers == ("Tongue of the Serpent",)
    assert [any(word in each for each in skipped) for word in ("Serpent", "Powers: Fortitude", "“rifle”")] == [True] * 3


def test_venomous_with_its_poison_in_a_bracket():
    assert foe("awod", "Bite: damage 2, venomous (Toxic)")[0].gear[0].effects[0].text("poison") == "Toxic"


def test_a_monster_as_notes_give_it():
    lines = "Bite: 2L + venom (Toxicity 5)\nTail slap: 1B, knockdown\nClaw hammer: 1B\nSlimy hide: armor 2/1"
    character, _ = foe("nwod", lines, "** mother eel ** (the thing in the tank)")
    assert (character.name, character.armor.name) == ("Mother eel", "Slimy hide")
    assert [(each.name, each.flag("unarmed"), [one.kind for one in each.effects]) for each in character.weapons] == [
        ("Bite", True, ["venom"]),
        ("Tail slap", True, ["knockdown"]),
        ("Claw hammer", False, []),
    ]


def test_foes_with_no_numbers_are_listed():
    assert "Ready foes" in foe("awod", "\n2 guard dogs - use the book's Dog")[1][0]
    assert len(foe("awod", "\n2 hand grenades, knife")[0].gear) == 3


def test_a_pool_that_is_printed_for_a_weapon_already_counts_it():
    line = "Rooftop sniper: rifle 10 dice, Defense 2, Health 7, Init 5, armor 1/2"
    haul = read("nwod", f"Al\n{ROWS['nwod']}\n\n{line}")
    above, sniper = haul.cast
    assert (above.notes, sniper.name, sniper.overrides["pool"]) == ("", "Rooftop sniper", 5)
    assert [each.name for each in sniper.gear] == ["Rifle", "Armor"] and len(haul.skipped) == 1


def test_a_sentence_names_only_what_was_not_taken_from_it():
    character, skipped = foe("nwod", "\nCarries a .45 Colt, lockpicks and a Glock 17 (2L, 20/40/80, 10+1).")
    assert [(each.name, each.number("shots")) for each in character.gear] == [(".45 Colt", 8), ("Glock 17", 11)]
    assert [each for each in skipped if "only kept" in each] == ["Al: “lockpicks” is only kept in the notes."]


@pytest.mark.parametrize(
    ("line", "damage"),
    [("bite 1 + venom (Toxic)", 1), ("jaws 2 (Toxic)", 2), ("Gear: crossbow (bolts poisoned with Toxic)", 3)],
)
def test_a_bare_damage_and_its_poison(line, damage):
    (weapon,) = foe("sundown", f"Combat 3\n{line}")[0].gear
    assert (weapon.number("damage"), weapon.effects[0].text("poison")) == (damage, "Toxic")


@pytest.mark.parametrize(("heading", "name"), [("On the roof", "Snake Handler"), ("Silas Crowe", "Silas Crowe")])
def test_a_heading_is_a_name_unless_it_is_a_scenes(heading, name):
    haul = read("awod", f"## Al\n{ROWS['awod']}\n\n## {heading}\n\nSnake Handler\n{ROWS['awod']}")
    assert haul.cast[1].name == name and heading in haul.skipped[0]


def test_merits_with_no_label():
    assert foe("nwod", "- Brawl 4\n- Giant, Iron Stamina 1")[0].merits == {"Giant": 4, "Iron Stamina": 1}


def test_a_concept_before_traits_on_its_line():
    character, _ = foe("sundown", "", "June (PC)\nVampire courier. Potency 1, Edge 3")
    assert (character.about["concept"], character.tags, character.traits["edge"]) == (
        "Vampire courier",
        ("vampire",),
        3,
    )


def test_a_pool_that_is_part_spent():
    character, skipped = foe("nwod", "Vitae 3/5")
    assert (character.reserves, character.spent, skipped) == ({"Vitae": 5}, {"Vitae": 2}, [])


def test_traits_under_other_names():
    (made,) = read("awod", "Al\nVampire. Edge 4\nStr 4, Agil 4, Int 3, Log 2, Will 5, Char 3\nMelee 3 [swords]").cast
    assert (made.tags, made.specialties) == (("vampire",), {"combat": "swords"})
    assert [made.traits[key] for key in ("edge", "agility", "willpower", "charisma", "combat")] == [4, 4, 5, 3, 3]
    character, _ = foe("nwod", "Virtue: Faith / Vice: Pride / Morality 8")
    assert (character.about["vice"], character.traits["morality"]) == ("Pride", 8)


@pytest.mark.parametrize(
    ("written", "name", "role"),
    [
        ("Lookout\nCombat pool: 6\nRifle", "Lookout", "foe"),
        ("Lookout\nCombat pool 6, rifle w/ scope", "Lookout", "foe"),
        ("Lookout: combat pool 6, rifle", "Lookout", "foe"),
        ("Lookout - 6 dice, rifle with scope", "Lookout", "foe"),
        ("Gunmen ×3: pool 6, rifles", "Gunman", "template"),
        ("Guard, 2 of them\nDice pool 6, Health 7\nRifle", "Guard", "template"),
    ],
)
def test_a_foe_with_one_pool_stands_apart(written, name, role):
    above, minor, below = read("nwod", f"Al\n{ROWS['nwod']}\n\n{written}\n\nDr. Ada Marsh, M.D.\n{ROWS['nwod']}").cast
    assert (above.gear, above.notes, below.name) == ((), "", "Dr. Ada Marsh, M.D.")
    assert (minor.name, minor.role, minor.overrides["pool"], minor.gear[0].name) == (name, role, 6, "Rifle")


def test_someone_with_a_player_is_a_player_character(game):
    assert foe(game, "Player: Priya")[0].role == "player"


@pytest.mark.parametrize(
    ("written", "name", "concept"),
    [
        ("Old Sal\nCult priestess. Str 5, Dex 3, Sta 2\nOccult 4\nDagger 1L", "Old Sal", "Cult priestess"),
        ("## Old Sal\nCult priestess. Str 5, Dex 3, Sta 2\nOccult 4\nDagger 1L", "Old Sal", "Cult priestess"),
        ("Old Sal\nex-nun, bored; Str 5, Dex 3, Sta 2, Occult 4\nDagger 1L", "Old Sal", "Ex-nun, bored"),
        ("Old Sal, cult priestess. Str 5, Dex 3, Sta 2. Occult 4. Carries a dagger.", "Old Sal", "Cult priestess"),
        ("Runs at dawn\n\n2) Old Sal\nStr/Dex/Sta: 5/3/2\nOccult 4\nClaws & teeth: damage 3", "Old Sal", None),
        ("Weak to wood\n\nOld Sal\npriestess\nStr 5, Dex 3, Sta 2\nOccult 4\nDagger", "Old Sal", "Priestess"),
        ("Feral Dogs (pack of 3)\nStr 5, Dex 3, Sta 2\nOccult 4\nBite 1L", "Feral Dog", None),
        ("Old Sal: Str 5, Dex 3, Occult 4. Greatsword.", "Old Sal", None),
        ("Thugs - 4 of these\nStr 5, Dex 3, Sta 2\nOccult 4\nNumina: Terrify\nClaws (2 lethal)", "Thug", None),
        ("Old Sal: Str 5, Dex 3, Sta 2, Occult 4, dagger", "Old Sal", None),
        ("Old Sal / cult priestess\nStr 5, rest 2\nOccult 4\nDagger", "Old Sal", "Cult priestess"),
        ("Old Sal (priestess, Occult 4)\nPhysical 5/3/2\nDagger", "Old Sal", "Priestess"),
        ("Wharf Rat (smuggler mook, x3)\nAll stats 2 except Str 5\nOccult 4\nDagger", "Wharf Rat", "Smuggler mook"),
        ("Wharf Rats (3, hired)\nStr 5, Dex 3, Sta 2\nOccult 4\nNumina: Terrify\nDagger each", "Wharf Rat", "Hired"),
    ],
)
def test_a_described_foe_stands_apart(written, name, concept):
    above, made = read("nwod", f"Al\n{ROWS['nwod']}\n\n{written}").cast
    assert (above.gear, "Sal" in above.notes, above.traits.get("occult", 0)) == ((), False, 0)
    assert (made.name, made.about.get("concept")) == (name, concept)
    assert (made.traits["strength"], made.traits["occult"], [each.kind for each in made.gear]) == (5, 4, ["melee"])


def test_attributes_in_bulk_leave_skills_and_other_forms_alone():
    text = "Al\nStr 4, Dex 3, everything else 1\nBrawl 2, others 3\nGauru: Str 7, Dex 4, Sta 5"
    (made,) = read("nwod", text).cast
    assert [made.traits[key] for key in ("strength", "dexterity", "stamina", "wits", "brawl")] == [4, 3, 1, 1, 2]


def test_counted_bullets_and_a_poisonous_bite():
    character, _ = foe("awod", "- 2 hand grenades\n- 2 tear gas grenades\nBite: damage 2, poisonous (Toxic)")
    assert [each.kind for each in character.gear] == ["explosive", "explosive", "poison", "melee"]
    assert character.gear[-1].has_effect("venom")


@pytest.mark.parametrize(
    "written", ["Heavy pistol + kevlar vest", "Heavy pistol | Leather apron 1/0", "Rifle, thick hide armor 1"]
)
def test_armor_beside_a_weapon(written):
    assert [each.kind for each in foe("nwod", written)[0].gear] == ["ranged", "armor"]


@pytest.mark.parametrize(
    "name", ["Lady Vey, Daeva vampire (Potency 3)", "Vampire\nPotency 3", "Vey [Vampire]\nPotency 3"]
)
def test_a_creature_named_in_its_heading(name):
    character, _ = foe("sundown", "Has Vigor and Quickness.", name)
    assert (character.tags, character.traits["potency"], character.powers) == (("vampire",), 3, ("Quickness",))


def test_plain_kevlar_is_the_catalogs_kevlar():
    character, _ = foe("awod", "Gear: kevlar under the uniform")
    assert character.armor.id == world_of("awod").find("Kevlar Shirt", ["armor"]).id


def test_counted_poisons_and_riot_armor_with_no_label():
    character, _ = foe("awod", "Knife; 2 tranq darts; two vials of rat poison; riot armor")
    assert [each.name for each in character.gear] == ["Knife", "Tranq Dart", "Rat Poison", "Riot armor"]


@pytest.mark.parametrize("verb", ["Carries", "carries", "Has"])
def test_what_is_carried_is_not_part_of_the_list_above(verb):
    character, _ = foe("awod", f"Powers: Celerity, Quickness\n{verb} a submachine gun, a knife and two hand grenades")
    assert character.powers == ("Celerity", "Quickness")
    assert [each.kind for each in character.gear] == ["ranged", "melee", "explosive", "explosive"]


@pytest.mark.parametrize("label", ["poison", "venom"])
def test_a_bites_poison_in_a_bracket(label):
    character, remarks = foe("sundown", f"- Bite: damage 2, {label} (Toxic)")
    assert ([each.has_effect("venom") for each in character.gear], remarks) == ([True], [])


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("Dock thugs (x3) - extras, run if the mate goes down", "Dock thug"),
        ("Mr. Pell - first mate, steers the ferry for the Widow at night", "Mr. Pell"),
    ],
)
def test_a_name_with_a_long_remark_under_a_title(line, name):
    assert foe("sundown", "Combat 2", f"SALT FERRY - bad guys\n\n{line}")[0].name == name


@pytest.mark.parametrize(
    ("lines", "gear", "powers"),
    [
        ("Gear: knife\nruns if hurt", ["Knife"], ()),
        ("Gear: knife\nCarries a knife and a shotgun", ["Knife", "Shotgun"], ()),
        ("Gear: knife\nHe carries a shotgun.", ["Knife"], ()),
        ("Gear:\nknife\nlamp oil\nHeavy Pistol", ["Knife", "Lamp oil", "Heavy Pistol"], ()),
        ("Powers: Quickness\nLoves cats", [], ("Quickness",)),
        ("Powers: Quickness\nshotgun, knife", ["Shotgun", "Knife"], ("Quickness",)),
    ],
)
def test_a_short_line_that_ends_in_a_whole_item_was_not_wrapped(lines, gear, powers):
    character, _ = foe("awod", lines)
    assert ([each.name for each in character.gear], character.powers) == (gear, powers)


@pytest.mark.parametrize(
    ("game", "lines", "gear"),
    [
        ("awod", "Gear: lamp oil\n2 hand grenades", ["Lamp oil", "Hand Grenade", "Hand Grenade 2"]),
        ("awod", "Gear: knife\nAlso carries a shotgun", ["Knife", "Shotgun"]),
        ("awod", "Gear: lamp oil\nNever leaves the water", ["Lamp oil"]),
        ("awod", "claws (2)", ["Claws"]),
        ("nwod", "Attacks:\ntentacle 2B\nbite 3L", ["Tentacle", "Bite"]),
        ("nwod", f"Gear: {'string, ' * 12}lamp oil\nHeavy Pistol", ["Heavy Pistol"]),
    ],
)
def test_notes_with_no_commas_between_their_lines(game, lines, gear):
    assert [each.name for each in foe(game, lines)[0].gear][-len(gear) :] == gear


def test_a_virtue_and_vice_with_no_colons():
    character, _ = foe("nwod", "Merits: Quick Draw\nVirtue Justice, Vice Wrath")
    assert (list(character.merits), character.about) == (["Quick Draw"], {"virtue": "Justice", "vice": "Wrath"})


def test_gear_for_one_of_a_group_is_listed():
    assert any("one has a molotov" in each for each in foe("awod", "one has a molotov")[1])


def test_the_title_of_a_page_of_notes_is_nobodys_name():
    heading = "Foes for Thursday\n\nOld ghoul, hungry and stupid, attacks whoever is nearest to it"
    assert foe("awod", "Combat 2", heading)[0].name == "Old ghoul"


@pytest.mark.parametrize(
    ("game", "second"),
    [
        ("awod", "knife (poisoned with Toxic)"),
        ("awod", "knife coated with Toxic"),
        ("nwod", "knife (Toxicity 4)"),
        ("nwod", "stinger 1L (venom, Toxicity 5)"),
    ],
)
def test_a_poisoned_weapon_after_a_bite_keeps_its_poison(game, second):
    bite, other = foe(game, f"Attacks: Bite (damage 2), {second}")[0].gear
    assert ([each.kind for each in bite.effects], [each.kind for each in other.effects]) == ([], ["venom"])


def test_attacks_with_no_label_under_a_line_of_traits():
    character, _ = foe("nwod", "Size 6, Speed 9, Armor 2/1 (hide)\nBite 3 (L), Tail slap 1 (B)")
    assert [each.kind for each in character.gear] == ["armor", "melee", "melee"]


def test_a_heading_between_two_characters_is_in_the_notes_of_neither():
    haul = read("awod", f"Al\n{ROWS['awod']}\nOwes Bo money.\n\nTHE CELLAR\n\nBo\n{ROWS['awod']}")
    assert [(each.name, each.notes) for each in haul.cast] == [("Al", "Owes Bo money."), ("Bo", "")]
    assert any("THE CELLAR" in each for each in haul.skipped)


@pytest.mark.parametrize("power", ["Fortitude (4 dice)", "fortitude 4 dice", "Fortitude (+4 soak dice)"])
def test_fortitude_with_its_dice(power):
    character, skipped = foe("awod", f"Powers: Quickness, {power}")
    assert (character.traits["fortitude"], character.powers, skipped) == (4, ("Quickness", "Fortitude"), [])


@pytest.mark.parametrize(("rating", "dice"), [(3, None), (4, 4), (6, 6)])
def test_a_bare_number_beside_fortitude_is_its_dice_if_it_could_be(rating, dice):
    character, (doubt,) = foe("awod", f"Powers: Fortitude {rating}, Quickness")
    assert character.traits.get("fortitude") == dice and f"Fortitude {rating}" in doubt


def test_a_stake_is_a_wooden_weapon_and_names_begin_with_a_capital():
    stake, gun = foe("awod", "Gear: wooden stake, silenced SMG")[0].gear
    assert (stake.kind, stake.text("material"), gun.name) == ("melee", "wood", "Silenced SMG")


def test_everything_else_after_a_skill_fills_in_the_attributes():
    first, second = read("awod", "Al: all stats 3, Combat 4\n\nSniper: Agi 4, Combat 3, everything else 1. Rifle").cast
    assert (first.traits["combat"], first.gear) == (4, ())
    assert [second.traits[key] for key in ("agility", "combat", "logic")] == [4, 3, 1]


@pytest.mark.parametrize(
    ("name", "tags"), [("Brine zombies x4", ["zombie"]), ("Grey Ghost", []), ("Hunter of vampires x2", [])]
)
def test_a_common_name_that_ends_with_a_creature_gives_its_tag(name, tags):
    assert list(read("awod", f"{name}: all stats 3, Combat 2").cast[0].tags) == tags
