import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QComboBox, QLineEdit, QPlainTextEdit, QScrollArea

from gloaming.rules import cast, describe
from gloaming.rules.action import Action
from gloaming.rules.character import Course, LostDots
from gloaming.rules.items import Effect, Item
from gloaming.rules.play import Play
from gloaming.rules.values import evolve
from gloaming.rules.wording import DAY
from gloaming.ui import drags
from gloaming.ui.cast.dots import Dots
from gloaming.ui.cast.gear import Gear, gear_summary
from gloaming.ui.cast.parts import Chip, Line
from tests.gui import choose, click, dialog, drop, find, texts, type_in, visible
from tests.ui.cast.steps import LEFT, click_dot, click_row, open_menu, pick, press


@pytest.fixture(params=["nwod", "awod", "sundown"])
def game(request):
    return request.param


def alter(page, **changes):
    page.desk.do("Prepare", lambda play: play.put(evolve(play[page.subject.id], **changes)))


def test_every_trait_has_dots_and_every_control_a_name(page, desk):
    assert set(desk.rules.labels.values()) <= {each.accessibleName() for each in visible(page, Dots)}
    for kind in (QAbstractButton, Dots, QComboBox, QLineEdit, QPlainTextEdit):
        assert all(each.accessibleName() for each in visible(page, kind))


def test_tab_leads_from_the_name_to_the_next_thing_to_type(page, desk):
    name = find(page, "Name", QLineEdit)
    name.setFocus()
    press(name, "Tab")
    assert page.focusWidget().accessibleName() == desk.rules.about[0].label


def test_a_name_is_edited_in_sight_and_enter_moves_on(page, desk):
    page.window().resize(1100, 500)
    name = find(page, "Name", QLineEdit)
    QTest.qWait(10)
    visible(page.sheet, QScrollArea)[0].verticalScrollBar().setValue(400)
    assert name.visibleRegion().isEmpty()
    page.sheet.rename()
    assert not name.visibleRegion().isEmpty()
    press(name, "Return")
    assert page.focusWidget().accessibleName() == desk.rules.about[0].label


def test_enter_takes_the_only_suggestion_that_begins_so(page, desk, ann):
    known = max(desk.rules.known_powers or desk.rules.known_tags, key=len)
    adder = find(page, "Add a power" if desk.rules.known_powers else "Add a tag")
    QTest.keyClicks(adder, known[:-1])
    press(adder, "Return")
    assert known in (*ann().powers, *ann().tags)


def test_plain_equipment_takes_a_deliberate_choice(page, ann):
    before = ann().gear
    click(page, "Add gear")
    press(search := type_in(page, "Search gear", "Zippo lighter"), "Return")
    assert ann().gear == before
    click(page, "Add as plain equipment")
    assert page.focusWidget() is search and find(page, "Zippo lighter", Line).value == "no numbers"
    assert (ann().gear[-1].name, ann().gear[-1].kind) == ("Zippo lighter", "thing")


@pytest.mark.parametrize("game", ["awod"])
def test_fortitude_dice_are_shown_as_they_count(page):
    alter(page, powers=("Fortitude",))
    assert find(page, "Fortitude dice", Dots).rating[:2] == (0, 2)


@pytest.mark.parametrize("game", ["awod", "sundown"])
@pytest.mark.parametrize("overrides", [{}, {"initiative": 6}])
def test_initiative_dice_count_celerity_while_it_works(page, desk, ann, overrides):
    alter(page, powers=("Quickness",), overrides=overrides)
    before = int(find(page, "Initiative dice", Line).value[-1])
    desk.perform(Action("celerity", ann().id))
    assert find(page, "Initiative dice", Line).value.endswith(str(before + 2))


@pytest.mark.parametrize("game", ["nwod"])
def test_a_merit_with_one_cost_comes_with_its_dots(page, ann):
    for text in ("giant", "Fast Reflexes", "Quick Healer 2"):
        press(type_in(page, "Add to Merits", text), "Return")
    assert ann().merits == {"Giant": 4, "Fast Reflexes": 1, "Quick Healer": 2}


def test_a_poisoned_weapon_says_so(page, ann):
    alter(page, gear=(evolve(ann().item("Knife"), effects=(Effect("venom", {"poison": "Toxic"}),)),))
    assert find(page, "Knife", Line).value.endswith(" · poisoned")


def test_size_is_shown_as_it_counts(page, game):
    alter(page, merits={"Giant": 4})
    assert find(page, "Size", Dots).rating.now == (6 if game == "nwod" else 5)


def test_dots_are_set_by_click_and_keys(page, desk, ann):
    dots = click_dot(page, "Stealth", 1)
    assert ann().traits["stealth"] == 1
    click_dot(page, "Stealth", 1)
    assert ann().traits["stealth"] == 0
    for key in ("Right", "Right", "Right", "Left"):
        press(dots, key)
    assert ann().traits["stealth"] == 2
    desk.undo()
    assert dots.value() == 3
    assert "Stealth 2 to 3" in desk.campaign.entries()[-1].event.text


def test_a_giant_rating_is_typed_or_asked_for(page, desk, ann):
    dots = find(page, "Strength", Dots)
    QTest.keyClicks(dots, "35")
    desk.flush_requested.emit()
    assert ann().traits["strength"] == 35
    assert dots.rating.overflows
    QTest.mouseClick(dots, LEFT, pos=QPoint(dots.width() - 5, 10))
    type_in(dialog(page), "Strength", 60)
    click(dialog(page), "Apply")
    assert ann().traits["strength"] == 60


def test_lost_dots_say_why_and_when_they_return_and_can_be_restored(page, ann):
    alter(page, lost=(LostDots(("strength", "strength"), DAY, DAY),))
    dots = find(page, "Strength", QAbstractSlider)
    assert (dots.rating.bought, dots.rating.now) == (3, 1)
    assert "Lost dots −2" in dots.accessibleDescription()
    assert find(page, "Strength returns").value == "in 1 day, 2 days"
    dots.customContextMenuRequested.emit(QPoint())
    pick(page, "Restore the lost dots")
    assert (ann().lost, dots.rating.now) == ((), 3)


@pytest.mark.parametrize(
    ("clicks", "values"),
    [
        (("Strength", "Athletics"), {"attribute": "strength", "skill": "athletics"}),
        (("Stealth", "Athletics", "Strength"), {"attribute": "strength", "skill": "athletics"}),
        (("Strength", "Strength"), {"attribute": "strength", "skill": ""}),
    ],
)
def test_names_roll(page, desk, ann, clicks, values):
    for name in clicks:
        click(page, f"Roll {name}")
    assert page.resolving == [Action("test", by=ann().id, values=values)]
    assert desk.perform(page.resolving[0])
    assert not any(each.isChecked() for each in visible(page, QAbstractButton))


def test_two_attributes_roll_together(page, desk):
    first, second = desk.rules.attribute_keys[:2]
    for key in (first, second):
        click(page, f"Roll {desk.rules.labels[key]}")
    labels = [label for label, _ in desk.perform(page.resolving[0]).tallies[0].lines]
    assert labels[:2] == [desk.rules.labels[first], desk.rules.labels[second]]


def test_the_menu_reaches_every_verb_that_involves_a_character(page, desk, ann):
    click(page, "Actions")
    for group in open_menu(page).actions():
        for action in group.menu().actions():
            action.trigger()
    open_menu(page).close()
    assert {each.do for each in page.resolving} == {
        verb.key for verb in desk.rules.verbs.values() if verb.actor or verb.targets != "none"
    }
    assert all(ann().id in (each.by, *each.targets) for each in page.resolving)


def test_the_track_is_marked_by_hand_and_says_when_it_heals(page, desk, ann):
    track, before = find(page, "Wound track"), ann()
    QTest.mouseClick(track, LEFT, pos=track.rects()[0].center().toPoint())
    assert ann().wounds == desk.rules.track.cycled(before, 0) != before.wounds
    for label, text in describe.outlook(desk.rules, ann(), desk.world.now):
        assert find(page, label, Line).value == text
    assert any(each.label.endswith(("heals", "strokes heal")) for each in visible(page, Line))
    before = ann()
    press(track, "Right")
    press(track, "Space")
    assert ann().wounds == desk.rules.track.cycled(before, 1)


@pytest.mark.parametrize("game", ["nwod"])
def test_every_box_of_a_long_track_can_be_clicked(page, desk, ann, qtbot):
    alter(page, overrides={"health": 60})
    track, before = find(page, "Wound track"), ann()
    assert len(track.rects()) == 60
    qtbot.waitUntil(lambda: all(track.rect().contains(each.toRect()) for each in track.rects()))
    assert track.rects()[0].width() > 15
    QTest.mouseClick(track, LEFT, pos=track.rects()[44].center().toPoint())
    assert ann().wounds == desk.rules.track.cycled(before, 44)


def test_a_condition_is_added_through_the_dialog_and_removed_by_its_cross(page, desk, ann):
    click(page, "Add a condition")
    entry_field = desk.rules.verbs["condition"].entry_field
    desk.perform(evolve(page.resolving[0], values={entry_field.key: "Prone"}))
    chip = find(page, "Prone", Chip)
    QTest.mouseClick(chip, LEFT, pos=chip.cross().center())
    assert ann().conditions == ()
    assert not visible(page, Chip)


def test_pools_are_made_spent_and_removed(page, desk, ann):
    click(page, "Add a pool")
    type_in(dialog(page), "Name", "Vitae")
    type_in(dialog(page), "Size", 15)
    click(dialog(page), "Apply")
    click_dot(page, "Vitae left", 12)
    assert desk.rules.reserves(ann())[-1][1:] == ("Vitae", 15, 12)
    own = desk.rules.reserves(ann())[0]
    click(page, f"Options for {own.label}")
    pick(page, "Spend one")
    assert desk.rules.reserves(ann())[0].left == own.left - 1
    click(page, "Add a pool")
    type_in(dialog(page), "Name", own.label.upper())
    click(dialog(page), "Apply")
    assert "already has" in dialog(page).problem.text()
    click(dialog(page), "Cancel")
    click(page, "Options for Vitae")
    pick(page, "Remove")
    assert ann().reserves == {}


def test_a_derived_trait_explains_itself_and_is_overridden(page, desk, ann):
    derived = desk.rules.derived(ann())[0]
    find(page, derived.label, Line).click()
    assert {reason for reason, _ in derived.lines} <= set(texts(dialog(page)))
    type_in(dialog(page), derived.label, 17)
    click(dialog(page), "Apply")
    assert find(page, derived.label, Line).value == "by hand · 17"
    find(page, derived.label, Line).click()
    click(dialog(page), "Use the rules")
    assert (ann().overrides, find(page, derived.label, Line).value) == ({}, str(derived.value))


def test_one_pool_stands_in_for_the_sheet(page, ann):
    click(page, "Sheet")
    pick(page, "Use one pool for everything…")
    type_in(dialog(page), "Pool for every action", 7)
    click(dialog(page), "Apply")
    assert ann().overrides == {"pool": 7}
    assert find(page, "Pool for every action", Line).value == "7"


def test_specialties_merits_powers_and_tags(page, desk, ann):
    for text in ("Rooftops", "Crowds"):
        click(page, "Add a specialty")
        choose(dialog(page), "Skill", "Stealth")
        type_in(dialog(page), "Specialty", text)
        click(dialog(page), "Apply")
    press(type_in(page, f"Add to {desk.rules.merits_label}", "R&D <i>"), "Return")
    click_dot(page, "R&D <i>", 3)
    press(type_in(page, "Add a power", "Second  sight"), "Return")
    for _ in range(2):
        press(type_in(page, "Add a tag", "smuggler"), "Return")
    assert (ann().specialties, ann().merits) == ({"stealth": "Rooftops, Crowds"}, {"R&D <i>": 3})
    assert (ann().powers, ann().tags, page.told) == (("Second sight",), ("smuggler",), ["Ann already has smuggler."])
    for name in ("Stealth: Rooftops, Crowds", "R&D <i>", "Second sight", "smuggler"):
        press(find(page, name), "Delete")
    assert not any((ann().specialties, ann().merits, ann().powers, ann().tags))


def test_known_tags_are_suggested_with_what_they_do(page, desk, ann):
    tag, does = next(iter(desk.rules.known_tags.items()))
    offered = type_in(page, "Add a tag", tag[:-1].upper()).suggestions.popup()
    assert offered.model().index(0, 0).data() == f"{tag}: {does}"
    press(offered, "Down")
    press(offered, "Return")
    assert (ann().tags, page.told) == ((tag,), [])


def test_gear_is_picked_worn_edited_refreshed_and_removed(page, desk, ann):
    armor = desk.world.catalog(["armor"])[0]
    click(page, "Add gear")
    press(type_in(page, "Search gear", armor.name), "Return")
    assert ann().armor.id == armor.id
    click(page, armor.name)
    pick(page, "Take off")
    assert ann().armor is None

    knife = ann().item("Knife")
    click(page, "Knife")
    pick(page, "Edit…")
    type_in(dialog(page), "Name", "Silver knife")
    find(dialog(page), "Add a special effect").menu().actions()[0].trigger()
    click(dialog(page), "Save")
    assert ann().item("Silver knife").has_effect("armor_piercing")
    assert not desk.world.homebrew
    click(page, "Silver knife")
    pick(page, "Attack with it…")
    assert page.resolving == [Action("attack", ann().id, values={"weapon": "Silver knife"})]
    click(page, "Silver knife")
    pick(page, "Refresh from the catalog")
    assert ann().item("Silver knife").effects == knife.effects
    click(page, "Silver knife")
    pick(page, "Save to my catalog")
    assert desk.world.homebrew[ann().item("Silver knife").id].name == "Silver knife"
    press(find(page, "Silver knife"), "Delete")
    assert ann().item("Silver knife") is None


def test_a_grenade_is_carried_if_dropped_on_the_gear_and_goes_off_elsewhere(page, desk, ann):
    grenade = desk.world.catalog(["explosive"])[0]
    drop(visible(page, Gear)[0], drags.pack("entries", [grenade.id]))
    assert ann().item(grenade.name)
    assert not page.resolving
    drop(page.sheet, drags.pack("entries", [grenade.id]))
    assert [(each.do, each.targets) for each in page.resolving] == [("explosion", (ann().id,))]


def test_a_template_is_not_rolled(page):
    click_row(page.list, "Thug")
    click(page, "Roll Strength")
    click(page, "Roll Athletics")
    assert not page.resolving
    assert "is a template" in page.told[-1]


def test_a_refused_edit_leaves_the_sheet_as_stored(page, desk, ann):
    before = ann()
    page.subject.do("Too much", lambda play, who: cast.set_trait(play, who, "strength", 101))
    assert (ann(), find(page, "Strength").value()) == (before, 3)
    assert "from 0 to 100" in page.told[-1]


def test_a_sheet_is_filled_in_from_the_keyboard(page, desk, ann):
    keys = [*desk.rules.attribute_keys, *desk.rules.skill_keys]
    find(page, desk.rules.labels[keys[0]], Dots).setFocus()
    for index in range(len(keys)):
        QTest.keyClicks(page.focusWidget(), str(1 + index % 5))
        press(page.focusWidget(), "Down")
    desk.flush_requested.emit()
    assert [ann().traits[key] for key in keys] == [1 + index % 5 for index in range(len(keys))]


def test_a_new_pool_leaves_the_gear_where_it_is(page):
    def place():
        return find(page, "Add gear").mapTo(page, QPoint())

    before = place()
    alter(page, reserves={"Vitae": 20})
    assert find(page, "Vitae left") and place() == before


def test_tab_follows_the_layout(page, ann):
    find(page, "Add gear").setFocus()
    for item in ann().gear:
        press(page.focusWidget(), "Tab")
        assert page.focusWidget().accessibleName() == item.name


def test_a_number_after_a_merit_is_its_rating(page, desk, ann):
    press(type_in(page, f"Add to {desk.rules.merits_label}", "Resources 3"), "Return")
    assert ann().merits == {"Resources": 3}


def test_the_picker_takes_the_name_that_was_typed_and_one_esc_closes_it(page, ann):
    click(page, "Add gear")
    had = {each.name for each in ann().gear}
    search = type_in(page, "Search gear", "rifle")
    press(search, "Return")
    (new,) = (each for each in ann().gear if each.name not in had)
    assert new.id == page.desk.world.find("rifle", ("ranged",)).id
    press(search, "Escape")
    assert not search.isVisible()


def test_treat_appears_for_continuous_damage(page, desk, ann):
    assert "Treat" not in {each.accessibleName() for each in visible(page)}
    burning = Course("continuous", "Acid", desk.world.now + 60, desk.world.now, None, 60, 1, "lethal")
    desk.do("Splash", lambda play: play.put(evolve(ann(), courses=(burning,))))
    click(page, "Treat")
    assert page.resolving == [Action("treat", targets=(ann().id,))]


def test_a_specialty_too_long_for_its_row_gets_a_line_of_its_own(page):
    long = "Slipping past sleeping dogs"
    alter(page, specialties={"stealth": long})
    assert long in texts(page)
    alter(page, specialties={"stealth": "Up"})
    assert long not in texts(page)
    assert find(page, "Roll Stealth").aside == "Up"


def test_plain_equipment_becomes_a_weapon(page, ann):
    click(page, "Add gear")
    type_in(page, "Search gear", "Zippo lighter")
    click(page, "Add as plain equipment")
    find(page, "Zippo lighter", Line).click()
    pick(page, "Edit…")
    choose(dialog(page), "Kind", "Melee weapon")
    click(dialog(page), "Save")
    assert ann().weapons[-1].name == "Zippo lighter"


def test_enter_goes_on_as_tab_does(page):
    press(concept := find(page, "Concept"), "Tab")
    after = page.focusWidget()
    press(concept, "Return")
    assert page.focusWidget() is after is not concept


def test_the_picker_knows_everyday_names(page, ann):
    click(page, "Add gear")
    search = type_in(page, "Search gear", "Glock 17")
    assert find(page, "Add as plain equipment")
    press(search, "Return")
    assert ann().gear[-1].id == page.desk.world.find("Light Pistol", ("ranged",)).id
    assert ann().gear[-1].name == "Glock 17"


def test_a_weapon_says_when_its_bearer_is_too_weak(page, ann):
    rifle = page.desk.world.find("Rifle", ("ranged",))
    for strength in (1, 5):
        alter(page, gear=(rifle,), traits=ann().traits | {"strength": strength})
        assert ("needs more Strength" in find(page, rifle.name, Line).value) == (strength == 1)


@pytest.mark.parametrize("game", ["awod"])
def test_the_picker_points_to_another_catalog(page):
    click(page, "Add gear")
    type_in(page, "Search gear", "lightning")
    assert "Lightning Strike is under" in find(page, "Gear to choose from").empty_text


@pytest.mark.parametrize("game", ["awod"])
def test_a_taser_is_added_as_an_electric_weapon(page, ann):
    click(page, "Add gear")
    type_in(page, "Search gear", "taser")
    QTest.keyClick(find(page, "Search gear"), Qt.Key.Key_Return)
    assert ann().item("Taser").flag("electric")


def test_a_silencer_wears_out_where_the_game_says_so_and_can_be_replaced(page, desk, ann):
    def summary():
        return gear_summary(Play(desk.world), ann().id, ann().item("Hush"))

    gun = desk.world.catalog(["ranged"])[0]
    gun = evolve(gun, name="Hush", values=gun.values | {"silencer": True}, silenced=5)
    desk.do("Give", lambda play: play.put(evolve(ann(), gear=(gun,))))
    assert summary().endswith("silencer worn out" if desk.rules.name in ("aWoD", "After Sundown") else "silenced")
    click(page, "Hush")
    pick(page, "Fit a new silencer")
    assert summary().endswith("silenced") and not ann().item("Hush").silenced


def test_a_pasted_count_is_on_its_row(page):
    alter(page, gear=(Item("Antidote", "thing", notes="Number carried: 2"),))
    assert find(page, "Antidote", Line).value.startswith("×2")


def test_an_item_is_counted_and_a_refresh_keeps_the_count(page):
    click(page, "Knife")
    pick(page, "Number carried…")
    type_in(dialog(page), "Number carried", "4")
    click(dialog(page), "Save")
    click(page, "Knife")
    pick(page, "Refresh from the catalog")
    assert find(page, "Knife", Line).value.startswith("×4")
