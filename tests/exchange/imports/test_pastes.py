"""Several foes and their gear, as notes and forum posts give them."""

import pytest

from gloaming import rulesets
from gloaming.exchange.imports.haul import plan
from gloaming.rules.character import Character
from gloaming.rules.world import Chronicle, World
from tests.material import read

D6 = "Str 3, Agi 3, Int 2, Log 1, Wil 2, Cha 2"
ROWS = {"nwod": "Int 1, Wits 2, Res 2, Str 3, Dex 2, Sta 3, Pre 2, Man 1, Com 2", "awod": D6, "sundown": D6}
NAMES = ["Dock Thug", "Harbor Sniper", "Vic"]
LAYOUTS = [
    "{name}\n{row}\nSkills: {skills}",
    "{name}:\n{row}\nSkills: {skills}\nGear: Knife",
    "**{name}**\n{row}\n{skills}",
    "**{name}:**\n{row}\nSkills: {skills}",
    "[b]{name}[/b]\n[i]Works the pier.[/i]\n{row}\n[b]Skills:[/b] {skills}",
    "{name}\nWorks the pier at night.\n{row}\nSkills: {skills}\nRuns if hurt.",
    "{name}\nStats: {row}\nSkills: {skills}",
    "{name}\nBase stats: {row}\nSkills: {skills}",
    "{name}\nSkills: {skills}\n{row}",
    "{name}: {row}, {skills}",
    "{name}: big and slow. {row}, {skills}",
    "{name} - {row}; {skills}",
    "{name} — {row}. Skills: {skills}. Gear: Knife",
    "{name} - Attributes: {row}. Skills: {skills}",
    "{name} ({row}) {skills}",
    "{name} | {row} | {skills}",
    "{name} {row} {skills}",
    "- {name}: {row}, {skills}",
    "* **{name}** {row}, {skills}",
    "- {name}\n  - {row}\n  - Skills: {skills}",
    "{place}. {name}\n{row}\nSkills: {skills}",
    "{place}. {name}\n{row}\nSkills: {skills}\nGear:\n- Knife",
    "{place}) {name}: {row}, {skills}",
    "## {place}. {name}\n{row}\nSkills: {skills}",
]


def paste(game, layout, gap):
    return gap.join(
        layout.format(name=name, row=ROWS[game], place=place, skills=f"Athletics {place}, Stealth 2")
        for place, name in enumerate(NAMES, 1)
    )


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_foe_is_a_character(game, layout):
    clean = read(game, f"Al\n{ROWS[game]}, Stealth 2").cast[0].traits
    for gap in ("\n", "\n\n"):
        haul = read(game, paste(game, layout, gap))
        assert [(each.name, each.traits) for each in haul.cast] == [
            (name, clean | {"athletics": place}) for place, name in enumerate(NAMES, 1)
        ]
        assert haul.skipped == []


@pytest.mark.parametrize("name", ["{name} (x3)\n", "{name} x3\n", "3x {name}\n", "{name} (×3): "])
def test_a_counted_foe_is_a_template(game, name):
    haul = read(game, paste(game, name + "{row}\nSkills: {skills}", "\n"))
    assert [(each.name, each.role) for each in haul.cast] == [(each, "template") for each in NAMES]
    assert "Add 3 copies" in haul.skipped[0]


def test_attributes_given_again_in_another_notation_start_a_character():
    rows = [
        D6,
        "S: 5; A: 4; I: 3; L: 3; W: 4; C: 3",
        "Agility 4 Strength 2 Intuition 3\nLogic 3 Willpower 3 Charisma 2",
    ]
    rows += ["Log: 1\nCha: 2\nStr: 4\nAgi: 4\nInt: 2\nWil: 5"]
    haul = read("awod", "\n\n".join(f"Foe {place}\n{row}\nSkills: Combat 2" for place, row in enumerate(rows)))
    assert ([each.traits["strength"] for each in haul.cast], haul.skipped) == ([3, 5, 2, 4], [])


def test_a_name_can_have_a_description_after_it(game):
    haul = read(game, paste(game, "{name}: works the pier\n{row}", "\n\n"))
    assert [(each.name, each.about["concept"]) for each in haul.cast] == [(name, "Works the pier") for name in NAMES]


def test_foes_with_no_names_stay_apart(game):
    haul = read(game, paste(game, "{row}\nSkills: {skills}", "\n"))
    assert [each.traits["athletics"] for each in haul.cast] == [1, 2, 3]


@pytest.mark.parametrize("form", ["Gauru: Str 6, Dex 3, Sta 5", "Enraged, he has Str 6, Dex 3, Sta 5."])
def test_another_form_is_told_and_is_no_character(form):
    haul = read("nwod", f"Al\n{ROWS['nwod']}\n\n{form}")
    assert [each.traits["strength"] for each in haul.cast] == [3]
    assert "only kept in the notes" in haul.skipped[0]


@pytest.mark.parametrize(
    ("written", "gear", "told"),
    [
        ("heavy pistol, and a knife", [("Heavy Pistol", "ranged", ""), ("Knife", "melee", "")], ""),
        ("2 Hand Grenades", [("Hand Grenade", "explosive", ""), ("Hand Grenade 2", "explosive", "")], ""),
        ("Flashbang (2)", [("Flashbang", "explosive", ""), ("Flashbang 2", "explosive", "")], ""),
        ("Tranq Dart x3", [("Tranq Dart", "poison", "Number carried: 3")], ""),
        ("two knives", [("Knife", "melee", "Number carried: 2")], "there are 2"),
        ("Rifle with bayonet", [("Rifle", "ranged", "bayonet")], "“bayonet” is only kept"),
        ("Knife (poisoned)", [("Knife", "melee", "poisoned")], "“poisoned” is only kept"),
        ("Rusty knife", [("Rusty knife", "melee", "")], "taken as the catalog's Knife"),
        ("rubber knife", [("Rubber knife", "thing", "")], "If it is the catalog's Knife"),
        ("leather jacket", [("Leather jacket", "thing", "")], "on an Armor line"),
        ("9mm pistol", [("9mm pistol", "ranged", "")], "taken as the catalog's Light Pistol"),
        ("Lockpicks (+2 dice), Car keys", [("Lockpicks", "thing", "+2 dice"), ("Car keys", "thing", "")], ""),
    ],
)
def test_gear_as_people_write_it(written, gear, told):
    haul = read("sundown", f"Al\n{D6}\nGear: {written}")
    assert [(each.name, each.kind, each.notes) for each in haul.cast[0].gear] == gear
    assert [told in each for each in haul.skipped] == [True] * bool(told)


def test_what_a_weapon_is_with_or_made_of_is_set():
    haul = read("awod", f"Al\n{D6}\nGear: Rifle with a scope, silver knife")
    rifle, knife = haul.cast[0].gear
    assert (rifle.flag("scope"), knife.name, knife.text("material"), haul.skipped) == (
        True,
        "Silver Knife",
        "silver",
        [],
    )


@pytest.mark.parametrize("pool", [", dice pool 9", " Dice Pool: 9", "; 9 dice", " (pool 9)"])
def test_a_dice_pool_belongs_to_its_weapon(pool):
    haul = read("nwod", f"Dog\n{ROWS['nwod']}\nSkills: Brawl 4\nAttacks: Bite 2 (L){pool}")
    (bite,) = haul.cast[0].gear
    assert (bite.name, bite.number("damage"), bite.notes, haul.skipped) == ("Bite", 2, "Dice Pool: 9", [])


def test_a_clash_is_not_given_an_extras_name():
    world = World(rulesets.load("awod"), Chronicle("", "awod"))
    for name, role in (("Thug", "template"), ("Thug 1", "extra"), ("Thug 2", "extra")):
        world.characters[name] = Character(name, name, role)
    assert [each.remark for each in plan(world, read("awod", f"Thug\n{D6}").cast)] == ["Added as Thug 3"]


@pytest.mark.parametrize(
    ("written", "name", "role", "concept"),
    [
        ("Silas Crowe, the smuggler king", "Silas Crowe", "foe", "The smuggler king"),
        ("Silas Crowe — The Smuggler King", "Silas Crowe", "foe", "The Smuggler King"),
        ("Silas Crowe, smuggler", "Silas Crowe", "foe", "Smuggler"),
        ("Dock Thug (x3), a hired hand", "Dock Thug", "template", "A hired hand"),
        ("Silas Crowe, Jr.", "Silas Crowe, Jr.", "foe", None),
        ("Crowe, Silas", "Crowe, Silas", "foe", None),
        ("Wolf, dire", "Wolf, dire", "foe", None),
        ("Wolf (old, half blind)", "Wolf", "foe", "Old, half blind"),
        ("Wolf (dire)", "Wolf (dire)", "foe", None),
        ("Harlan Voss (cult leader)", "Harlan Voss", "foe", "Cult leader"),
        ("Harlan Voss (Wren's father)", "Harlan Voss", "foe", "Wren's father"),
        ("Police Officer (Veteran)", "Police Officer (Veteran)", "foe", None),
        ("Mother Lachesis - Nosferatu poisoner", "Mother Lachesis", "foe", "Nosferatu poisoner"),
        ("Zombie - Shambler", "Zombie - Shambler", "foe", None),
        ("Dock Thug (extra)", "Dock Thug", "template", None),
        ("Dock Thug - Minion", "Dock Thug", "template", None),
        ("2 Dock Thugs", "Dock Thug", "template", None),
        ("2 Dock Thugs:", "Dock Thug", "template", None),
        ("Cultists (4)", "Cultist", "template", None),
        ("James (9)", "James (9)", "foe", None),
        ("CULTISTS (4)", "Cultist", "template", None),
        ("3 Men in Black", "Man in Black", "template", None),
        ("Wolves (6)", "Wolf", "template", None),
        ("12 Zombies", "Zombie", "template", None),
        ("Mercenaries (4)", "Mercenary", "template", None),
        ("Dock heavies (4)", "Dock heavy", "template", None),
        ("Dock thugs x4", "Dock thug", "template", None),
        ("Guards (x4) - bored, underpaid", "Guard", "template", "Bored, underpaid"),
        ("Mother Eel -- boss", "Mother Eel", "foe", "Boss"),
        ("Mother Eel [leviathan]", "Mother Eel", "foe", "Leviathan"),
        ("Viktor Dragan - Gang Leader", "Viktor Dragan", "foe", "Gang Leader"),
        ("Detective Ruiz (NPC)", "Detective Ruiz", "foe", None),
        ("Wick (PC) - burglar", "Wick", "player", "Burglar"),
        ("Wick (played by Sam), burglar", "Wick", "player", "Burglar"),
        ("Wick (PC, burglar)", "Wick", "player", "Burglar"),
        ("Wick [PC] — burglar, played by Dee", "Wick", "player", "Burglar"),
        ("\nBOSS: Madame Zhu, smuggler", "Madame Zhu", "foe", "Smuggler"),
        ("\nPC: Wick", "Wick", "player", None),
        ("\nThe opposition\nSilas Crowe", "Silas Crowe", "foe", None),
        ("Thugs 1-3", "Thug", "template", None),
        ("Hatchetmen (4 of them, disposable)", "Hatchetman", "template", "Disposable"),
        ("Two cops", "Cop", "template", None),
        ("Two Guns", "Two Guns", "foe", None),
        ("3 Witches", "Witch", "template", None),
        ("Vic (9)", "Vic (9)", "foe", None),
        ("Marcus (12)", "Marcus (12)", "foe", None),
        ("Ada Jones (42)", "Ada Jones (42)", "foe", None),
    ],
)
@pytest.mark.parametrize("above", ["", "Skills: Stealth 2\n", "Gear: Knife\n", "Gear: Knife\n\n"])
def test_a_name_can_hold_a_count_and_a_concept(game, above, written, name, role, concept):
    _, foe = read(game, f"Al\n{ROWS[game]}\n{above}{written}\n{ROWS[game]}").cast
    assert (foe.name, foe.role, foe.about.get("concept")) == (name, role, concept)


@pytest.mark.parametrize(
    ("prose", "listed"),
    [
        ("Its bite carries a venom (Toxicity 4).", True),
        ("It gets +2 in the water.", True),
        ("Its touch does 2 lethal a turn.", True),
        ("Its touch burns for 2L.", True),
        ("In the dark it rolls three extra dice.", True),
        ("When it is angry it has a Strength of\n6 until dawn.", True),
        ("It drowned in 1974 at the age of 31, off Pier 9.", False),
        ("It has 2 sisters and worked 9-5.", False),
    ],
)
def test_prose_with_game_numbers_is_listed(game, prose, listed):
    haul, sentence = read(game, f"Al\n{ROWS[game]}\n\nIt is old. {prose}"), prose.replace("\n", " ")
    assert haul.cast[0].notes == f"It is old. {sentence}"
    assert haul.skipped == [f"Al: “{sentence}” is only kept in the notes."] * listed


@pytest.mark.parametrize(
    ("written", "gear"),
    [
        ("Knife and Rope", [("Knife", "melee"), ("Rope", "thing")]),
        ("Rope & a knife", [("Rope", "thing"), ("Knife", "melee")]),
        ("Rifle with scope and Knife", [("Rifle", "ranged"), ("Knife", "melee")]),
        ("Rifle with scope and sling", [("Rifle", "ranged")]),
        ("Knife (old and bent)", [("Knife", "melee")]),
        ("Needle and thread", [("Needle and thread", "thing")]),
        ("Hook and Line [2N]", [("Hook and Line", "melee")]),
        ("Oar [2N] and Gaff [1N]", [("Oar", "melee"), ("Gaff", "melee")]),
    ],
)
def test_gear_joined_by_and(written, gear):
    assert [(each.name, each.kind) for each in read("awod", f"Al\n{D6}\nGear: {written}").cast[0].gear] == gear


RATINGS = [" 2", " ••", " ●●○○○", " (2)", " (••)", " - 2", " x2", " 2 dots", " (2 dots)", "••", " +2"]


@pytest.mark.parametrize("rating", [*RATINGS, ": 2"])
def test_a_merit_counts_however_it_is_rated(rating):
    haul = read("nwod", f"Al\n{ROWS['nwod']}\nMerits: Giant 4, Fast Reflexes{rating}, Resources 1")
    assert (haul.cast[0].merit("fast reflexes"), haul.skipped) == (2, [])


@pytest.mark.parametrize("rating", [*RATINGS, " 3 (self only)", " (self only)"])
@pytest.mark.parametrize("power", ["Celerity", "Fortitude"])
def test_a_rated_power_counts_and_its_rating_is_told(power, rating):
    haul = read("awod", f"Al\n{D6}\nPowers: Quickness, {power}{rating}, Blur")
    assert all(map(haul.cast[0].has_power, ("quickness", power.lower(), "blur")))
    assert [f"counts as plain {power}" in each for each in haul.skipped] == [True]


def test_fortitude_with_a_colon_is_its_dice():
    haul = read("awod", f"Al\n{D6}\nPowers: Quickness, Fortitude: 4, Blur")
    assert (haul.cast[0].traits["fortitude"], haul.cast[0].powers, haul.skipped) == (4, ("Quickness", "Blur"), [])


def test_rated_powers_that_the_rules_lack_are_told_once():
    haul = read("nwod", f"Al\n{ROWS['nwod']}\nDisciplines: Resilience 2, Vigor ••")
    assert haul.cast[0].powers == ("Resilience 2", "Vigor ••")
    assert haul.skipped == ["Al: No roll is changed by “Resilience 2, Vigor ••”. Apply powers by hand."]


@pytest.mark.parametrize("label", ["", "Gear: "])
def test_ammunition_is_carried_with_or_without_a_label(label):
    haul = read("awod", f"Al\n{D6}\n{label}hunting rifle w/ scope, silver bullets; knife")
    assert [each.kind for each in haul.cast[0].gear] == ["ranged", "ammunition", "melee"]


@pytest.mark.parametrize(
    ("top", "name"),
    [
        ("## Cannery, night\n\nCannery guard x4\n", "Cannery guard"),
        ("## Water tower\n\nLookout Pruitt: ", "Lookout Pruitt"),
        ("## Water tower\n\nLookout Pruitt\n", "Lookout Pruitt"),
        ("## Vic Marsh\n\nRed Room Bouncer\n", "Vic Marsh"),
        ("## Night nurse\n\nAlways tired\n", "Night nurse"),
    ],
)
def test_a_scenes_heading_names_nobody(top, name):
    assert [each.name for each in read("awod", top + D6).cast] == [name]


@pytest.mark.parametrize(("name", "kind"), [("taser", "ranged"), ("stun gun", "melee")])
def test_a_taser_is_an_electric_weapon_with_its_shocks_damage(name, kind):
    (item,) = read("awod", f"Al\n{D6}\nGear: {name}").cast[0].gear
    assert (item.kind, item.number("damage"), item.text("wound"), item.flag("electric")) == (kind, 4, "bashing", True)


def test_a_range_band_beside_a_weapon_is_read():
    (gun,) = read("awod", f"Al\n{D6}\nAttacks: harpoon gun (damage 4, range Way Out)").cast[0].gear
    assert (gun.text("accurate"), gun.text("reach"), gun.notes) == ("way_out", "way_out", "")


def test_a_rating_after_the_vice_needs_no_comma():
    (al,) = read("nwod", f"Al\n{ROWS['nwod']}\nVirtue: Justice  Vice: Wrath  Morality 5").cast
    assert (al.about["vice"], al.traits["morality"]) == ("Wrath", 5)


def test_fortitudes_dice_on_a_line_of_their_own_leave_no_stray_word():
    haul = read("awod", f"Al\n{D6}\nFortitude 4 dice")
    assert (haul.cast[0].traits["fortitude"], haul.cast[0].notes, haul.skipped) == (4, "", [])


def test_a_bite_with_only_its_pool_is_a_weapon():
    haul = read("nwod", "Junkyard dog x2: bite 6 dice, Health 6, Def 3")
    (bite,) = haul.cast[0].gear
    assert (bite.name, bite.text("wound"), bite.flag("unarmed")) == ("Bite", "lethal", True)
    assert any("With its weapon, that makes 6." in each for each in haul.skipped)


def test_legs_are_part_of_the_body_and_a_stick_of_dynamite_is_dynamite():
    legs, stick = read("nwod", f"Al\n{ROWS['nwod']}\nLegs 1B\nGear: 1 stick of dynamite").cast[0].gear
    assert legs.flag("unarmed") and (stick.name, stick.kind) == ("Dynamite", "explosive")


@pytest.mark.parametrize(("kind", "tags"), [("vampire luminary", ("vampire",)), ("vampire hunter", ())])
def test_a_kind_after_a_title_and_a_dash_gives_its_tag(kind, tags):
    assert read("awod", f"Lazare, the Harbourmaster - {kind}\n{D6}").cast[0].tags == tags


def test_no_edge_does_not_swallow_the_skill_below_it():
    haul = read("awod", "Goon\nStr 3 Agi 3 Int 2 Log 1 Wil 2 Cha 1, no Edge\nCombat 2, Athletics 2")
    assert (haul.cast[0].traits["combat"], haul.skipped) == (2, [])


def test_a_note_on_morale_is_nothing_to_check():
    haul = read("awod", f"Al\n{D6}\nNotes: an aunt. Flees at 6 boxes.")
    assert "Flees at 6 boxes" in haul.cast[0].notes and haul.skipped == []
