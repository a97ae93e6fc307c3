"""The dialog names who and what is meant, and nothing that is beside the point."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from gloaming.rules import board, cast, conditions, describe, roster, turns
from gloaming.rules.dice import LoadedDice
from gloaming.rules.risks import risks
from gloaming.rules.values import evolve
from gloaming.rules.wording import DAY, HOUR, MINUTE
from gloaming.ui.resolve.story import offset
from tests import gui
from tests.resolving import action, open_dialog, press, shown, story
from tests.tables import named, person


def test_a_wait_has_a_heading_where_its_clock_starts_over(nwod):
    nwod.perform(action(nwod.world, "damage", "", "Ann", "Bob", amount=2, type="bashing"))
    nwod.do("End", turns.end_fight)
    lines = story(open_dialog(nwod, "wait", duration=DAY))
    at = lines.index("Meanwhile, the others:")
    assert "Ann" in lines[at - 1] and "Bob" in lines[at + 1]


def test_an_offset_just_short_of_a_day_is_rounded():
    told = [offset(each) for each in (2 * DAY - 14 * MINUTE, 2 * DAY - 2 * HOUR, 23 * HOUR, 2 * DAY)]
    assert told == ["+2 days", "+1 day 22 h", "+23 h", "+2 days"]


def test_a_digit_is_the_height_of_a_plain_fall(desk):
    dialog = open_dialog(desk, "fall", "", "Bob")
    press(dialog, "12")
    assert gui.find(dialog, "Height").value() == 12


def test_the_title_has_no_gap_for_a_missing_target(awod):
    assert open_dialog(awod, "first_aid", "Cy").windowTitle() == awod.rules.verbs["first_aid"].label


def test_a_hazards_only_victim_is_named_in_the_title_alone(awod):
    assert not any("· bob" in each.lower() for each in gui.texts(open_dialog(awod, "poison", "", "Bob")))


def test_edge_is_offered_only_to_a_victim_who_has_some(awod):
    offered = [{"Target spends Edge"} <= shown(open_dialog(awod, "poison", "", who)) for who in ("Ann", "Bob")]
    assert offered == [True, False]


def test_the_foot_follows_an_open_list(desk):
    dialog = open_dialog(desk, "explosion")
    assert dialog.problem.text()
    gui.click(dialog, "Target")
    gui.click(dialog, "All Party")
    assert "caught" not in dialog.problem.text()
    press(dialog, Qt.Key.Key_Return)


def test_a_bursts_bystander_is_named_before_the_roll(nwod):
    grapple = action(nwod.world, "grapple", "Cy", "Bob")
    nwod.campaign.perform(grapple, LoadedDice(3))
    assert conditions.partners(nwod.world.characters[grapple.by])
    dialog = open_dialog(nwod, "attack", "Ann", "Bob", weapon="Assault Rifle", burst="long")
    texts = [each.lower() for each in gui.texts(dialog)]
    assert {"also in the line of fire: cy.", "attack on cy", "attack on bob"} <= set(texts)
    gui.type_in(dialog, "Attack on Bob result", 0)
    gui.type_in(dialog, "Attack on Cy result", 2)
    assert "Cy takes 2 lethal." in gui.texts(dialog)


def test_a_throw_names_the_friends_within_its_blast(awod):
    def foot(**places):
        awod.do("Place", lambda play: board.place(play, {named(play.world, k).id: at for k, at in places.items()}))
        dialog = open_dialog(awod, "throw", "Ann", "Bob", explosive="Concussion Grenade")
        return [each for each in gui.texts(dialog) if "within the blast" in each]

    assert foot(Ann=(0, 0), Bob=(15, 0), Cy=(0, 2)) == []
    assert foot(Cy=(14, 0)) == ["Own side within the blast: Cy."]
    assert foot(Ann=(13, 0)) == ["Own side within the blast: Ann and Cy."]
    assert foot(Ann=None, Bob=None, Cy=None) == ["Own side within the blast: Ann."]


def test_a_poison_that_leaves_someone_reeling_is_the_cause_of_their_risk(nwod):
    nwod.perform(action(nwod.world, "damage", "", "Bob", amount=5, type="bashing"))
    nwod.campaign.perform(action(nwod.world, "poison", "", "Bob", poison="Tranq Dart"), LoadedDice(0))
    (risk,) = risks(nwod.world, action(nwod.world, "wait", duration=HOUR))
    assert risk.cause == "Tranq Dart"


def test_specialty_is_tucked_away_from_someone_who_has_none(awod):
    dialog = open_dialog(awod, "first_aid", "Cy")
    assert "Specialty" not in shown(dialog)
    gui.click(dialog, "More options")
    assert "Specialty" in shown(dialog)


def test_a_carried_poison_goes_with_an_attack(awod):
    ann = named(awod.world, "Ann").id
    awod.give(awod.world.find("Tranq Dart", ("poison",)), [ann])
    dialog = open_dialog(awod, "attack", "Ann", "Bob", weapon="Knife")
    poisons = gui.find(dialog, "Poison")
    assert [poisons.itemText(row) for row in range(poisons.count())] == ["None", "Tranq Dart"]
    gui.choose(dialog, "Poison", "Tranq Dart")
    press(dialog, "9", Qt.Key.Key_Return, "0", Qt.Key.Key_Return)
    assert [each.name for each in named(awod.world, "Bob").courses] == ["Tranq Dart"]


def test_someone_dying_on_their_feet_can_still_be_dropped(awod):
    bob = evolve(named(awod.world, "Bob"), powers=("Indomitability",), wounds=(10, 10, 0), dying_until=DAY)
    awod.do("Wound", lambda play: play.put(bob))
    assert gui.find(open_dialog(awod, "attack", "Ann", "Bob"), "Chances").text().endswith("to drop Bob")
    assert "Still up" in [each.text for each in describe.badges(awod.rules, bob, 0)]


def test_first_aid_says_how_long_it_takes_before_the_roll(awod):
    awod.do("Wound", lambda play: cast.set_wounds(play, named(awod.world, "Ann").id, (3, 3, 0)))
    assert any("It takes 5 min" in each for each in gui.texts(open_dialog(awod, "first_aid", "Cy", "Ann")))


def test_a_crowd_within_the_blast_is_named_nearest_first_and_the_rest_counted(awod):
    def gather(play):
        names = ("Cal", "Dee", "Eve", "Fay", "Gus")
        roster.add(play, friends := [person(play, name, "player") for name in names])
        places = {who: (15 + 5 - at, 0) for at, who in enumerate(friends)}
        board.place(play, places | {named(play.world, "Ann").id: (0, 0), named(play.world, "Bob").id: (15, 0)})

    awod.do("Gather", gather)
    dialog = open_dialog(awod, "throw", "Ann", "Bob", explosive="Concussion Grenade")
    (foot,) = (each for each in gui.visible(dialog, QLabel) if "within the blast" in each.text())
    assert foot.text() == "Own side within the blast: Gus, Fay, Eve and 2 more."
    assert "Gus, Fay, Eve, Dee and Cal" in foot.toolTip()


@pytest.mark.parametrize(("name", "offered"), [("Bound", False), ("Fatigue", True), ("In Cover", True)])
def test_a_level_is_asked_for_only_where_it_counts(awod, name, offered):
    assert ("Level" in shown(open_dialog(awod, "condition", "", "Bob", condition=name))) == offered


@pytest.mark.parametrize(("verb", "values"), [("stabilize", {}), ("wait", {"duration": HOUR})])
def test_the_medics_specialty_is_on_show_by_name(awod, verb, values):
    def prepare(play):
        play.put(evolve(named(play.world, "Cy"), specialties={"medicine": "Trauma"}))
        play.put(evolve(named(play.world, "Ann"), wounds=(10, 10, 0), dying_until=play.now + HOUR))

    awod.do("Prepare", prepare)
    dialog = open_dialog(awod, verb, "", "Ann", **values)
    assert gui.find(dialog, "Medic's specialty").text() == "Medic's specialty: Trauma"


@pytest.mark.parametrize(
    ("verb", "values", "specialty"),
    [("throw", {"explosive": "Concussion Grenade"}, "Rifles"), ("attack", {"weapon": "Shotgun"}, "Wrestling")],
)
def test_a_specialty_that_cannot_apply_is_tucked_away(awod, verb, values, specialty):
    def offered(text):
        ann = evolve(named(awod.world, "Ann"), specialties={"combat": text, "athletics": text})
        awod.do("Train", lambda play: play.put(ann))
        return "Specialty" in shown(open_dialog(awod, verb, "Ann", "Bob", **values))

    assert offered("Ambushes") and not offered(specialty)


@pytest.mark.parametrize(("by", "target", "told_to_players"), [("Ann", "Bob", True), ("Bob", "Ann", False)])
def test_a_dart_that_misses_is_named_but_a_foes_stays_secret(awod, by, target, told_to_players):
    awod.give(awod.world.find("Tranq Dart", ("poison",)), [named(awod.world, by).id])
    shot = action(awod.world, "attack", by, target, distance=10, poison="Tranq Dart")
    (event,) = awod.campaign.perform(shot, LoadedDice(0)).events
    assert "Tranq Dart" in event.sentence()
    assert ("Tranq Dart" in event.sentence(figures=False)) == told_to_players


def test_a_blast_says_why_a_captive_is_nearer_than_their_token(awod):
    ann, bob = (named(awod.world, name).id for name in ("Ann", "Bob"))
    awod.do("Hold", lambda play: (board.place(play, {ann: (0, 0), bob: (2, 0)}), conditions.grip(play, bob, ann)))
    dialog = open_dialog(awod, "explosion", "", "Ann", "Bob", explosive="Hand Grenade")
    assert any("are in a hold, so they count as 1 m apart at most." in each for each in gui.texts(dialog))


def test_the_targets_edge_asks_nothing_of_the_attackers_dice(awod):
    dialog = open_dialog(awod, "attack", "Bob", "Ann", distance=2, soak_edge="reroll")
    gui.type_in(dialog, "Attack result", 4)
    gui.type_in(dialog, "Soak · Ann result", 1)
    hints = [each for each in gui.texts(dialog) if "type all" in each or "type the hits" in each]
    assert len(hints) == 1 and "after the reroll" in hints[0]


def test_a_thrower_with_only_a_gas_is_told_where_to_use_it(awod):
    awod.give(awod.world.find("Tear Gas", ("poison",)), [named(awod.world, "Ann").id])
    told = "Ann carries no explosive. Tear Gas can be used from More on the Table."
    assert told in gui.texts(open_dialog(awod, "throw", "Ann", "Bob"))


def test_a_refusal_stands_where_the_odds_would_and_points_to_a_charge(nwod):
    dialog = open_dialog(nwod, "attack", "Ann", "Bob", weapon="Knife", distance=18, close_in=True)
    assert sum(each.endswith("A Charge would reach.") for each in gui.texts(dialog)) == 2


def test_an_untrained_medic_is_offered_no_specialty(awod):
    def prepare(play):
        play.put(evolve(named(play.world, "Cy"), traits={"medicine": 0}, specialties={}))
        play.put(evolve(named(play.world, "Ann"), wounds=(10, 10, 0), dying_until=play.now + HOUR))

    awod.do("Prepare", prepare)
    offered = shown(open_dialog(awod, "stabilize", "", "Ann", medic=named(awod.world, "Cy").id))
    assert "Medic" in offered and "Medic's specialty" not in offered


def test_a_players_edge_on_their_soak_is_one_click_away(awod):
    assert "Target's Edge: reroll soak" not in shown(open_dialog(awod, "attack", "Ann", "Bob"))
    dialog = open_dialog(awod, "attack", "Bob", "Ann", distance=1)
    gui.click(dialog, "Target's Edge: reroll soak")
    gui.type_in(dialog, "Attack result", 5)
    gui.type_in(dialog, "Soak · Ann result", 1)
    assert "type all hits after the reroll" in gui.texts(dialog)
    gui.click(dialog, "Apply")
    assert named(awod.world, "Ann").spent == {"edge": 1}


def test_carried_ammunition_is_on_show_against_a_bane(awod):
    awod.give(awod.world.find("Silver Bullets", ("ammunition",)), [named(awod.world, "Ann").id])
    assert "Ammunition" not in shown(open_dialog(awod, "attack", "Ann", "Bob"))
    awod.do("Tag", lambda play: play.put(evolve(named(play.world, "Bob"), tags=("werewolf",))))
    assert "Ammunition" in shown(open_dialog(awod, "attack", "Ann", "Bob"))


def test_a_bystanders_roll_of_no_dice_has_no_row(awod):
    def wound(play):
        play.put(evolve(named(play.world, "Ann"), wounds=(3, 3, 0), hurt_at=play.now))
        play.put(evolve(named(play.world, "Bob"), traits={}, wounds=(10, 10, 0), dying_until=play.now + MINUTE))

    awod.do("Wound", wound)
    dialog = open_dialog(awod, "first_aid", "Cy", "Ann")
    gui.click(dialog, "Roll")
    assert any("Bob dies" in each for each in story(dialog))
    assert not any(each.startswith("Healing") for each in gui.texts(dialog))
