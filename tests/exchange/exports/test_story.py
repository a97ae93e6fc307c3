import json
from datetime import date, datetime, timedelta
from itertools import pairwise

import pytest

from gloaming.exchange.exports import dates
from gloaming.exchange.exports.audience import Reader
from gloaming.exchange.exports.blocks import blocks
from gloaming.exchange.exports.formats import file_name
from gloaming.exchange.exports.mending import is_healing_step, is_setback
from gloaming.exchange.exports.spans import spans
from gloaming.exchange.exports.story import gather
from gloaming.exchange.steps import finish
from gloaming.rules import cast, chronicle, prepare, roster, turns
from gloaming.rules.action import Action
from gloaming.rules.character import Character, Course
from gloaming.rules.dice import Dice, LoadedDice
from gloaming.rules.events import Event
from gloaming.rules.values import Refused, evolve
from tests.night import Striking, attack, note, play_night
from tests.tables import named, person


def story(campaign, storyteller=False, dice=False, **part):
    return finish(gather(campaign, Reader(storyteller, dice), **part))


def sentences(story):
    return [line.event.sentence() for chapter in story.chapters for line in chapter.lines]


def test_the_story_has_the_outcome_and_everyones_closing_state(night):
    (chapter,) = story(night, storyteller=True).chapters
    standing = {name: night.world.ruleset.standing(named(night.world, name)) for name in ("Ann", "Cy", "Bob", "Lurker")}
    assert chapter.lines[-1].event.text == "Alley ends after 1 round"
    assert dict(chapter.lines[-1].states) == dict(chapter.closing) == standing
    assert standing["Bob"] != "unhurt"
    assert not any(line.event.details or line.event.figures for line in chapter.lines[:-1])


def test_every_die_and_modifier_is_there_when_asked_for(night, exported):
    played = [entry.event for entry in night.entries() if entry.event.kind in ("harm", "action")]
    told = [
        e for s in json.loads(exported(night, "json", storyteller=True, dice=True))["sessions"] for e in s["events"]
    ]
    assert len(played) >= 4
    assert [(e["figures"], e["details"]) for e in told if e["kind"] in ("harm", "action")] == [
        (event.figures, ["Afterwards, " * bool(each.state_of) + each.text for each in event.details])
        for event in played
    ]


def test_in_mid_fight_the_untouched_have_a_closing_state_too(new_campaign, game):
    campaign = new_campaign(game)
    campaign.do("Start", turns.start)
    attack(campaign, "Ann", "Bob", hits=3)
    closing = dict(story(campaign).chapters[0].closing)
    assert list(closing) == ["Ann", "Cy", "Bob"] or list(closing) == ["Cy", "Ann", "Bob"]
    assert closing["Cy"] == "unhurt" and closing["Bob"] != "unhurt"


def test_undone_actions_are_left_out_until_they_are_redone(night):
    note(night, "A slip of the pen")
    night.undo()
    assert "A slip of the pen" not in sentences(story(night, storyteller=True))
    night.redo()
    assert "A slip of the pen" in sentences(story(night))


def test_a_session_or_an_encounter_holds_only_its_own_lines(night):
    first, alley = night.world.chronicle.session, night.world.chronicle.encounter
    second = night.do("Session", lambda play: chronicle.start_session(play, date(2031, 5, 4), "The wake"))
    note(night, "They bury the dog.")
    assert [chapter.name for chapter in story(night).chapters] == ["Session 1", "The wake"]
    assert sentences(story(night, session=second)) == ["They bury the dog."]
    assert sentences(story(night, encounter=alley)) == sentences(story(night, session=first))[1:]


def test_a_past_session_closes_as_it_did_then(night):
    first = night.world.chronicle.session
    then = story(night, session=first).chapters[0].closing
    night.do("Session", lambda play: chronicle.start_session(play, date(2031, 5, 4)))
    night.do("Heal", lambda play: cast.set_wounds(play, named(night.world, "Cy").id, (0, 0, 0)))
    assert story(night, session=first).chapters[0].closing == then
    assert dict(then)["Cy"] != "unhurt"


def test_deleted_characters_and_encounters_keep_their_story(night):
    before = story(night).chapters
    night.do("Delete", lambda play: cast.delete(play, [named(night.world, "Bob").id]))
    night.do("Delete", lambda play: roster.delete_encounter(play, play.chronicle.encounter))
    assert story(night).chapters == before


def test_a_long_log_is_read_whole_and_in_order(new_campaign):
    campaign = new_campaign("nwod")
    campaign.do("Notes", lambda play: [chronicle.note(play, f"Note {n}") for n in range(600)])
    assert sentences(story(campaign)) == [f"Note {n}" for n in range(600)]


def test_with_nothing_for_players_it_says_so(new_campaign):
    campaign = new_campaign("nwod")
    note(campaign, "Mine alone", private=True)
    with pytest.raises(Refused, match="Nothing that players may see has happened in this campaign"):
        story(campaign)


def test_spans_join_up_to_the_sentence_and_pick_out_names(night):
    for entry in night.entries():
        cut = spans(entry.event)
        assert "".join(each.text for each in cut) == entry.event.sentence()
        if entry.event.kind == "harm":
            assert [each.text for each in cut if each.tone == "name"] == list(entry.event.names)


def test_after_a_wait_players_are_told_how_foes_were_last_seen(night, exported):
    night.perform(Action("wait", values={"duration": 3600}), Dice(1))
    closing = dict(story(night).chapters[0].closing)
    assert [name for name, standing in closing.items() if standing.endswith(" when last seen")] == ["Bob"]
    assert "last seen" not in exported(night, "md", storyteller=True)
    assert exported(night, "md").partition("### After Alley")[2].count("Time passes") == 1


def rest(campaign, days, dice=None):
    campaign.perform(Action("wait", values={"duration": days * 86400, "rest": True}), dice or Dice(1))
    return campaign.world.chronicle.date(campaign.world.now)


def test_the_story_tells_a_rest_by_how_people_come_out_of_it(night):
    end = rest(night, 30)
    note(night, "Back to work.")
    *_, over, _ = story(night, storyteller=True).chapters[0].lines
    told_once = f"Time passes: 30 days of rest. Until {dates.moment(end)}."
    assert over.event.sentence() == told_once or (over.event.sentence(), over.date) == ("After 30 days of rest:", end)
    assert {name: standing.split(",")[0] for name, standing in over.states} == {"Cy": "unhurt", "Bob": "unhurt"}
    assert [name for name, _ in story(night).chapters[0].lines[-2].states] == ["Cy"]
    steps = [entry.event for entry in night.entries() if " heals " in entry.event.text]
    told = [each for each in sentences(story(night, storyteller=True)) if " heals " in each]
    assert told == [each.sentence(figures=False) for each in steps if " is " in each.result] and len(told) < len(steps)


@pytest.mark.parametrize("storyteller", [False, True])
def test_a_story_that_ends_on_a_rest_tells_it_once_and_leaves_nothing_hanging(night, storyteller):
    end = rest(night, 30)
    told = sentences(story(night, storyteller))
    assert f"Time passes: 30 days of rest. Until {dates.moment(end)}." in told
    lines = story(night, storyteller).chapters[0]
    last = lines.lines[-1]
    assert not last.event.text.startswith("After") or not set(last.states) <= set(lines.closing)
    assert not [each for each in told if each.endswith(("…", ":.", " later."))]


def test_bad_healing_is_folded_into_how_a_rest_ends(new_campaign, exported):
    campaign = play_night(new_campaign("awod"))
    rest(campaign, 30, Striking("", 0))
    setbacks = [e.event for e in campaign.entries() if "It heals " in e.event.result and e.event.names == ("Cy",)]
    told = exported(campaign, "md")
    assert setbacks and "heals badly" not in told
    assert f", after {len(setbacks)} setback" in told.partition("30 days of rest")[2]


def test_the_players_story_leaves_out_remarks_on_bookkeeping():
    remarks = ("over the action limit", "moves 7.5 yd first", "silenced")
    event = Event("harm", "Ann hits Bob", remarks=remarks)
    assert Reader().event(event).remarks == ("silenced",)
    assert Reader(dice=True).event(event).remarks == Reader(storyteller=True).event(event).remarks == remarks


def test_every_die_of_a_rest_is_kept_with_the_date_that_it_ends(night):
    end = rest(night, 30)
    first = night.world.chronicle.session
    night.do("Session", lambda play: chronicle.start_session(play, date(2031, 5, 4)))
    assert rest(night, 2) == end + timedelta(days=2)
    told = sentences(story(night, storyteller=True, dice=True, session=first))
    assert f"Time passes: 30 days of rest. Until {dates.moment(end)}." in told
    assert [each for each in told if " heals " in each] == [
        entry.event.sentence() for entry in night.entries() if " heals " in entry.event.text
    ]


def test_a_death_in_a_rest_keeps_its_line(night):
    for _ in range(20):
        if named(night.world, "Bob").dying_until is None:
            attack(night, "Ann", "Bob", hits=3)
    assert named(night.world, "Bob").dying_until is not None
    rest(night, 30, Striking("", 0))
    assert named(night.world, "Bob").dead
    told = " ".join(sentences(story(night, storyteller=True))).partition("Time passes: 30 days")[2]
    assert "Bob dies" in told or "Bob is dead" in told


def second_fight(campaign):
    def prepare(play):
        roster.new_encounter(play, "Roof")
        roster.add(play, [named(play.world, "Ann").id, person(play, "Rook")])

    campaign.do("Prepare", prepare)


def test_surprise_before_the_start_is_part_of_the_fight_to_come(new_campaign):
    campaign = play_night(new_campaign("nwod"))
    second_fight(campaign)
    campaign.perform(Action("surprise", targets=(named(campaign.world, "Ann").id,)), Dice(1))
    campaign.do("Start", turns.start, Dice(1))
    lines = [line for line in story(campaign).chapters[0].lines if line.encounter == "Roof"]
    assert [line.event.kind for line in lines] == ["fight", "condition"]


def test_namesakes_are_told_apart_by_their_fights(night):
    second_fight(night)
    night.do("Edit", lambda play: cast.edit(play, evolve(named(play.world, "Rook"), name="Bob", role="extra")))
    night.do("Start", turns.start, Dice(1))
    night.do("End", turns.end_fight)
    (chapter,) = story(night).chapters
    assert [name for name, _ in chapter.closing][2:] == ["Bob (Alley)", "Bob (Roof)"]
    assert [name for name, _ in chapter.lines[-1].states] == ["Ann", "Bob"]


def test_each_fight_is_dated_however_soon_it_follows(night):
    night.do("Start", turns.start, Dice(1))
    styles = [block.style for block in blocks(story(night))]
    following = [after for style, after in pairwise(styles) if style == "fight"]
    assert len(following) > 1 and set(following) == {"moment"}


def test_the_storytellers_closing_states_are_the_present_ones(night):
    night.do("Unlogged", lambda play: play.put(evolve(named(play.world, "Bob"), dead=True)))
    (chapter,) = story(night, storyteller=True).chapters
    assert "dead" in dict(chapter.closing)["Bob"]
    assert "dead" not in dict(story(night).chapters[0].closing)["Bob"]


def test_a_corrected_initiative_is_in_the_storytellers_copy_with_the_whole_order(night):
    night.do("Start", turns.start, Dice(1))
    night.do("Correct", lambda play: turns.set_initiative(play, {named(play.world, "Ann").id: 16}))
    *_, heading, correction = sentences(story(night, storyteller=True, dice=True))
    assert heading.startswith("Round 1: Ann (16), ") and "Lurker" in heading
    assert correction == "Ann's initiative is set to 16."
    assert not [each for each in sentences(story(night, dice=True)) if "Lurker" in each or "set to 16" in each]


@pytest.mark.parametrize(
    ("days", "told"),
    [(0, "17 July 2009"), (7, "17 to 24 July 2009"), (20, "17 Jul to 6 Aug 2009"), (200, "17 Jul 2009 to 2 Feb 2010")],
)
def test_a_sessions_heading_runs_to_the_end_of_its_last_wait(new_campaign, exported, days, told):
    campaign = new_campaign("nwod")
    campaign.do("Date", lambda play: chronicle.set_date(play, datetime(2009, 7, 17, 12)))
    campaign.perform(Action("wait", values={"duration": days * 86_400 + 60}))
    campaign.do("Next", lambda play: chronicle.start_session(play, date(2031, 5, 4)))
    campaign.perform(Action("wait", values={"duration": 86_400}))
    assert f"· {told} in the game" in exported(campaign, "html")


def test_each_copys_file_is_named_for_its_reader(night):
    names = [file_name(story(night, storyteller), "md") for storyteller in (False, True)]
    assert [name.rpartition(" ")[2] for name in names] == ["(Players).md", "(Storyteller).md"]


def test_the_party_is_named_first_and_a_captive_is_told_as_held(new_campaign):
    campaign = new_campaign("awod")
    pair = Character("", "Eve", role="player", traits={"strength": 6, "combat": 6}), Character("", "Gus", role="foe")
    eve, gus = (campaign.do("Make", lambda play, each=each: cast.create(play, each)) for each in pair)
    campaign.do("New", roster.new_encounter)
    campaign.do("Meet", lambda play: (roster.add(play, [gus, eve]), turns.set_initiative(play, {gus: 9, eve: 1})))
    campaign.do("Start", turns.start)
    campaign.perform(Action("grapple", eve, (gus,)), LoadedDice(9))
    campaign.do("End", turns.end_fight)
    lines = story(campaign).chapters[0].lines
    assert lines[0].event.result == "Eve against Gus"
    assert dict(lines[-1].states)["Gus"].endswith(", held by Eve")
    campaign.do("Hurt", lambda play: cast.set_wounds(play, eve, (4, 0, 0)))
    end = rest(campaign, 7)
    told = story(campaign)
    assert f"Time passes: 7 days of rest. Until {dates.moment(end)}." in sentences(told)
    assert not [each for each in sentences(told) if " heals " in each]
    assert dict(told.chapters[0].closing)["Gus"] == "unhurt, held by Eve"
    campaign.do("New", roster.new_encounter)
    campaign.do("Start", lambda play: (roster.add(play, [eve]), turns.start(play)))
    assert dict(story(campaign).chapters[0].closing)["Gus"] == "unhurt"
    campaign.undo()
    campaign.undo()
    letting_go = prepare.suggested(campaign.world, Action("grapple", eve, (gus,)))
    assert [each.field.key for each in prepare.offers(campaign.world, letting_go)] == ["move"]
    outcome = campaign.perform(letting_go)
    assert outcome.label == outcome.events[0].text == "Eve lets go of Gus"
    assert dict(story(campaign).chapters[0].closing)["Gus"] == "unhurt"


def test_the_story_leaves_out_reloads_in_a_rest(new_campaign):
    campaign = new_campaign("nwod")
    gun = evolve(campaign.world.find("Assault Rifle", ["ranged"]), fired=3)
    campaign.do("Make", lambda play: cast.create(play, Character("", "Ann", role="player", gear=(gun,))))
    campaign.perform(Action("wait", values={"duration": 86400, "reload": True}))
    told = [" ".join(sentences(story(campaign, *reader))) for reader in ((False, False), (False, True), (True, False))]
    assert ["reloads" in each for each in told] == [False, True, False]


def test_a_closing_list_is_dated_when_days_have_passed(night, exported):
    assert "How everyone stands on" not in exported(night, "md")
    night.do("Heal", lambda play: [play.put(evolve(each, wounds=(0, 0, 0))) for each in list(play.cast())])
    end = rest(night, 7)
    assert f"How everyone stands on {dates.weekday(end)}" in exported(night, "md")


def test_a_line_some_minutes_on_has_its_own_time(night, exported):
    night.perform(Action("wait", values={"duration": 300}))
    note(night, "Later.")
    chronicle = night.world.chronicle
    assert f"{chronicle.date(chronicle.now):%H:%M}" in exported(night, "md").partition("Time passes: 5 min")[2]


def test_a_setback_that_changes_a_status_is_counted_and_still_told():
    result = "It heals badly, and leaves 1 Lethal stroke. Cy is able to act again"
    event = Event("harm", "Cy heals 2 Normal strokes", result=result, who=("1",), names=("Cy",))
    assert is_setback(event) and not is_healing_step(event)


def test_those_whom_a_blast_spares_share_a_line_of_the_story(new_campaign):
    campaign = new_campaign("awod")
    campaign.do("Start", turns.start)
    ids = tuple(named(campaign.world, name).id for name in ("Ann", "Bob", "Cy"))
    blast = Action("explosion", targets=ids, values={"explosive": "Concussion Grenade", "distance": 6})
    for _ in range(2):
        campaign.perform(blast, LoadedDice(9))
    caught = [each for each in sentences(story(campaign)) if "caught" in each]
    assert caught == ["Ann, Bob and Cy are caught by Concussion Grenade. No harm done."] * 2


def test_a_hold_that_ends_in_a_wait_is_not_told_as_lasting(new_campaign):
    campaign = new_campaign("nwod")
    ann, bob = (named(campaign.world, name).id for name in ("Ann", "Bob"))
    campaign.do("Copies", lambda play: roster.add_throwaway(play, "Goon", 3, copies=11))
    campaign.do("Start", turns.start)
    for move in ("hold", "immobilize"):
        campaign.perform(Action("grapple", ann, (bob,), {"move": move}), LoadedDice(3))
    campaign.do("End", turns.end_fight)
    campaign.do("Reel", lambda play: cast.set_wounds(play, ann, (play.rules.track.length(play[ann]), 0, 0)))
    campaign.perform(Action("wait", values={"duration": 3600}), LoadedDice(0))
    told = story(campaign)
    assert not [each for each in sentences(told) if "all the while" in each]
    assert dict(told.chapters[0].closing)["Bob"] == "unhurt when last seen"
    assert [name for name, _ in told.chapters[0].closing][2:] == ["Bob", *(f"Goon {n}" for n in range(1, 12))]


def test_what_a_rest_brings_at_once_is_dated_and_regained_willpower_is_told(new_campaign, exported):
    campaign = new_campaign("nwod")
    fire = Course("continuous", "Fire", due=3, every=3, ends=3, damage=1, wound="bashing")
    ann = Character("", "Ann", role="player", courses=(fire,), spent={"willpower": 1})
    campaign.do("Make", lambda play: play.put(evolve(ann, id=play.new_id())))
    campaign.perform(Action("wait", values={"duration": 86400, "regain": True}))
    lines = [each for each in exported(campaign, "md").splitlines() if each]
    hurt = next(at for at, each in enumerate(lines) if each.startswith("Fire hurts"))
    assert lines[hurt - 1] == lines[hurt - 3] and lines[hurt - 2].startswith("Time passes")
    assert any("regains 1 Willpower" in each for each in lines)


def test_celerity_before_the_start_is_part_of_the_fight_to_come(new_campaign):
    campaign = play_night(new_campaign("awod"))
    second_fight(campaign)
    rook = named(campaign.world, "Rook")
    campaign.do("Edit", lambda play: cast.edit(play, evolve(rook, powers=("Quickness",))))
    campaign.perform(Action("celerity", rook.id), Dice(1))
    campaign.do("Start", turns.start, Dice(1))
    lines = story(campaign, storyteller=True).chapters[0].lines
    assert [line.encounter for line in lines if "Celerity" in line.event.text] == ["Roof"]


def test_a_foe_has_fled_until_they_fight_again(night):
    def standing():
        return dict(story(night, storyteller=True).chapters[0].closing)["Rook"]

    second_fight(night)
    ids = [named(night.world, name).id for name in ("Rook", "Ann")]
    night.do("Start", turns.start, Dice(1))
    night.do("Flee", lambda play: roster.flee(play, ids[:1]))
    night.do("End", turns.end_fight)
    assert standing() == "unhurt, fled"
    night.do("Prepare", lambda play: (roster.new_encounter(play, "Yard"), roster.add(play, ids)))
    night.do("Start", turns.start, Dice(1))
    assert standing() == "unhurt"


@pytest.mark.parametrize("storyteller", [True, False])
def test_the_fled_are_listed_at_the_end_of_their_own_fight(night, storyteller):
    second_fight(night)
    night.do("Start", turns.start, Dice(1))
    night.do("Flee", lambda play: roster.flee(play, [named(night.world, "Rook").id]))
    night.do("End", turns.end_fight)
    endings = [line for line in story(night, storyteller=storyteller).chapters[0].lines if line.event.kind == "outcome"]
    assert dict(endings[-1].states)["Rook"] == "unhurt, fled"


def test_a_copy_that_fled_long_ago_is_told_as_it_was_then(night):
    second_fight(night)
    (copy,) = night.do("Add", lambda play: roster.add(play, [named(night.world, "Thug").id]))
    name = night.world.characters[copy].name
    night.do("Start", turns.start, Dice(1))
    night.do("Flee", lambda play: roster.flee(play, [copy]))
    night.do("End", turns.end_fight)
    night.perform(Action("wait", values={"duration": 7 * 86_400}))
    closing = story(night, storyteller=True).chapters[0].closing
    assert "unhurt when they fled" in [each.standing for each in closing if each.name.startswith(name)]


def test_healing_under_worse_wounds_is_told(new_campaign):
    campaign = new_campaign("awod")
    ann = named(campaign.world, "Ann").id
    campaign.perform(Action("damage", targets=(ann,), values={"amount": 4, "type": "aggravated"}))
    for _ in range(2):
        campaign.perform(Action("wait", values={"duration": 7200, "rest": True}), LoadedDice(3))
    states = [dict(line.states) for line in story(campaign, storyteller=False).chapters[0].lines if line.states]
    assert states[-1]["Ann"].endswith(", but healing")


def test_waking_in_a_rest_gives_no_partial_count(new_campaign):
    campaign = new_campaign("awod")
    campaign.perform(Action("damage", targets=(named(campaign.world, "Ann").id,), values={"amount": 4}))
    campaign.perform(Action("wait", values={"duration": 7 * 86_400, "rest": True}), LoadedDice(3))
    told = [line.event.sentence() for line in story(campaign, storyteller=False).chapters[0].lines]
    assert "Ann is able to act again." in told and not any("strokes" in each for each in told)
