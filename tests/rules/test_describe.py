import re

from gloaming.rules import describe
from gloaming.rules.values import evolve
from tests.rules.test_turns import Fight


def test_the_outlook_says_how_many_strokes_heal_when():
    fight = Fight("awod")
    rows = dict(describe.outlook(fight.world.ruleset, evolve(fight[fight.ann], wounds=(3, 3, 3)), fight.world.now))
    assert re.fullmatch(r"2 in .+, all 3 in .+ of rest", rows["Aggravated strokes heal"])
