from PySide6.QtWidgets import QLineEdit

from gloaming.rules import roster
from gloaming.ui.shell.palette import Palette
from gloaming.ui.shell.search import Hit, Index, everything
from gloaming.ui.window import MainWindow
from tests import gui
from tests.storyteller import Storyteller
from tests.ui.shell.steps import press, search


def found(palette):
    model = gui.find(palette, "Results").model()
    return [model.index(row).data() for row in range(model.rowCount())]


def test_the_best_match_comes_first_whatever_the_case_or_accents():
    labels = ["Heavy Pistol", "Epistle", "Pistol, Lt.", "Pistol", "Zoë O’Hara", "李"]
    index = Index(Hit(label, "Weapon", print) for label in labels)
    assert [hit.label for hit in index.find("PIST")] == ["Pistol, Lt.", "Pistol", "Heavy Pistol", "Epistle"]
    assert index.find("pistol")[0].label == "Pistol"
    for query, label in (("lt pistol", "Pistol, Lt."), ("zoe ohara", "Zoë O’Hara"), ("李", "李")):
        assert [hit.label for hit in index.find(query)] == [label]


def test_it_finds_a_character(window, qtmodeltester):
    palette = search(window, "bob")
    qtmodeltester.check(gui.find(palette, "Results").model())
    press(window, "Return")
    assert window.pages.name == "Cast"
    assert "Bob" in [field.text() for field in gui.visible(window, QLineEdit)] + gui.texts(window)


def test_it_finds_a_catalog_entry_with_the_arrow_keys(window, qtbot):
    names = found(search(window, "pistol"))
    press(window, "Up")
    press(window, "Down")
    with qtbot.waitSignal(window.desk.entry_requested, timeout=0) as asked:
        press(window, "Return")
    assert window.desk.rules.in_prose(window.desk.world.entry(asked.args[0])) == names[1]
    assert window.pages.name == "Catalogs"


def test_it_opens_any_verb(window):
    asked = []
    window.desk.resolve_requested.connect(asked.append)
    search(window, window.desk.rules.verbs["first_aid"].label + " action")
    press(window, "Return")
    assert [action.do for action in asked] == ["first_aid"]


def test_it_runs_another_pages_command(window):
    command = next(each for each in window.pages.page("Table").commands() if "Space" in each.keys)
    window.pages.turn_to("Journal")
    search(window, command.label)
    press(window, "Return")
    assert window.pages.name == "Table"
    assert window.desk.world.encounter.running


def test_it_opens_an_encounter(window):
    window.desk.do("New", lambda play: roster.new_encounter(play, "Roof"))
    search(window, "alley")
    press(window, "Return")
    assert window.desk.world.encounter.name == "Alley"


def test_with_no_match_it_says_so_and_enter_does_nothing(window):
    palette = search(window, "qqqq")
    press(window, "Return")
    assert found(palette) == []
    assert "Nothing is called that. Try fewer letters." in gui.texts(palette)
    press(window, "Esc")
    assert not gui.visible(window, Palette)
    press(window, "Space")
    assert window.desk.world.encounter.running


def test_an_action_takes_the_selection(window):
    teller = Storyteller(window)
    teller.start("Ann", "Bob", "Cy")
    teller.click_card("Bob")
    for query in ("surprise", "stand up"):
        search(window, query)
        teller.press("Return")
        teller.cancel()
    assert [(each.by, each.targets) for each in teller.asked] == [("", teller.ids("Bob")), (teller.id("Bob"), ())]


def test_hints_are_searched_last():
    index = Index([Hit("First aid", "Action", print, also="Stabilize the dying."), Hit("Unstable", "Condition", print)])
    assert [hit.label for hit in index.find("stab")] == ["Unstable", "First aid"]


def test_stab_finds_first_aid(window):
    assert f"{window.desk.rules.verbs['first_aid'].label}…" in found(search(window, "stab"))


def test_poison_finds_toxins(window):
    assert {each.name for each in window.desk.world.catalog(["toxin"])} < set(found(search(window, "poison")))


def test_the_other_theme_comes_first(window):
    assert found(search(window, "theme"))[:2] == ["Light theme", "Dark theme"]


def test_it_finds_a_pistol_by_the_name_on_the_sheet(new_campaign, qtbot):
    window = MainWindow(new_campaign("awod"))
    qtbot.addWidget(window)
    index = Index(everything(window))
    assert [index.find(query)[0].label for query in ("heavy pistol", "pistol hvy")] == ["Heavy Pistol"] * 2
