from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gloaming.rules import chronicle
from gloaming.rules.values import evolve
from tests import gui
from tests.storyteller import CTRL, LEFT, PLAIN
from tests.tables import person


def names(teller):
    return [row.name for row in teller.page.library.model.rows]


def test_each_shelf_lists_its_catalogs_in_a_sound_model(teller, qtmodeltester):
    assert names(teller) == ["Player characters", "Ann", "Cy", "Named characters", "Bob", "Templates", "Thug"]
    listed = set()
    for shelf in ("Gear", "Hazards", "Effects"):
        teller.click(f"{shelf} shelf")
        qtmodeltester.check(teller.page.library.model)
        listed |= {row.id for row in teller.page.library.model.rows if row.id}
    assert listed == set(teller.desk.rules.catalog)


def test_a_search_looks_on_every_shelf_and_enter_uses_the_first_found(fight):
    fight.change("Ann", gear=())
    fight.press("/")
    fight.write("KNIF")
    assert names(fight)[1] == "Knife"
    fight.press("Return", "Escape")
    assert [item.name for item in fight.character("Ann").gear] == ["Knife"]
    assert gui.find(fight.page.bar, "Knife").isChecked()


def test_a_name_typed_on_the_list_searches_and_runs_no_command(fight):
    step = fight.desk.campaign.undo_label
    fight.click_shelf("Ann")
    for letter in "wbob":
        fight.write(letter)
    assert fight.page.library.search.text() == "wbob"
    assert fight.desk.campaign.undo_label == step


def test_several_pieces_of_gear_are_given_in_one_step(teller):
    first, second = (item.name for item in teller.desk.world.catalog(["melee"])[-2:])
    teller.click("Gear shelf")
    teller.click_shelf(first)
    teller.click_shelf(second, CTRL)
    teller.drop(teller.carried(second), teller.page.order.viewport(), teller.card_point("Bob"))
    assert [item.name for item in teller.character("Bob").gear][2:] == [first, second]
    teller.press("Ctrl+Z")
    assert len(teller.character("Bob").gear) == 2


def test_an_explosive_can_be_given_as_gear(fight):
    name = fight.desk.world.catalog(["explosive"])[0].name
    fight.click("Hazards shelf")
    fight.click_shelf(name)
    fight.right_click(fight.page.library.list.viewport(), fight.shelf_point(name))
    fight.pick("Give to Ann")
    assert fight.character("Ann").item(name)


def test_a_double_click_adds_one_copy_and_may_add_it_hidden(teller):
    teller.click("Add hidden")
    teller.click_shelf("Thug")
    QTest.mouseDClick(teller.page.library.list.viewport(), LEFT, PLAIN, teller.shelf_point("Thug"))
    assert teller.order[3:] == ["Thug 1"]
    assert teller.combatant("Thug 1").hidden


def test_it_follows_the_cast_and_the_homebrew_and_keeps_names_as_text(teller):
    teller.desk.do("New", lambda play: person(play, "<b>Zoë</b>"))
    model = teller.page.library.model
    assert "&lt;b&gt;Zoë" in model.index(names(teller).index("<b>Zoë</b>")).data(Qt.ItemDataRole.ToolTipRole)
    teller.click("Gear shelf")
    knife = teller.desk.world.find("Knife", ["melee"])
    teller.desk.do("Brew", lambda play: chronicle.save_entry(play, evolve(knife, id="", name="Fang")))
    assert "Fang" in names(teller)
    teller.desk.undo()
    assert "Fang" not in names(teller)


def test_a_heading_folds_its_rows_away(teller):
    teller.click_shelf("Player characters")
    assert names(teller)[:2] == ["Player characters", "Named characters"]
    teller.click_shelf("Player characters")
    assert names(teller)[1] == "Ann"


def test_ready_foes_are_offered(teller):
    from gloaming.ui.imports.foes import FoesDialog

    teller.click("Ready foes…")
    assert isinstance(gui.dialog(teller.window), FoesDialog)


def test_a_search_knows_other_names_and_kinds_and_puts_an_exact_name_first(teller):
    def found(words):
        teller.page.library.search.setText(words)
        return [row.id for row in teller.page.library.model.rows if row.id]

    rules = teller.desk.rules
    for name in ("heavy pistol", "pistol, hvy.", "shotgun", "rifle"):
        assert found(name)[0] == rules.find(name, ["ranged"]).id
    assert {each.id for each in rules.catalog.values() if each.kind == "poison"} <= set(found("poison"))


def test_add_hidden_covers_ready_foes(fight):
    before = set(fight.order)
    fight.click("Add hidden")
    fight.click("Ready foes…")
    fight.click("Add to encounter")
    (newcomer,) = set(fight.order) - before
    assert fight.combatant(newcomer).hidden


def test_enter_in_copies_adds_the_highlighted_template(teller):
    teller.click_shelf("Thug")
    gui.type_in(teller.page, "Copies of a template", 2)
    teller.press("Return")
    assert teller.order[-2:] == ["Thug 1", "Thug 2"]


def test_poison_lists_toxins_too(teller):
    gui.type_in(teller.page, "Search the library", "poison")
    assert {each.name for each in teller.desk.world.catalog(teller.desk.rules.poison_kinds)} <= set(names(teller))


def test_the_search_key_pressed_again_is_not_searched_for(teller):
    teller.press("/")
    teller.write("/thug")
    assert teller.page.library.search.text() == "thug"
    assert [row.name for row in teller.page.library.list.chosen()] == ["Thug"]


def test_a_click_into_the_search_selects_the_last_one(teller):
    search = teller.page.library.search
    teller.press("/")
    teller.write("thug")
    teller.page.setFocus()
    teller.click_on(search, search.rect().center())
    teller.write("bob")
    assert search.text() == "bob"


def test_an_everyday_name_finds_the_nearest_entry(fight):
    fight.press("/")
    fight.write("glock")
    assert names(fight) == ["Nearest in the catalog", "Light Pistol"]
