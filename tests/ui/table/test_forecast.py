import re

from gloaming.rules import roster
from gloaming.rules.wording import percent
from tests import gui


def words(teller):
    return " | ".join(gui.texts(teller.page.forecast)).replace("\xa0", " ")


def test_results_arrive_go_stale_and_are_good_again_after_an_undo(fight, qtbot):
    before = fight.desk.world.entities()
    fight.click("Run the forecast")
    assert gui.find(fight.page, "Cancel the forecast")
    qtbot.waitUntil(lambda: "1,000 fights" in words(fight), timeout=90_000)
    party, foes = map(int, re.search(r"Party [<>]?(\d+)% ± \d+ · Foes [<>]?(\d+)% ± \d+", words(fight)).groups())
    assert party > foes
    assert len(re.findall(r"drops \S+% · killed \S+%", words(fight))) == 2
    assert fight.desk.world.entities() == before
    fight.press("Space")
    assert "Out of date" in words(fight)
    assert "drops" not in words(fight)
    fight.press("Ctrl+Z")
    assert "Out of date" not in words(fight)
    fight.desk.do("Rename", lambda play: roster.rename_encounter(play, fight.encounter.id, "Pier 9"))
    fight.change("Ann", notes="Owes Bob money.")
    assert "Out of date" not in words(fight)
    fight.click("New encounter")
    assert words(fight) == "Forecast"


def test_it_is_cancelled_by_hand_or_by_a_change(fight):
    for key in ("F", "Space"):
        fight.press("F")
        assert gui.find(fight.page, "Cancel the forecast")
        fight.press(key)
        assert gui.find(fight.page, "Run the forecast")
        assert "1,000 fights" not in words(fight)


def test_one_side_alone_gets_the_reason(teller):
    teller.desk.do("Away", lambda play: roster.remove(play, teller.ids("Bob")))
    teller.press("F")
    assert "side" in words(teller)
    assert gui.find(teller.page, "Run the forecast")


def test_it_says_that_carried_explosives_are_not_thrown(fight, qtbot):
    fight.desk.give(fight.desk.world.catalog(["explosive"])[0], fight.ids("Bob"))
    fight.press("F")
    qtbot.waitUntil(lambda: "About" in words(fight), timeout=90_000)
    assert "nobody throws their explosives" in words(fight)


def test_no_count_of_fights_rounds_to_never_or_always():
    assert not {percent(fights / 1000) for fights in range(1, 1000)} & {"0%", "100%"}
