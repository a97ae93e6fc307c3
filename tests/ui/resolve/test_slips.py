"""What keeps a slip of the hand or the memory from landing unnoticed."""

from collections import defaultdict

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from gloaming.rules import board, conditions, gear
from gloaming.rules.values import evolve
from gloaming.rules.wording import DAY, HOUR, WEEK
from gloaming.ui import theme
from tests import gui
from tests.resolving import action, log, open_dialog, press, shown, told
from tests.tables import named
from tests.ui.resolve.test_first_guesses import change

ENTER = Qt.Key.Key_Return


def alt(qtbot, dialog, letter):
    qtbot.waitUntil(dialog.isActiveWindow)
    QTest.keyClick(dialog.focusWidget(), letter, Qt.KeyboardModifier.AltModifier)


def test_a_label_has_one_alt_key_whatever_came_before(desk):
    letters = defaultdict(set)
    requests = [action(desk.world, "attack", "Ann", "Bob", weapon=each) for each in ("Knife", "Rifle", "Assault Rifle")]
    for key, verb in desk.rules.verbs.items():
        requests.append(action(desk.world, key, "Ann" if verb.actor else "", *["Bob"][: verb.most_targets]))
    for request in requests:
        dialog = open_dialog(desk, request)
        captions = [each for each in gui.visible(dialog, QLabel) if each.buddy()]
        keys = [each.text().partition("&")[2][0].lower() for each in captions]
        assert len({*keys, "s"}) == len(keys) + 1
        for caption, key in zip(captions, keys, strict=True):
            letters[caption.words.partition(" · ")[0]].add(key)
        dialog.reject()
    assert {label: keys for label, keys in letters.items() if len(keys) > 1} == {}


@pytest.mark.parametrize("letter", ["q", "e"])
@pytest.mark.parametrize("start", ["Roll", "Attack result"])
def test_a_digit_meant_for_a_control_stays_out_of_the_dice(nwod, qtbot, letter, start):
    dialog = open_dialog(nwod, "attack", "Ann", "Bob")
    gui.find(dialog, start).setFocus()
    alt(qtbot, dialog, letter)
    press(dialog, "3", ENTER)
    assert f"Alt+{letter.upper()}" in dialog.problem.text()
    assert not gui.find(dialog, "Attack result").text() and "Roll" in shown(dialog)
    press(dialog, "3")
    assert gui.find(dialog, "Attack result").text() == "3" and not dialog.problem.text()


def test_alt_keys_that_work_leave_digits_and_enter_alone(nwod, qtbot):
    dialog = open_dialog(nwod, "attack", "Ann", "Bob")
    alt(qtbot, dialog, "d")
    press(dialog, "7", ENTER)
    assert gui.find(dialog, "Distance").value() == 7 and "Apply" in shown(dialog)
    alt(qtbot, dialog, "s")
    press(dialog, "2")
    assert gui.find(dialog, "Attack result").text() == "2"


def test_a_chance_die_is_named_after_the_roll_and_in_the_log(nwod):
    dialog = open_dialog(nwod, "attack", "Ann", "Bob", modifier=-20)
    press(dialog, ENTER)
    assert told(dialog, "Attack dice").endswith("on a chance die")
    press(dialog, ENTER)
    details = [each.text for entry in nwod.campaign.entries() for each in entry.event.details]
    assert any("on a chance die [" in each for each in details)


def test_impossible_hits_are_in_the_warning_colour(awod):
    def warned():
        image, amber = gui.find(dialog, "Attack dice").grab().toImage(), theme.color("accent")
        pixels = (image.pixelColor(x, y) for x in range(image.width()) for y in range(image.height()))
        return any(
            abs(each.hue() - amber.hue()) < 4 and each.saturation() > amber.saturation() * 0.9 for each in pixels
        )

    dialog = open_dialog(awod, "attack", "Ann", "Bob")
    press(dialog, "4")
    assert not warned()
    press(dialog, "4")
    assert warned()


def test_friends_in_a_blast_are_named_from_where_it_lands(awod):
    def foot(hits):
        dialog = open_dialog(awod, "throw", "Ann", "Bob", explosive="Concussion Grenade")
        press(dialog, hits)
        return [each for each in gui.texts(dialog) if "within the blast" in each]

    places = {"Ann": (0, 0), "Bob": (15, 0), "Cy": (12, 0)}
    awod.do("Place", lambda play: board.place(play, {named(play.world, k).id: at for k, at in places.items()}))
    assert foot("6") == ["Own side within the blast: Cy."]
    assert foot("0") == []


def test_a_specialty_in_other_weapons_gives_way_and_target_is_unaware_never_does(awod):
    def chips(specialty):
        change(awod, "Ann", specialties={"combat": specialty})
        return shown(open_dialog(awod, "attack", "Ann", "Bob", weapon="Machine Pistol"))

    awod.give(awod.world.find("Ballistic Vest", ["armor"]), [named(awod.world, "Bob").id])
    assert "Specialty" not in chips("Knives")
    assert {"Specialty", "Target is unaware", "Bypass armor"} <= chips("Ambushes")


def test_fighters_avoided_is_on_show_for_a_shot_into_a_hold(nwod):
    assert "Fighters avoided" not in shown(open_dialog(nwod, "attack", "Ann", "Bob"))
    nwod.do("Hold", lambda play: conditions.grip(play, named(play.world, "Bob").id, named(play.world, "Cy").id))
    assert "Fighters avoided" in shown(open_dialog(nwod, "attack", "Ann", "Bob"))
    assert "Fighters avoided" not in shown(open_dialog(nwod, "attack", "Cy", "Bob", weapon="Rifle"))


def test_a_long_rest_offers_willpower_and_reloading(nwod):
    chips = {"Regain Willpower", "Reload guns"}
    assert not chips & shown(open_dialog(nwod, "wait", duration=WEEK))
    for name in ("Ann", "Bob"):
        rifle = evolve(nwod.world.find("Rifle", ["ranged"]), name="Old Rifle", fired=2)
        nwod.do("Arm", lambda play, name=name, rifle=rifle: gear.give(play, named(play.world, name).id, rifle))
        change(nwod, name, spent={"willpower": 3})
    assert not chips & shown(open_dialog(nwod, "wait", duration=HOUR))
    dialog = open_dialog(nwod, "wait", duration=2 * DAY)
    for name in (*chips, "Apply"):
        gui.click(dialog, name)
    after = [
        (each.spent["willpower"], each.item("Old Rifle").fired)
        for each in (named(nwod.world, n) for n in ("Ann", "Bob"))
    ]
    assert after == [(1, 0), (1, 0)]
    assert log(nwod.campaign)[-4:-2] == ["Ann regains 2 Willpower.", "Ann reloads Old Rifle."]


def test_edge_comes_back_whole_to_those_who_rest(awod):
    for name in ("Ann", "Cy"):
        change(awod, name, traits=named(awod.world, name).traits | {"edge": 3}, spent={"edge": 3})
    dialog = open_dialog(awod, "wait", "", "Ann", duration=8 * HOUR)
    gui.click(dialog, "Regain Edge")
    gui.click(dialog, "Apply")
    assert [named(awod.world, name).spent["edge"] for name in ("Ann", "Cy")] == [0, 3]


def test_a_rest_starts_in_the_last_surroundings_and_names_better_ones(awod):
    dialog = open_dialog(awod, "wait", duration=HOUR)
    gui.choose(dialog, "Surroundings", "Sanitary (+2)")
    gui.click(dialog, "Apply")
    change(awod, "Bob", wounds=(8, 8, 0))
    dialog = open_dialog(awod, "wait", duration=WEEK)
    assert gui.find(dialog, "Surroundings").currentText() == "Sanitary (+2)"
    assert "Medic's specialty" in shown(dialog)
    assert any(". Awesome surroundings would" in each for each in gui.texts(dialog))


@pytest.mark.parametrize(
    ("game", "faces", "hits"), [("nwod", "8 9 10 3, 0", "4 successes"), ("awod", "6 1 5 4", "2 hits")]
)
def test_the_faces_of_real_dice_are_counted(request, game, faces, hits):
    desk = request.getfixturevalue(game)
    dialog = open_dialog(desk, "attack", "Ann", "Bob")
    press(dialog, faces)
    assert f": {hits} on " in told(dialog, "Attack dice")
    press(dialog, *[ENTER] * (1 + ("Roll" in shown(dialog))))
    details = [each.text for entry in desk.campaign.entries() for each in entry.event.details]
    assert f"Ann rolls attack: {hits} [{faces.replace(', 0', ' 10')}]" in details


def test_a_thrown_weapon_has_a_throws_range_bands(desk):
    dialog = open_dialog(desk, "attack", "Ann", "Bob", weapon="Knife", distance=4)
    gui.click(dialog, "Throw it")
    assert gui.find(dialog, "Distance by band").text().strip() not in ("Too far", "Moves into reach", "")


def test_what_may_happen_in_a_wait_is_given_its_chance(nwod, qtbot, monkeypatch):
    monkeypatch.setattr("gloaming.ui.resolve.waiting._SLOWEST", 60)
    cy = named(nwod.world, "Cy")
    nwod.do("Hurt", lambda play: play.put(evolve(cy, traits=cy.traits | {"stamina": 2}, wounds=(7, 0, 0))))
    dialog = open_dialog(nwod, "wait", duration=3)
    # Two dice both fail 49 times in 100.
    near = {f"Cy may fall unconscious (about {chance}%): Reeling." for chance in (45, 50, 55)}
    qtbot.waitUntil(lambda: not near.isdisjoint(gui.texts(dialog)))


def test_a_specialty_that_nobody_has_is_tucked_away(awod):
    assert "Specialty" not in shown(open_dialog(awod, "grapple", "Ann", "Bob"))


def test_a_click_selects_a_typed_count(nwod):
    dialog = open_dialog(nwod, "attack", "Ann", "Bob")
    press(dialog, "4")
    QTest.mouseClick(box := gui.find(dialog, "Attack result"), Qt.MouseButton.LeftButton)
    press(dialog, "6")
    assert box.text() == "6"


def test_a_wait_lists_healing_as_if_it_went_well_and_shows_every_track_that_changes(awod):
    change(awod, "Ann", wounds=(10, 10, 10))
    change(awod, "Cy", wounds=(2, 0, 0), traits={"edge": 3})
    awod.do("Settle", lambda play: [play.rules.settle(play, each.id) for each in list(play.cast())])
    dialog = open_dialog(awod, "wait", duration=DAY)
    assert [each.roll.who for each in dialog._draft.outcome.throws].count(named(awod.world, "Cy").id) == 1
    press(dialog, ENTER)
    assert "Track of Ann" in shown(dialog)


def test_the_bars_stand_on_the_last_line_that_shows(awod, qapp):
    theme.apply(qapp, "dark")
    dialog = open_dialog(awod, "attack", "Ann", "Bob")
    bars, line = gui.find(dialog, "Odds"), dialog.fontMetrics().height()
    while bars.visibleRegion().boundingRect().height() > bars.height() - line // 2:
        dialog.setFixedHeight(dialog.height() - 2)
        qapp.processEvents()
    shows = bars.visibleRegion().boundingRect()
    picture = dialog.grab(shows.translated(bars.mapTo(dialog, shows.topLeft()))).toImage()
    ink = theme.color("foe")
    rows = [y for y in range(picture.height()) if any(picture.pixelColor(x, y) == ink for x in range(picture.width()))]
    assert rows and max(rows) < shows.height() - bars.fontMetrics().height()


def test_the_box_for_faces_shows_them_all(nwod):
    dialog = open_dialog(nwod, "attack", "Ann", "Bob")
    press(dialog, "8 9 9 10 3 2 8 1 4 5 2 10 10")
    box = gui.find(dialog, "Attack result")
    assert box.fontMetrics().horizontalAdvance(box.text()) < box.width() - box.fontMetrics().height()


def test_a_medics_hits_are_named_in_the_patients_pool(awod):
    change(awod, "Bob", wounds=(10, 10, 0), dying_until=awod.world.now + HOUR)
    dialog = open_dialog(awod, "stabilize", "", "Bob", medic=named(awod.world, "Ann").id)
    press(dialog, "3")
    assert "(help adds 3 dice)" in told(dialog, "Healing · Bob dice")


def test_a_condition_with_no_length_says_that_it_lasts(awod):
    dialog = open_dialog(awod, "condition", "", "Bob", condition="Bound")
    assert any("until it is removed" in each for each in gui.texts(dialog))


def test_power_comes_back_only_when_asked_for(awod):
    change(awod, "Ann", powers=("Celerity",), spent={"edge": 1, "power": 3})
    dialog = open_dialog(awod, "wait", duration=WEEK)
    gui.click(dialog, "Regain Power")
    gui.click(dialog, "Apply")
    assert named(awod.world, "Ann").spent == {"edge": 1, "power": 0}
    assert log(awod.campaign)[-1] == "Ann regains 3 Power."
    assert "Regain Power" not in shown(open_dialog(awod, "wait", duration=WEEK))
