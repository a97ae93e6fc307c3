from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton, QMenu

from gloaming.campaign import Campaign
from gloaming.rules import cast, conditions, describe, roster, turns
from gloaming.rules.action import Action
from gloaming.rules.character import Condition
from gloaming.rules.values import evolve
from gloaming.ui import drags
from gloaming.ui.table import cards
from tests import gui
from tests.storyteller import CTRL, Storyteller, items


def score_field(teller, name):
    return f"{name} ({describe.initiative_roll(teller.desk.world, teller.id(name)).words})"


def test_the_cards_are_a_sound_model(fight, qtmodeltester):
    qtmodeltester.check(fight.page.order.source)
    fight.desk.do("Thugs", lambda play: roster.add(play, [fight.id("Thug")], copies=2))
    qtmodeltester.check(fight.page.order.source)
    assert fight.page.order.source.rowCount() == 5


def test_turns_and_rounds_step_on_and_the_fight_ends(fight):
    seen = []
    for _ in range(3):
        seen.append(fight.active)
        fight.click("Next turn")
    assert seen == ["Ann", "Bob", "Cy"]
    assert "Round 2" in gui.texts(fight.page.header)
    fight.click("End fight")
    assert fight.active is None
    assert fight.encounter.finished


def test_a_card_shows_wounds_penalty_conditions_and_actions(fight):
    length = fight.desk.rules.track.length(fight.character("Ann"))
    fight.desk.do(
        "Hurt", lambda play: play.put(play.rules.track.marked(fight.character("Ann"), length - 1, "lethal", 0))
    )
    fight.desk.do("Prone", lambda play: conditions.add(play, fight.id("Ann"), conditions.of(play, "Prone")))
    card = fight.card("Ann")
    assert sum(box.slash for box in card.boxes) == length - 1
    assert card.penalty == fight.desk.rules.track.penalty(fight.character("Ann")) > 0
    assert card.badges[0].text in ("1 action left", "2 actions left")
    assert "Prone" in card.spoken()


def test_initiative_is_typed_for_everyone_in_one_step(teller):
    teller.click("Initiative")
    teller.pick("Type the scores…")
    form = gui.dialog(teller.window)
    for name, score in (("Ann", "3"), ("Bob", "fast"), ("Cy", " 12 ")):
        gui.type_in(form, score_field(teller, name), score)
    teller.click("Apply")
    assert "Bob's initiative must be a whole number." in gui.texts(form)
    assert teller.card("Ann").score == "–"
    gui.type_in(form, score_field(teller, "Bob"), "")
    teller.click("Apply")
    assert [(card.name, card.score) for card in teller.page.order.cards] == [("Cy", "12"), ("Ann", "3"), ("Bob", "–")]
    teller.press("Ctrl+Z")
    assert {card.score for card in teller.page.order.cards} == {"–"}


def test_a_click_on_a_score_types_just_that_one(fight):
    fight.click_card("Cy", "score")
    fight.write("30")
    fight.press("Return")
    assert fight.order == ["Cy", "Ann", "Bob"]


def test_delay_and_take_the_turn_now(fight):
    fight.press("W")
    assert (fight.order, fight.active) == (["Bob", "Cy", "Ann"], "Bob")
    fight.card_menu("Ann")
    fight.pick("Take the turn now")
    assert (fight.order, fight.active) == (["Ann", "Bob", "Cy"], "Ann")


def test_acting_out_of_turn_is_shown_and_lapses(fight):
    fight.click_card("Bob")
    fight.press("O")
    assert "Bob · out of turn" in gui.texts(fight.page.bar)
    fight.click_card("Cy", "sights")
    assert (fight.asked[-1].by, fight.asked[-1].targets) == (fight.id("Bob"), fight.ids("Cy"))
    fight.cancel()
    fight.press("Escape")
    assert "Ann" in gui.texts(fight.page.bar)


def test_the_bar_shows_the_weapon_in_hand_and_clips_no_other(fight):
    fight.window.resize(1280, 680)
    arsenal = fight.desk.world.catalog(["ranged"])[:9]
    fight.change("Ann", gear=tuple(arsenal))
    fight.press("9")
    assert gui.find(fight.page.bar, arsenal[8].name).isChecked()
    assert all(each.width() >= each.sizeHint().width() for each in gui.visible(fight.page.bar, QAbstractButton))


def test_the_menu_offers_every_verb(fight):
    menu = fight.card_menu("Bob")
    offered = {label for branch in menu.findChildren(QMenu) for label in items(branch)}
    assert {f"{verb.label}…" for verb in fight.desk.rules.verbs.values()} <= offered
    fight.pick("Ann attacks Bob…")
    assert fight.asked == [Action("attack", fight.id("Ann"), fight.ids("Bob"))]


def test_a_condition_lands_on_a_selection_and_is_ended_from_the_menu(fight):
    fight.click_card("Bob")
    fight.click_card("Cy", modifier=CTRL)
    fight.click("Effects shelf")
    fight.drop(fight.carried("Prone"), fight.page.order.viewport(), fight.card_point("Cy"))
    fight.click("Apply")
    assert [bool(fight.character(name).condition("Prone")) for name in fight.order] == [False, True, True]
    fight.card_menu("Bob")
    fight.pick("Conditions", "End Prone")
    assert not any(fight.character(name).conditions for name in fight.order)


def test_a_condition_that_is_in_no_catalog_can_still_be_ended(fight):
    fight.change("Ann", conditions=(Condition("Hexed"),))
    fight.press("C")
    fight.pick("End Hexed")
    assert fight.character("Ann").conditions == ()


def test_care_is_given_by_whoever_acts_to_whoever_was_clicked(fight):
    fight.card_menu("Cy")
    fight.pick("Care", f"{fight.desk.rules.verbs['first_aid'].label}…")
    assert fight.asked == [Action("first_aid", fight.id("Ann"), fight.ids("Cy"))]


def test_every_kind_of_hazard_opens_on_the_combatant_that_it_is_dropped_on(fight):
    fight.click("Hazards shelf")
    kinds = [kind for kind in fight.desk.rules.kinds.values() if kind.shelf == "hazards"]
    assert len(kinds) >= 4
    for kind in kinds:
        entry = fight.desk.world.catalog([kind.key])[0]
        fight.drop(fight.carried(entry.name), fight.page.order.viewport(), fight.card_point("Bob"))
        assert (fight.asked[-1].do, fight.asked[-1].targets) == (kind.verb, fight.ids("Bob"))
        assert entry.name in fight.asked[-1].values.values()
        fight.cancel()


def test_sides_by_drop_and_by_name(teller):
    teller.drop(drags.pack("combatants", teller.ids("Bob")), gui.find(teller.page, "Side: Party"))
    assert teller.card("Bob").side == "Party"
    teller.drop(teller.carried("Thug"), gui.find(teller.page, "New side"))
    teller.click("Apply")
    assert "Give the side a name." in gui.texts(gui.dialog(teller.window))
    gui.type_in(gui.dialog(teller.window), "Name", "Law & <b>Order</b>")
    teller.click("Apply")
    assert teller.card("Thug 1").side == "Law & <b>Order</b>"
    teller.click("Side: Law & <b>Order</b>")
    assert teller.page.gestures.spot.selected == teller.ids("Thug 1")


def test_a_quick_foe_needs_only_a_name_and_a_pool(fight):
    fight.click("Quick foe…")
    gui.type_in(gui.dialog(fight.window), "Name", "Doorman")
    gui.type_in(gui.dialog(fight.window), "Pool", 7)
    fight.click("Add")
    assert fight.character("Doorman").overrides == {"pool": 7}
    assert fight.combatant("Doorman").score is not None
    assert fight.active == "Ann"


def test_a_quick_foe_can_be_armed(fight):
    fight.click("Quick foe…")
    gui.type_in(gui.dialog(fight.window), "Name", "Doorman")
    gui.choose(gui.dialog(fight.window), "Weapon", "Knife")
    fight.click("Add")
    assert fight.character("Doorman").wielded.name == "Knife"


def test_encounters_are_renamed_and_deleted_and_come_back(teller):
    teller.click("Encounters")
    teller.pick("Rename…")
    teller.write("Roof & <i>stairs</i>")
    teller.press("Return", "L")
    teller.pick("Delete")
    assert teller.order == []
    assert not gui.find(teller.page, "Start").isEnabled()
    teller.press("Ctrl+Z")
    assert teller.encounter.name == "Roof & <i>stairs</i>"
    assert len(teller.order) == 3


def test_every_command_is_harmless_with_no_encounter(open_window, new_campaign, game):
    teller = Storyteller(open_window(new_campaign(game, None)))
    keys = [command.keys[0] for command in teller.page.commands() if command.keys and command.menu != "Encounter"]
    teller.press("Space", "Shift+I", "I", "Shift+E", "F", "Shift+A", *(key for key in keys if "J" not in key))
    assert teller.desk.campaign.undo_label == ""


def test_no_two_commands_share_a_key_and_every_button_has_a_name(fight):
    from gloaming.ui.shell.menu import window_commands

    keys = [key for command in (*fight.page.commands(), *window_commands(fight.window)) for key in command.keys]
    assert len(keys) == len(set(keys))
    assert all(button.accessibleName() for button in gui.visible(fight.page, QAbstractButton))


def test_it_reopens_mid_fight(fight, open_window):
    fight.press("Space")
    fight.window.close()
    fight.desk.campaign.close()
    again = Storyteller(open_window(campaign := Campaign.open(fight.desk.campaign.path)))
    assert (again.order, again.active) == (["Ann", "Bob", "Cy"], "Bob")
    again.window.close()
    campaign.close()


# Where other trackers have gone wrong.


def test_preparing_an_encounter_keeps_the_paused_one_and_the_party_keeps_its_wounds(fight):
    fight.desk.perform(Action("damage", targets=fight.ids("Ann"), values={"amount": 2}))
    fight.press("Space")
    paused, boxes = fight.encounter, fight.card("Ann").boxes
    assert any(box.slash for box in boxes)
    fight.click("New encounter")
    fight.click("Add the party")
    assert fight.card("Ann").boxes == boxes
    fight.click("Encounters")
    fight.pick("Alley")
    assert fight.encounter == paused
    assert fight.active == "Bob"


def test_removing_a_combatant_leaves_the_turn_where_it_is(fight):
    fight.press("Space")
    fight.click_card("Ann")
    fight.press("Del")
    assert (fight.order, fight.active) == (["Bob", "Cy"], "Bob")
    fight.click_card("Bob")
    fight.press("Del")
    assert (fight.order, fight.active) == (["Cy"], "Cy")


def test_starting_or_adding_twice_duplicates_nobody(teller):
    start = gui.find(teller.page, "Start")
    for _ in range(2):
        teller.click_on(start, start.rect().center())
    teller.drop(teller.carried("Ann"), teller.page.order.viewport())
    assert sorted(teller.order) == ["Ann", "Bob", "Cy"]
    assert teller.encounter.round == 1
    assert teller.told == ["Already in this encounter: Ann."]


def test_dragging_a_card_changes_the_order_and_no_score(fight):
    scores = {card.name: card.score for card in fight.page.order.cards}
    fight.drop(
        drags.pack("combatants", fight.ids("Cy")), fight.page.order.viewport(), fight.card_point("Bob") - QPoint(0, 8)
    )
    assert fight.order == ["Ann", "Cy", "Bob"]
    fight.press("Alt+Down")
    assert fight.order == ["Ann", "Bob", "Cy"]
    fight.press("Alt+Up", "Alt+Up", "Alt+Up")
    assert fight.order == ["Cy", "Ann", "Bob"]
    assert {card.name: card.score for card in fight.page.order.cards} == scores


def test_ties_keep_their_order(teller):
    teller.press("I")
    for name in teller.order:
        gui.type_in(gui.dialog(teller.window), score_field(teller, name), 5)
    teller.press("Return")
    order = teller.order
    for keys in (["Space"], ["V"], ["Ctrl+Z", "Ctrl+Y"], ["Ctrl+2", "Ctrl+1"], ["Space"]):
        teller.press(*keys)
        assert teller.order == order


def test_each_victims_condition_ends_on_the_turn_that_it_began(fight):
    def floor(name):
        fight.desk.do(
            "Floor", lambda play: conditions.add(play, fight.id(name), conditions.for_rounds(play, "Prone", 1))
        )

    def floored():
        return {card.name for card in fight.page.order.cards if "Prone" in card.spoken()}

    fight.desk.rules.initiative_each_round = False
    fight.press("Space")
    floor("Ann")
    fight.press("Space")
    floor("Bob")
    seen = []
    for _ in range(3):
        fight.press("Space")
        seen.append((fight.active, floored()))
    assert seen == [("Ann", {"Ann", "Bob"}), ("Bob", {"Bob"}), ("Cy", set())]


def test_a_long_track_shows_every_box_inside_its_card(open_window, new_campaign):
    from gloaming.ui.table.cards import parts

    teller = Storyteller(open_window(new_campaign("nwod")))
    teller.change("Bob", overrides={"health": 30})
    for amount, penalty in ((27, 0), (1, 1), (1, 2)):
        teller.desk.perform(Action("damage", targets=teller.ids("Bob"), values={"amount": amount}))
        assert teller.card("Bob").penalty == penalty
    at = parts(teller.card("Bob"), teller.page.order.card_width)
    assert len(at.boxes) == 30
    assert all(at.frame.contains(box) for box in at.boxes)


def test_a_pool_of_nothing_still_attacks(open_window, new_campaign):
    teller = Storyteller(open_window(new_campaign("nwod")))
    teller.change("Ann", overrides={"pool": 0}, gear=())
    teller.start("Ann", "Bob", "Cy")
    assert "→ Bob · 10% to hit" in gui.texts(teller.page.bar)


def test_editing_a_template_reaches_the_copies_already_prepared(teller):
    teller.drop(teller.carried("Thug"), teller.page.order.viewport())
    teller.click("New encounter")
    teller.press("Return")
    teller.desk.do("Edit", lambda play: cast.edit(play, evolve(teller.character("Thug"), name="Bravo", gear=())))
    teller.click("Encounters")
    teller.pick("Alley")
    assert "Bravo 1" in teller.order
    assert teller.character("Bravo 1").gear == ()


def test_the_table_and_its_forms_fit_a_small_laptop(teller):
    teller.desk.do("Crowd", lambda play: roster.add(play, [teller.id("Thug")], copies=60))
    teller.desk.do("Rename", lambda play: roster.rename_encounter(play, teller.encounter.id, "Long " * 40))
    teller.press("Space")
    assert teller.window.minimumSizeHint().width() <= 1280
    assert teller.window.minimumSizeHint().height() <= 640
    teller.press("I")
    form = gui.dialog(teller.window)
    assert form.height() <= form.screen().availableSize().height()
    assert form.rect().contains(gui.find(form, "Apply").geometry())


def test_someone_who_dies_in_their_own_turn_has_no_actions_to_count(fight):
    assert "left" in fight.card("Ann").spoken()
    fight.change("Ann", dead=True)
    assert "left" not in fight.card("Ann").spoken()


def test_the_initiative_form_says_what_each_one_rolls(fight, game):
    fight.press("I")
    said = gui.texts(gui.dialog(fight.window))
    assert {"nwod": "Ann (d10 + 5)"}.get(game, "Ann (5 dice)") in said
    assert {"nwod": "Type the total, with any bonus added."}.get(game, "Type the hits.") in said


def test_in_a_hold_a_grapple_goes_for_the_other_party(fight):
    (thug,) = fight.desk.do("Add", lambda play: roster.add(play, fight.ids("Thug")))
    fight.change("Ann", last_attack=Action("attack", fight.id("Ann"), fight.ids("Bob")))
    fight.desk.do("Hold", lambda play: conditions.grip(play, thug, fight.id("Ann")))
    fight.page.gestures.spot.let_act(fight.id("Ann"))
    fight.click("Grapple…")
    assert fight.asked[-1].targets == (thug,)
    fight.cancel()
    fight.desk.do("Pin", lambda play: conditions.add(play, fight.id("Ann"), conditions.of(play, "Immobilized")))
    fight.click("Break free…")
    assert fight.asked[-1].do == "grapple"


def test_a_dead_card_is_no_taller_than_a_living_one(fight):
    fight.change("Bob", dead=True)
    assert fight.page.order.height_of(fight.card("Bob")) <= fight.page.order.height_of(fight.card("Cy"))


def test_someone_dropped_at_the_same_initiative_says_why_they_act(open_window, new_campaign):
    teller = Storyteller(open_window(new_campaign("awod")))
    for name, score in (("Ann", 3), ("Bob", 3), ("Cy", 1)):
        teller.desk.do(
            "Score", lambda play, name=name, score=score: turns.set_initiative(play, {teller.id(name): score})
        )
    teller.press("Space")
    teller.desk.perform(Action("damage", targets=teller.ids("Bob"), values={"amount": 3}))
    assert (teller.card("Bob").penalty, teller.card("Bob").badges[-1].text[2:]) == (0, " after their turn")
    teller.desk.perform(Action("damage", targets=teller.ids("Bob"), values={"amount": 5}))
    assert teller.page.bar.sight.text() == "Same initiative, so still to act: Bob."
    teller.press("Space")
    assert teller.active == "Bob"
    assert teller.card("Bob").badges[-1].text == "Same initiative: still acts"
    assert teller.card("Bob").penalty == 0
    teller.press("Space")
    assert [badge.text.partition(" · ")[0] for badge in teller.card("Bob").badges] == ["Dying"]


def test_a_notice_keeps_off_the_action_bar_and_goes_at_the_next_step(fight):
    fight.page.show_board(False)
    fight.press("R")
    notice, bar = gui.find(fight.window, "Message"), fight.page.bar
    assert notice.y() > bar.mapTo(fight.window, bar.rect().bottomLeft()).y()
    fight.press("Space")
    assert not notice.isVisible()


def test_a_cards_menu_leaves_nobody_pointed_at(fight):
    fight.hover(fight.page.order.viewport(), fight.card_point("Cy", "sights"))
    assert fight.page.bar.sight.text().startswith("→ Cy")
    fight.card_menu("Cy").close()
    assert fight.page.bar.sight.text().startswith("→ Bob")


def test_the_weapon_in_hand_shows_its_shots(open_window, new_campaign):
    teller = Storyteller(open_window(new_campaign("nwod")))
    teller.start("Ann", "Bob", "Cy")
    teller.press("A", "Return", "Return")
    full = teller.desk.rules.magazine(teller.character("Ann").gear[0])
    assert gui.find(teller.page.bar, "Light Pistol").text() == f"Light Pistol · {full - 1}/{full}"


def test_next_turn_waits_for_a_players_dice(open_window, new_campaign):
    teller = Storyteller(open_window(new_campaign("nwod")))
    teller.start("Ann", "Bob", "Cy")
    values = {"amount": len(teller.card("Cy").boxes), "type": "bashing"}
    teller.desk.perform(Action("damage", targets=teller.ids("Cy"), values=values))
    teller.press("Space")
    assert (teller.active, teller.asked) == ("Bob", [])
    teller.press("Space")
    assert teller.asked == [Action("next_turn")]
    assert teller.active == "Bob"
    teller.press("Return", "Return")
    assert any("Cy" in each.event.text and "conscious" in each.event.text for each in teller.desk.campaign.entries())


def test_a_plain_badge_keeps_its_pill_on_a_selected_card(fight):
    fight.click_card("Ann")
    order, card = fight.page.order, fight.card("Ann")
    pill = (
        cards.parts(card, order.card_width)
        .badges[0]
        .translated(order.visualRect(order.source.index_of(card.id)).topLeft())
    )
    image, y = order.viewport().grab().toImage(), round(pill.center().y())
    inside, outside = (image.pixelColor(round(pill.right()) + step, y).lightness() for step in (-3, 3))
    assert abs(inside - outside) > 10


def test_another_encounter_opens_at_the_top_of_its_list(teller):
    for name in ("Pier", "Dock"):
        teller.desk.do("New", lambda play, name=name: roster.new_encounter(play, name))
        teller.desk.do("Thugs", lambda play: roster.add(play, [teller.id("Thug")], copies=20))
    bar = teller.page.order.verticalScrollBar()
    teller.page.order.scrollToBottom()
    assert bar.value()
    pier = next(each.id for each in teller.desk.world.encounters.values() if each.name == "Pier")
    teller.desk.do("Open", lambda play: roster.open_encounter(play, pier))
    assert bar.value() == 0


def test_off_the_board_the_one_who_closed_in_is_the_likely_target(teller):
    teller.desk.do("Start", turns.start)
    for name, weapon, distance in (("Ann", "Light Pistol", 5), ("Cy", "Knife", 1)):
        teller.desk.perform(
            Action("attack", teller.id(name), (teller.id("Bob"),), {"weapon": weapon, "distance": distance})
        )
    if teller.active != "Bob":
        teller.desk.do("Now", lambda play: turns.give_turn(play, teller.id("Bob")))
    assert teller.page.order.spot.targets() == (teller.id("Cy"),)
