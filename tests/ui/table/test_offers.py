"""What the Table keeps in sight and in reach."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QDialog, QLineEdit

from gloaming.rules import board, cast, chronicle, conditions, gear, roster, turns
from gloaming.rules.action import Action
from gloaming.rules.items import WEAPONS
from gloaming.rules.values import evolve
from gloaming.ui import drags
from gloaming.ui.players.sight import players_sight
from gloaming.ui.table.initiative import InitiativeForm
from tests import gui
from tests.storyteller import Storyteller


def grenade(teller):
    return next(each for each in teller.desk.world.catalog(["explosive"]) if "Grenade" in each.name)


def test_a_thrown_explosive_is_offered_until_it_goes_off(fight):
    entry, offer = grenade(fight), fight.page.fuses
    fight.desk.give(entry, fight.ids("Ann"))
    fight.press("Shift+G", "Return", "Return")
    blast = fight.asked[-1]
    fight.cancel()
    assert (blast.do, offer.isVisible()) == ("explosion", True)
    fight.press("Ctrl+Z")
    assert not offer.isVisible()
    fight.press("Ctrl+Y")
    fight.click(f"Set off {entry.name}")
    assert fight.asked[-2:] == [blast, blast]
    fight.press("Return")
    if gui.visible(fight.window, QDialog):
        fight.press("Return")
    assert not offer.isVisible()
    fight.press("Ctrl+Z")
    fight.click("It is a dud")
    assert not offer.isVisible()


def test_a_mark_going_off_leaves_a_thrown_one_of_its_kind_waiting(fight):
    entry = grenade(fight)
    fight.desk.give(entry, fight.ids("Ann"))
    fight.press("Shift+G", "Return", "Return")
    fight.cancel()
    fight.desk.do("Put", lambda play: board.put_marker(play, entry, (90, 0)))
    fight.desk.perform(board.triggered(fight.desk.world, entry, (90, 0), fight.encounter.markers[0].id))
    assert not fight.encounter.markers
    assert fight.page.fuses.isVisible()


def test_an_explosion_that_nobody_threw_leaves_no_offer(fight):
    fight.desk.give(grenade(fight), fight.ids("Ann"))
    fight.click_card("Bob")
    fight.desk.use_entry(grenade(fight), fight.ids("Bob"))
    fight.cancel()
    assert not fight.page.fuses.isVisible()


def test_a_mark_on_a_token_leaves_both_to_be_clicked(on_board):
    on_board.desk.do("Put", lambda play: board.put_marker(play, grenade(on_board), (8, 0)))
    on_board.click_token("Bob")
    on_board.cancel()
    on_board.click_on(on_board.page.board, on_board.page.board.mark_pixel((8, 0)).toPoint())
    assert [each.do for each in on_board.asked] == ["attack", "explosion"]


def test_a_hazard_on_a_hidden_board_is_still_offered(on_board):
    on_board.desk.do("Put", lambda play: board.put_marker(play, grenade(on_board), (8, 0)))
    on_board.press("B")
    (offer,) = (each for each in gui.visible(on_board.page, QAbstractButton) if each.text().startswith("Set off"))
    offer.click()
    assert on_board.asked[-1].do == "explosion"


def test_weapons_with_no_room_are_counted_and_listed(fight):
    weapons = fight.desk.world.catalog(WEAPONS)[:10]
    fight.desk.do("Arm", lambda play: [gear.give(play, fight.id("Ann"), each) for each in weapons])
    bar = fight.page.bar
    rest = gui.find(bar, "Other weapons")
    assert int(rest.text()) + sum(each.isVisible() for each in bar.weapons) == len(bar.spot.weapons)
    fight.click("Other weapons")
    fight.pick(bar.spot.weapons[-2])
    assert bar.spot.weapon().name == bar.spot.weapons[-2]


def test_each_encounter_keeps_its_board_hidden_or_shown(fight):
    first = fight.encounter.id
    fight.press("B", "Ctrl+Shift+N", "Return")
    assert not fight.page.board_shown
    fight.press("B")
    assert fight.page.board_shown
    fight.page.gestures.open_encounter(first)
    assert not fight.page.board_shown


def test_an_allys_card_draws_a_shot_only_from_its_sights(fight):
    fight.desk.do("Side", lambda play: roster.set_side(play, fight.ids("Cy"), fight.combatant("Ann").side))
    fight.hover(fight.page.order.viewport(), fight.card_point("Cy"))
    assert fight.page.bar.sight.text().startswith("→ Bob")
    fight.hover(fight.page.order.viewport(), fight.card_point("Cy", "sights"))
    assert fight.page.bar.sight.text().startswith("→ Cy")


def test_a_later_word_finds_a_menus_row(fight):
    fight.card_menu("Bob")
    fight.press(*"GRAPPLES", "Return")
    assert fight.asked == [Action("grapple", fight.id("Ann"), fight.ids("Bob"))]


@pytest.mark.parametrize("search", ["3 thug", "3x Thugs"])
def test_the_search_takes_a_count(fight, search):
    fight.press("/")
    fight.write(search)
    fight.press("Return")
    assert sum(name.startswith("Thug") for name in fight.order) == 3
    assert fight.page.gestures.copies == 1


def test_undo_cuts_only_the_end_of_its_label_and_leaves_the_campaign_its_name(fight):
    undo, name = gui.find(fight.window, "Undo"), gui.find(fight.window, "Campaign")
    label = "Dr. Wen Li gives Dr. Wen Li First Aid at last"
    fight.window.resize(1280, 720)
    fight.desk.do("Rename", lambda play: play.put(evolve(fight.character("Ann"), name="Dr. Wen Li")))
    fight.desk.do(label, lambda play: chronicle.rename(play, "Ashes on Harbor Street"))
    assert gui.find(fight.window, "Undo").text().endswith("…") and f"Undo: {label}".startswith(undo.text()[:-1])
    assert name.width() >= name.sizeHint().width()
    place = undo.geometry()
    fight.press("Space")
    assert undo.geometry() == place


def test_a_named_character_is_copied_in_one_step(fight):
    before = dict(fight.desk.world.characters)
    fight.press("/")
    fight.write("3 bobs")
    fight.press("Return")
    assert sorted(name for name in fight.order if "Bob" in name) == ["Bob", "Bob 1", "Bob 2", "Bob 3"]
    fight.press("Ctrl+Z")
    assert fight.desk.world.characters == before


def test_a_named_character_gets_one_template_however_often_they_are_copied(fight):
    bob = fight.id("Bob")
    for _ in range(2):
        gui.type_in(fight.page, "Copies of a template", 2)
        fight.drop(drags.pack("characters", [bob]), fight.page.order.viewport())
    assert "Bob 4" in fight.order
    assert [each.role for each in fight.desk.world.characters.values() if each.name == "Bob"] == ["foe", "template"]


def test_the_search_takes_an_irregular_plural(fight):
    fight.desk.do("Rename", lambda play: play.put(evolve(fight.character("Thug"), name="Cult Gunman")))
    fight.press("/")
    fight.write("2 gunmen")
    fight.press("Return")
    assert sum(name.startswith("Cult Gunman") for name in fight.order) == 2


def test_the_search_needs_no_accents(fight):
    fight.desk.do("Rename", lambda play: play.put(evolve(fight.character("Thug"), name="Tomás")))
    fight.press("/")
    fight.write("tomas")
    fight.press("Return")
    assert "Tomás 1" in fight.order


def test_repeat_counts_its_targets(fight):
    ann, bob, cy = fight.ids("Ann", "Bob", "Cy")
    burst = Action("attack", ann, (bob, cy))
    fight.desk.do("Burst", lambda play: play.put(evolve(play[ann], last_attack=burst)))
    assert gui.find(fight.window, "Repeat").text() == "Repeat at 2 targets"
    fight.desk.do("Kill", lambda play: play.put(evolve(play[cy], dead=True)))
    assert gui.find(fight.window, "Repeat").text() == "Repeat"


def test_the_initiative_form_keeps_one_order(teller):
    teller.start("Cy", "Bob", "Ann")
    teller.press("I")
    fields = gui.visible(gui.dialog(teller.window), QLineEdit)
    assert [each.accessibleName().split()[0] for each in fields] == ["Ann", "Cy", "Bob"]


def test_a_card_shows_the_pace_until_the_round_ends(fight):
    (ann,) = fight.ids("Ann")
    fight.desk.do("Move", lambda play: play.put_turn(ann, evolve(play.turn(ann), pace="rapid_jog")))
    cards = gui.find(fight.window, "Turn order")
    assert any("Rapid Jog" in each.spoken() for each in cards.cards)
    fight.desk.do("Skip", lambda play: turns.skip_rounds(play, 1))
    assert not any("Rapid Jog" in each.spoken() for each in cards.cards)


def test_an_old_forecast_can_be_cleared(fight, qtbot):
    fight.press("F")
    qtbot.waitUntil(fight.page.forecast.results.isVisible, timeout=30_000)
    fight.press("Space")
    fight.click("Clear the forecast")
    assert gui.texts(fight.page.forecast) == ["Forecast"]


def test_the_log_makes_room_for_a_date_when_the_day_changes(fight):
    view = fight.page.log.view
    for seconds in (60, 60, 86_400, 60):
        fight.desk.perform(Action("wait", values={"duration": seconds, "rest": False}))
    last = view.log.rowCount() - 1
    assert view.rowHeight(last) > view.rowHeight(last - 1) == view.rowHeight(last - 2)


def test_the_action_bar_keeps_its_reason_whole(fight):
    bar, long_name = fight.page.bar, "Brother Tomasz Wiśniewski of the Harbor"
    fight.place(Ann=(0, 0), Bob=(8, 0))
    fight.desk.do("Rename", lambda play: play.put(evolve(fight.character("Bob"), name=long_name)))
    fight.desk.do("Hold", lambda play: conditions.add(play, fight.id("Ann"), conditions.of(play, "Bound")))
    bar.resize(620, bar.height())
    bar.layout().activate()
    assert "Bound" in bar.sight.text()
    assert bar.sight.fontMetrics().horizontalAdvance(bar.sight.text()) <= bar.sight.width()
    assert "Tomasz" not in bar.sight.text() and "Brother" in bar.sight.toolTip()


def test_quit_works_from_the_initiative_form(fight):
    fight.press("I")
    form = fight.window.findChild(InitiativeForm)
    form.activateWindow()
    assert QTest.qWaitForWindowActive(form)
    QTest.keySequence(form, "Ctrl+Q")
    assert not fight.window.isVisible()


def pin(teller, holder, held):
    def hold(play):
        conditions.grip(play, teller.id(holder), teller.id(held))
        conditions.add(play, teller.id(held), evolve(conditions.of(play, "Immobilized"), other=teller.id(holder)))

    teller.desk.do("Hold", hold)


def test_the_bar_says_who_holds_a_captive_in_a_fight_and_after_it(fight):
    pin(fight, "Ann", "Bob")
    assert fight.page.bar.sight.text().startswith("→ Bob (held)")
    for step in ("Space", "Shift+E"):
        fight.press(step)
        fight.click_card("Bob")
        assert fight.page.bar.sight.text() == "Held by Ann. Can only try to break free."
        assert not gui.find(fight.page.bar, "Attack…").isEnabled()


def test_tokens_mark_wounds_and_holds_but_players_see_only_their_own_wounds(on_board):
    def marks(tokens):
        return {each.name: (each.hurt > 0, each.in_hold) for each in tokens}

    pin(on_board, "Ann", "Bob")
    on_board.desk.do("Hurt", lambda play: [cast.set_wounds(play, who, (2, 0, 0)) for who in on_board.ids("Ann", "Bob")])
    assert marks(on_board.page.board.tokens) == {"Ann": (True, True), "Bob": (True, True), "Cy": (False, False)}
    seen = marks(players_sight(on_board.desk.world).tokens)
    assert seen == {"Ann": (True, False), "Bob": (False, False), "Cy": (False, False)}


def test_a_thrown_explosive_is_still_offered_in_a_later_window(fight, open_window):
    entry, campaign = grenade(fight), fight.desk.campaign
    fight.desk.give(entry, fight.ids("Ann"))
    fight.press("Shift+G", "Return", "Return")
    fight.cancel()
    later = Storyteller(open_window(campaign))
    later.click(f"Set off {entry.name}")
    assert later.asked == fight.asked[-1:]
    later.cancel()
    later.press("Ctrl+Z")
    assert not Storyteller(open_window(campaign)).page.fuses.isVisible()
    campaign.redo()
    later.click("It is a dud")
    assert not Storyteller(open_window(campaign)).page.fuses.isVisible()


def test_foes_healing_in_a_rest_is_left_to_the_journal(fight, open_window):
    def healed(view):
        return {each.event.names[0] for each in view.log.entries if " heals " in each.event.text}

    fight.desk.do("Crowd", lambda play: roster.add(play, fight.ids("Thug"), copies=110))
    fight.desk.do("Hurt", lambda play: [cast.set_wounds(play, c.id, (1, 0, 0)) for c in fight.encounter.combatants])
    fight.press("Shift+E")
    fight.desk.perform(Action("wait", values={"duration": 7 * 86_400, "rest": True}))
    assert healed(fight.page.log.view) == {"Ann", "Cy"}
    assert healed(Storyteller(open_window(fight.desk.campaign)).page.log.view) == {"Ann", "Cy"}
    assert len(healed(fight.window.pages.turn_to("Journal").view)) > 2


@pytest.mark.parametrize("game", ["nwod"])
@pytest.mark.parametrize("stance", ["all_out", "charge"])
def test_a_card_shows_defense_given_up_until_the_round_ends(fight, stance):
    fight.desk.perform(Action("attack", fight.id("Ann"), fight.ids("Bob"), {"weapon": "Fist", stance: True}))
    fight.change("Bob", wounds=(0, 0, 0), dead=False, dying_until=None, conditions=())
    while fight.encounter.round == 1:
        assert "No Defense" in fight.card("Ann").spoken()
        fight.press("Space")
    assert "No Defense" not in fight.card("Ann").spoken()


@pytest.mark.parametrize("game", ["awod"])
def test_with_no_board_a_shot_names_the_distance_assumed(fight):
    fight.change("Ann", wounds=(9, 9, 0))
    assert fight.page.bar.sight.text() == "→ Bob · assuming 5 m · 0% to hit"


@pytest.mark.parametrize("game", ["nwod"])
def test_an_empty_gun_is_reloaded_from_the_bar(fight):
    def empty(play):
        ann = play[fight.id("Ann")]
        gun = next(each for each in ann.gear if each.kind == "ranged")
        play.put(evolve(ann, gear=(evolve(gun, fired=play.rules.magazine(gun)),)))

    assert not fight.page.bar.reload.isVisible()
    fight.desk.do("Empty", empty)
    fight.press("1")
    fight.click("Reload…")
    fight.press("Return")
    assert not fight.character("Ann").gear[0].fired
    assert not fight.page.bar.reload.isVisible()


def test_a_foe_flees_and_is_brought_back(fight):
    fight.card_menu("Bob")
    fight.pick("Give up the fight", "Flee")
    assert "Bob" not in fight.order
    assert [(each.event.text, each.event.private) for each in fight.desk.campaign.entries(limit=1)] == [
        ("Bob flees", False)
    ]
    fight.press("Ctrl+Z")
    assert "Bob" in fight.order


def test_a_captive_who_drops_in_a_tie_is_still_told_who_holds_them(fight):
    def drop(play):
        ann = fight.id("Ann")
        play.put_turn(ann, evolve(play.turn(ann), simultaneous=0))
        conditions.add(play, ann, conditions.of(play, "Unconscious"))

    pin(fight, "Bob", "Ann")
    fight.desk.do("Drop", drop)
    assert fight.desk.rules.track.down(fight.character("Ann"))
    assert fight.page.bar.sight.text() == "Held by Bob. Can only try to break free."


def test_a_fall_from_the_bar_is_for_whoever_acts(fight):
    fight.click("More")
    fight.pick("Hazards", "Fall…")
    assert gui.dialog(fight.window).windowTitle() == "A fall: Ann"


def test_it_is_the_selection_that_gives_up_from_the_bar(fight):
    fight.click_card("Bob")
    fight.click("More")
    fight.pick("Give up the fight", "Surrender")
    assert [bool(fight.character(name).condition("Surrendered")) for name in ("Ann", "Bob")] == [False, True]
