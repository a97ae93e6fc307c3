import re
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gloaming.rules.values import Refused, evolve
from tests.material import BLOCKS, PAWNBROKER, USHER, read

ATTRIBUTES = "Attributes: Intelligence 1, Wits 4, Resolve 2, Strength 3, Dexterity 3, Stamina 3, Presence 3, "
ATTRIBUTES += "Manipulation 1, Composure 2\n"


def only(game, text):
    (character,) = read(game, text).cast
    return character


def test_a_world_of_darkness_block():
    haul = read("nwod", PAWNBROKER)
    (vance,) = haul.cast
    assert vance.name == "Pawnbroker Vance"
    assert vance.traits == {
        "intelligence": 3,
        "wits": 3,
        "resolve": 2,
        "strength": 2,
        "dexterity": 3,
        "stamina": 2,
        "presence": 2,
        "manipulation": 4,
        "composure": 3,
        "morality": 4,
        "crafts": 3,
        "occult": 1,
        "firearms": 2,
        "larceny": 3,
        "animal_ken": 1,
        "subterfuge": 4,
    }
    assert vance.specialties == {"crafts": "Old Clocks", "larceny": "Fencing Goods"}
    assert vance.merits == {
        "Contacts (Thieves, Police)": 2,
        "Fighting Style: Boxing": 1,
        "Fast Reflexes": 2,
        "Iron Stamina": 1,
    }
    assert vance.about == {"virtue": "Prudence", "vice": "Greed"}
    assert vance.overrides == {"speed": 12}
    assert vance.armor.id == "armor:kevlar vest"
    assert [item.kind for item in vance.gear] == ["armor", "ranged", "thing", "thing"]
    assert (vance.notes, haul.skipped) == ("", [])


@pytest.mark.parametrize("game", ["awod", "sundown"])
def test_a_d6_block(game):
    haul = read(game, USHER)
    (usher,) = haul.cast
    assert usher.traits == {
        "strength": 3,
        "agility": 5,
        "intuition": 4,
        "logic": 2,
        "willpower": 3,
        "charisma": 1,
        "edge": 2,
        "potency": 1,
        "athletics": 3,
        "combat": 2,
        "stealth": 5,
        "animal_ken": 1,
        "research": 2,
    }
    assert "Strength 3 includes +1 from a power." in usher.notes
    assert usher.specialties == {"combat": "Flashlights", "research": "Old Films"}
    assert usher.merits == {"Silent Pictures": 5, "Fire Exits": 2}
    assert (usher.tags, usher.powers) == (("ghost",), ("Quickness", "Patience of the Mountains", "Hide From Notice"))
    gun, rope, stubs = usher.gear
    assert (gun.id, gun.number("damage"), gun.text("material")) == ("ranged:submachine gun", 4, "silver")
    assert (rope.kind, rope.number("damage"), rope.text("wound")) == ("melee", 1, "bashing")
    assert (stubs.kind, haul.skipped) == ("thing", [])


@pytest.mark.parametrize("reflowed", [False, True])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_wrapping_at_any_width_changes_nothing(game, reflowed, gap):
    name, *lines = BLOCKS[game].replace("**", "").replace("### ", "").splitlines()
    clean = only(game, BLOCKS[game])
    for width in range(14, 100):
        wrapped = "\n".join(textwrap.fill(each, width) for each in ([" ".join(lines)] if reflowed else lines))
        haul = read(game, f"{name}\n{wrapped}{gap}Thug 2\n{wrapped}")
        assert (haul.cast, haul.skipped) == ([clean, evolve(clean, name="Thug 2")], []), wrapped


@given(st.sampled_from(["nwod", "awod"]), st.randoms())
def test_a_line_can_break_at_any_space(game, random):
    name, _, body = BLOCKS[game].partition("\n")
    broken = re.sub(" +", lambda _: random.choice("   \n"), body)
    assert only(game, f"{name}\n{broken}") == only(game, BLOCKS[game]), broken


@pytest.mark.parametrize(
    "dress",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace("Subterfuge", "Subter-\nfuge").replace("Reflexes", "Reﬂexes"),
        lambda text: "## " + re.sub(r"(?m)^([\w ]+):", r"* **\1:**", text),
        lambda text: re.sub(r"(?m)^([\w ]+):", r"- **\1**:", text).replace("Vance\n", "Vance\n=====\n"),
        lambda text: re.sub(r"(?m)^([\w ]+):", r"'''\1:'''", text).replace(
            "Pawnbroker Vance", "== Pawnbroker Vance =="
        ),
        lambda text: re.sub(r"(?m)^([\w ]+):", r"[b]\1:[/b]", text),
        lambda text: re.sub(r"(?m)^([\w ]+):", lambda label: label[0].upper(), text),
        lambda text: re.sub(r"(?m)^([\w ]+):", lambda label: label[0].lower(), text),
        lambda text: re.sub(r"(?<=[a-z)]) ([1-4])(?=,|\n| \()", lambda n: " " + "•" * int(n[1]), text),
        lambda text: re.sub(r"(?<=[a-z)]) ([1-4])(?=,|\n| \()", lambda n: " " + ("●" * int(n[1])).ljust(5, "○"), text),
        lambda text: re.sub(r"(?<=\d), (?=[A-Z])", "\n* ", re.sub(r"(Attributes|Skills|Merits): ", r"\1:\n* ", text)),
        lambda text: textwrap.indent(text, "> "),
        lambda text: f"```\nName: {text}```",
    ],
)
def test_markup_and_dots_change_nothing(dress):
    haul = read("nwod", dress(PAWNBROKER))
    assert (haul.cast, haul.skipped) == ([only("nwod", PAWNBROKER)], [])


@pytest.mark.parametrize(
    "line",
    [
        "S: 3 A: 4 I: 2 L: 1 W: 5 C: 2",
        "S: 3, A: 4, I: 2, L: 1, W: 5, C: 2",
        "S3 A4 I2 L1 W5 C2",
        "**S:** 3; **A:** 4; **I:** 2; **L:** 1; **W:** 5; **C:** 2",
        "Strength 3, Agility 4, Intuition 2\nLogic 1, Willpower 5, Charisma 2",
        "Str: 3\nAgi: 4\nInt: 2\nLog: 1\nWil: 5\nCha: 2",
    ],
)
def test_ways_to_write_attributes(line):
    assert list(only("awod", f"Moth\n{line}").traits.values()) == [3, 4, 2, 1, 5, 2]


def test_ranges_take_the_low_end_and_say_so():
    haul = read("sundown", "### Ogres\nThey are large.\n\nS: 5/10, A: 1/5, I: 2/5, L: 1/3, W: 3/8, C: 1/6\n")
    (ogre,) = haul.cast
    assert (ogre.role, list(ogre.traits.values())) == ("template", [5, 1, 2, 1, 3, 1])
    assert haul.skipped == ["Ogres: Its Attributes are ranges, so the low end of each is taken."]


def test_prose_goes_to_the_right_notes_and_other_text_is_listed():
    text = f"""# Chapter Two
Things that live in the park.

### Old Fox
_"Mine."_

Strength of will keeps it
alive, and little else.

S: 1; A: 3; I: 3; L: 1; W: 4; C: 2

**Skills:**Stealth 4; Juggling 2
It limps in cold weather, and hides when it rains.

**Speed:** 120m

#### Old Fox Starting Powers

Basic Powers

* Quickness (Basic Celerity)
* Nimble Feet (Basic Celerity)

### Weather
It rains.

{USHER}"""
    haul = read("awod", text)
    fox, usher = haul.cast
    assert (fox.name, fox.powers, usher) == ("Old Fox", ("Quickness", "Nimble Feet"), only("awod", USHER))
    assert fox.notes.splitlines() == [
        '"Mine."',
        "Strength of will keeps it alive, and little else.",
        "Juggling 2",
        "It limps in cold weather, and hides when it rains.",
        "Speed: 120m",
    ]
    assert [re.search("“(.*)”", each)[1] for each in haul.skipped] == [
        "Chapter Two",
        "Weather",
        "Juggling 2",
        "Speed: 120m",
    ]


def test_a_books_columns_with_no_blank_lines():
    block = (
        "{}\nQuote: “Move along.”\nBackground: He has walked this beat since the\nGreat Flood\nand knows it well.\n"
        + ATTRIBUTES
        + "Skills: Brawl 2, Firearms 3\nSize: 6\nMerits: Giant 4\nHealth: 9\nWeapons/Attacks:\n"
        "Type Damage Range Shots Special Dice Pool\n"
        "Model 19 (light pistol) 2 (L) 25/50/100 15+1 — 8\n"
        "Nightstick 2 (B) — — Knockout 4\n"
        "Bite 1L – – – 6\n"
        "Armor: 1/2 (service vest, bulletproof)\n"
    )
    haul = read("nwod", block.format("Beat Cop") + block.format("Sergeant Hale"))
    cop, sergeant = haul.cast
    assert (cop.name, sergeant, haul.catalog, haul.skipped) == ("Beat Cop", evolve(cop, name="Sergeant Hale"), [], [])
    pistol, stick, bite, vest = cop.gear
    assert [pistol.values[key] for key in ("damage", "short", "long", "shots", "strength")] == [2, 25, 100, 16, 2]
    assert (stick.kind, stick.text("wound"), stick.has_effect("knockout")) == ("melee", "bashing", True)
    assert bite.flag("unarmed")
    assert (vest.name, vest.worn, vest.number("ballistic"), vest.flag("bulletproof")) == ("Service vest", True, 2, True)
    assert (cop.traits["size"], cop.overrides) == (5, {})
    assert "since the Great Flood and knows" in cop.notes


def test_a_wikis_weapons_table_is_carried_and_a_titled_one_is_for_the_catalog():
    table = "| Type | Damage | Range | Dice Pool |\n|---|---|---|---|\n| Knife | 2 (L) | – | 5 |\n"
    haul = read("nwod", f"## Stray\n{ATTRIBUTES}\n{table}\nMelee weapons\nName | Damage\nOar | 2B\n")
    assert [(item.name, item.number("damage")) for item in haul.cast[0].gear] == [("Knife", 2)]
    assert [item.name for item in haul.catalog] == ["Oar"]


def test_traits_set_out_as_on_a_sheet_or_in_a_wikis_table():
    rows = [["Intelligence", "Strength", "Presence"], ["Wits", "Dexterity", "Manipulation"]]
    rows += [["Resolve", "Stamina", "Composure"]]
    sheet = "\n".join("  ".join(f"{name}.....●●●○○" for name in row) for row in rows)
    table = "| Mental | Physical | Social |\n|---|---|---|\n" + "".join(
        f"| {' 3 | '.join(row)} | 3 |\n" for row in rows
    )
    haul = read("nwod", f"Ann\n{sheet}\n\n## Bo\n{table}")
    assert [(each.name, list(each.traits.values())) for each in haul.cast] == [("Ann", [3] * 9), ("Bo", [3] * 9)]


def test_a_gun_is_not_mistaken_for_its_ammunition():
    gun, bullets = only("awod", "Al\nS: 2; A: 2\nEquipment: Old Colt (silver bullets) [3], Silver Bullets").gear
    assert (gun.kind, gun.number("damage"), gun.text("material"), bullets.kind) == ("ranged", 3, "silver", "ammunition")


@pytest.mark.parametrize(
    "prose", ["Hates cats.", "Tired, mean and hungry, he waits.", "He sleeps by day", "“Go away.”"]
)
def test_prose_after_any_line_is_a_note(game, prose):
    lines, clean = BLOCKS[game].splitlines(), only(game, BLOCKS[game])
    for at in range(1, len(lines) + 1):
        found = only(game, "\n".join([*lines[:at], prose, *lines[at:]]))
        assert prose in found.notes
        assert evolve(found, notes="") == evolve(clean, notes=""), lines[at - 1]


def test_what_is_assumed_is_said():
    haul = read("awod", "Tinker\nS: 2; A: 300; I: 2\nBackgrounds: Tin\nEquipment: a long knife [3], Nail Gun [2], Car")
    said = "\n".join(haul.skipped)
    for words in ("Agility must be from 0 to 100", "Agility, Logic, Willpower and Charisma", "“Tin” has no rating"):
        assert words in said
    assert "taken as the catalog's Knife" in said
    assert "taken as a ranged weapon" in said
    assert [item.kind for item in haul.cast[0].gear] == ["melee", "ranged", "thing"]


@pytest.mark.parametrize("name", ["<b>Zoë</b>", "=1+1", "A|b", "李", "A&B", "Mr. K.", "Combat Medic", "Rat king"])
def test_names_stay_text(game, name):
    body = BLOCKS[game].partition("\n")[2]
    assert [each.name for each in read(game, f"{name}\n{body}\nOther\n{body}").cast] == [name, "Other"]
    assert [each.name for each in read(game, f"Other\n{body}\n{name}\n{body}").cast] == ["Other", name]


def test_a_repeated_name_is_numbered():
    haul = read("nwod", PAWNBROKER * 3)
    assert [each.name for each in haul.cast] == ["Pawnbroker Vance", "Pawnbroker Vance 2", "Pawnbroker Vance 3"]
    assert len(haul.skipped) == 2


def test_another_games_block_is_named_as_such():
    with pytest.raises(Refused, match="those of aWoD or After Sundown"):
        read("nwod", USHER)
    haul = read("awod", f"## {PAWNBROKER}\n{USHER}")
    assert haul.cast == [only("awod", USHER)]
    assert "“Pawnbroker Vance” is left out: Its Attributes are those of World of Darkness" in haul.skipped[0]
