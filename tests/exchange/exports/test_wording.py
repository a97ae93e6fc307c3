"""Lines keep their sense, and their weight, on the way into a document."""

import json

import pytest

from gloaming.exchange.exports.audience import Reader
from gloaming.exchange.exports.excerpt import excerpt
from gloaming.exchange.exports.spans import Span, spans
from gloaming.rules import roster, turns
from gloaming.rules.action import Action
from gloaming.rules.events import Event
from gloaming.rules.values import evolve
from gloaming.rulesets.awod.ranges import PACES
from tests.night import Striking
from tests.tables import named


def test_a_pdfs_text_keeps_its_signs(night, exported):
    text = exported(night, "pdf", storyteller=True, dice=True)
    events = json.loads(exported(night, "json", storyteller=True, dice=True))["sessions"][0]["events"]
    sums = [line for event in events for line in event["details"] if "+" in line]
    assert sums and not [line for line in sums if line.replace(" ", "") not in text.replace(" ", "")]


def test_each_initiative_takes_one_line(night, exported):
    events = json.loads(exported(night, "json", storyteller=True, dice=True))["sessions"][0]["events"]
    lines = next(event["details"] for event in events if event["kind"] == "round")
    assert sorted(line.partition(", initiative: ")[0] for line in lines) == ["Ann", "Bob", "Cy", "Lurker"]
    assert all(" on the die, " in line or " dice, for " in line for line in lines)


def test_the_storytellers_story_says_who_is_hidden_as_a_fight_begins_and_ends(new_campaign, game, exported):
    campaign = new_campaign(game)
    campaign.do("Hide", lambda play: roster.set_hidden(play, [named(campaign.world, "Bob").id], True))
    campaign.do("Start", turns.start)
    campaign.do("End", turns.end_fight)
    own = exported(campaign, "md", storyteller=True)
    assert "*[Private]* **Bob** is there too, hidden." in own and "*[Private]* **Bob** is still hidden." in own
    assert "Bob" not in exported(campaign, "md", dice=True)


@pytest.mark.parametrize("pace", [each.label for each in PACES.values()])
def test_a_pace_is_left_out_with_its_move(pace):
    event = Event("harm", "Ann attacks Bob", remarks=("Silver Bullets", "moves 0.4 m first", pace, "silenced"))
    assert Reader().event(event).remarks == ("Silver Bullets", "silenced")
    assert Reader(dice=True).event(event).remarks == event.remarks


@pytest.mark.parametrize(
    ("text", "result", "death"), [("Ann dies", "", "Ann dies"), ("Ann bleeds", "1 lethal. Ann is dead", "Ann is dead.")]
)
def test_a_death_stands_out(text, result, death):
    event = Event("harm", text, "0 hits", result, ("in Alley",), ("1",), ("Ann",))
    assert Span(death, "death") in spans(event)
    assert "".join(each.text for each in spans(event)) == event.sentence()
    copied = excerpt([(event, False)])
    assert f"**{death}**" in copied.markdown and f'<b class="harm">{death}</b>' in copied.html


def test_a_foes_reprieves_share_a_line_and_are_no_recovery(new_campaign):
    campaign = new_campaign("awod")
    bob = named(campaign.world, "Bob")
    campaign.do("Fell", lambda play: play.put(evolve(bob, wounds=(10, 10, 0), dying_until=play.now + 60)))
    campaign.perform(Action("wait", values={"duration": 3000, "rest": False}), Striking(bob.id, 1))
    (event,) = (each.event for each in campaign.entries() if "clings" in each.event.text)
    assert (event.kind, event.text) == ("harm", "Bob clings to life 3 times")
    assert sum("Bob rolls" in each.text for each in event.details) == 3
