import math
from datetime import date
from itertools import combinations

import pytest

from gloaming.rules import board, cast, chronicle, conditions, gear, prepare, roster, turns, waiting
from gloaming.rules.action import Action
from gloaming.rules.dice import Dice, LoadedDice
from gloaming.rules.items import Item
from gloaming.rules.resolve import resolve
from gloaming.rules.risks import risks
from gloaming.rules.values import Refused, evolve
from tests.tables import change, named, new_world


class Fight:
    """Ann, Bob and Cy, in that order."""

    def __init__(self, game, scores=(9, 6, 3)):
        self.world = new_world(game)
        self.ann, self.bob, self.cy, self.thug = (named(self.world, name).id for name in ("Ann", "Bob", "Cy", "Thug"))
        self.do(turns.set_initiative, dict(zip((self.ann, self.bob, self.cy), scores, strict=True)))
        self.do(turns.start)

    def do(self, gesture, *args, dice=None):
        return change(self.world, lambda play: gesture(play, *args), dice)

    def act(self, do, by="", targets=(), dice=None, **values):
        outcome = resolve(self.world, Action(do, by, tuple(targets), values), dice)
        self.world.apply(outcome.changes)
        return outcome

    def next(self, dice=None):
        self.do(turns.next_turn, dice=dice)
        return self.world.encounter.turn

    def __getitem__(self, who):
        return self.world.characters[who]


def test_a_condition_ends_where_it_began_even_if_that_combatant_has_left():
    fight = Fight("nwod")
    fight.next()
    fight.act("condition", targets=[fight.ann], condition="Agony", rounds=1)
    fight.do(roster.remove, [fight.bob])
    assert fight.world.encounter.turn == fight.cy
    assert fight.next() == fight.ann and fight[fight.ann].condition("Agony")
    assert fight.next() == fight.cy and not fight[fight.ann].condition("Agony")


def test_rounds_move_the_clock_and_only_one_game_rolls_again(game):
    fight = Fight(game)
    for _ in range(3):
        fight.next(LoadedDice(1))
    assert (fight.world.encounter.round, fight.world.now) == (2, fight.world.ruleset.round_seconds)
    assert [each.score for each in fight.world.encounter.combatants] == ([9, 6, 3] if game == "nwod" else [1, 1, 1])


def test_a_tie_goes_to_the_higher_trait_and_overstimulation_lowers_the_score():
    fight = Fight("nwod", (5, 5, 4))
    fight.do(cast.set_trait, fight.bob, "composure", 4)
    fight.do(turns.set_initiative, {fight.bob: 5})
    assert fight.world.encounter.turn == fight.bob
    fight.act("condition", targets=[fight.bob], condition="Overstimulation")
    fight.act("next_round")
    assert [(each.id, each.score) for each in fight.world.encounter.combatants][-1] == (fight.bob, 3)


def test_equal_scores_strike_at_the_same_moment():
    fight = Fight("awod", (4, 4, 1))
    fight.act("damage", targets=[fight.bob], amount=4)
    assert fight.next() == fight.bob
    blow = fight.act("attack", fight.bob, [fight.ann], LoadedDice(0), weapon="Knife")
    assert blow.throws[0].roll.dice == 6
    assert fight.next() == fight.cy
    with pytest.raises(Refused, match="dying"):
        fight.act("attack", fight.bob, [fight.ann], weapon="Knife")


@pytest.mark.parametrize(
    ("before", "after", "strikes_back"), [((4, 4, 1), 5, False), ((5, 4, 1), 4, True), ((2, 4, 4), 5, False)]
)
def test_a_changed_score_decides_who_is_tied(before, after, strikes_back):
    fight = Fight("awod", before)
    fight.do(turns.set_initiative, {fight.ann: after})
    assert fight.world.encounter.turn == fight.ann
    fight.act("damage", targets=[fight.bob], amount=4)
    assert fight.next() == (fight.bob if strikes_back else fight.cy)


def test_a_round_starts_again_although_the_fallen_were_passed_over():
    fight = Fight("nwod")
    fight.act("damage", targets=[fight.ann], amount=20)
    while fight.next() != fight.cy:
        pass
    assert fight.next() == fight.bob
    fight.do(turns.set_initiative, {fight.cy: 7})
    assert fight.world.encounter.turn == fight.cy


def test_the_fallen_sort_last_and_still_act_if_brought_round():
    fight = Fight("awod")
    well = fight[fight.ann]
    fight.do(lambda play: play.put(evolve(well, dying_until=play.now + 600)))
    scores = {fight.ann: 9, fight.bob: 6, fight.cy: 3}
    while fight.world.encounter.round == 1:
        fight.do(turns.next_turn, scores)
    assert [(c.id, c.score) for c in fight.world.encounter.combatants] == [
        (fight.bob, 6),
        (fight.cy, 3),
        (fight.ann, 9),
    ]
    fight.do(turns.delay)
    fight.do(lambda play: play.put(well))
    assert [fight.world.encounter.turn, fight.next(), fight.next()] == [fight.cy, fight.bob, fight.ann]
    fight.do(turns.next_turn, scores)
    assert (fight.world.encounter.round, fight.world.encounter.turn) == (3, fight.ann)


def test_extra_passes_come_after_everyones_first_turn():
    fight = Fight("awod")
    fight.act("extra_pass", fight.ann)
    assert [fight.next(), fight.next(), fight.next()] == [fight.bob, fight.cy, fight.ann]
    assert fight.world.encounter.round == 1


def test_delay_and_cutting_in_keep_scores(game):
    fight = Fight(game)
    fight.do(turns.delay)
    assert fight.world.encounter.turn == fight.bob
    fight.do(turns.give_turn, fight.ann)
    assert [fight.world.encounter.turn, fight.next(), fight.next()] == [fight.ann, fight.bob, fight.cy]
    assert sorted(each.score for each in fight.world.encounter.combatants) == [3, 6, 9]


def test_the_reeling_roll_as_their_own_turn_begins():
    fight = Fight("nwod")
    fight.act("damage", targets=[fight.bob], amount=7, type="bashing")
    assert fight.next(LoadedDice(1)) == fight.bob
    fight.next()
    assert not fight.do(turns.next_turn).throws
    assert fight.next(LoadedDice(0)) == fight.cy
    assert fight[fight.bob].condition("Unconscious")


def test_acting_out_of_turn_is_allowed_and_shown(game):
    fight = Fight(game)
    assert "out of turn" in fight.act("attack", fight.bob, [fight.ann], weapon="Knife").events[0].remarks


def test_first_aid_in_a_fight_ends_as_the_rounds_go_by():
    fight = Fight("awod")
    fight.act("damage", targets=[fight.ann], amount=2, type="normal")
    fight.act("first_aid", fight.cy, [fight.ann], LoadedDice(1))
    assert (fight.world.now, fight[fight.ann].wounds) == (0, (3, 0, 0))
    fight.act("next_round", count=5)
    assert fight[fight.ann].wounds == (1, 0, 0)


def test_a_templates_edits_reach_its_copies_where_they_are_unchanged(game):
    fight = Fight(game)
    fight.do(roster.add, [fight.thug], "", 2)
    one, two = (named(fight.world, f"Thug {n}").id for n in (1, 2))
    fight.do(cast.set_trait, two, "strength", 1)
    fight.do(cast.set_trait, fight.thug, "strength", 5)
    fight.do(gear.give, fight.thug, fight.world.find("Sword", ["melee"]))
    assert [(fight[who].traits["strength"], bool(fight[who].item("Sword"))) for who in (one, two)] == [
        (5, True),
        (1, True),
    ]
    fight.do(cast.refresh, two)
    assert fight[two].traits["strength"] == 5
    fight.do(roster.remove, [one])
    assert one not in fight.world.characters


def test_a_repeat_keeps_weapon_target_and_distance_but_spends_nothing(game):
    fight, spend = Fight(game), {"nwod": "willpower", "awod": "edge_dice"}[game]
    gun = fight[fight.ann].gear[0].name
    fight.act("attack", fight.ann, [fight.bob], LoadedDice(0), weapon=gun, distance=15, **{spend: True})
    again = prepare.repeat(fight.world, fight.ann)
    assert (again.targets, again.text("weapon"), again.length("distance")) == ((fight.bob,), gun, 15)
    assert not again.flag(spend)


def test_lines_can_be_switched_off_or_added_and_results_edited():
    fight = Fight("nwod")
    key = f"{fight.ann}/attack/{fight.bob}"
    action = Action(
        "attack", fight.ann, (fight.bob,), {"weapon": "Knife"}, off=((key, "Defense"),), added=((key, ("Rain", -1)),)
    )
    assert resolve(fight.world, action, Dice(1)).throws[0].roll.dice == 5
    edited = resolve(fight.world, evolve(action, edited={fight.bob: (2, "aggravated")}), LoadedDice(0))
    assert edited.characters()[fight.bob].wounds == (0, 0, 2)


@pytest.mark.parametrize("game, amount, words", [("nwod", 7, "will die"), ("awod", 5, "may die")])
def test_a_wait_warns_of_who_would_die(game, amount, words):
    fight = Fight(game)
    fight.act("damage", targets=[fight.cy], amount=amount)
    found = risks(fight.world, Action("wait", values={"duration": 600}))
    assert [(each.who, each.words) for each in found] == [(fight.cy, words)]


def test_a_rest_warns_of_who_cannot_pass_a_healing_test():
    fight = Fight("awod")
    fight.do(turns.end_fight)
    fight.act("damage", targets=[fight.ann, fight.bob], amount=2)

    def warned(**values):
        found = risks(fight.world, Action("wait", values={"duration": 30 * 86400, "rest": True, **values}))
        return [(each.who, each.words, each.why.partition(" to pass")[0]) for each in found if each.festers]

    assert warned() == [(fight.bob, "will heal badly", "too few dice")]
    assert warned(surroundings="1") == warned(medic=fight.cy) == warned(rest=False) == []


def test_a_weapon_listed_back_to_front_is_told_in_plain_order():
    fight = Fight("awod")
    fight.do(lambda play: gear.give(play, fight.ann, play.find("Pistol, Hvy.", ("ranged",))))
    outcome = fight.act("attack", fight.ann, [fight.bob], weapon="Pistol, Hvy.", distance=5)
    assert outcome.events[0].text == "Ann shoots at Bob with Heavy Pistol"
    assert fight[fight.ann].wielded is fight[fight.ann].item("Heavy Pistol") is not None


def test_those_who_move_up_on_one_target_find_room_around_it(game):
    fight = Fight(game)
    fight.do(board.place, {fight.ann: (0, 0), fight.bob: (6, 0), fight.cy: (8, 0)})
    for who in (fight.bob, fight.cy):
        fight.act("attack", who, [fight.ann], LoadedDice(0), weapon="Fist", close_in=True)
        assert fight.world.encounter.distance(who, fight.ann) <= fight.world.ruleset.reach
    places = [each.place for each in fight.world.encounter.combatants]
    assert all(math.dist(*pair) > 1 for pair in combinations(places, 2))


@pytest.mark.parametrize("secret", [False, True])
def test_a_secret_dose_stays_secret_as_it_runs_its_course(game, secret):
    fight = Fight(game)
    dose = Action("poison", targets=(fight.ann,), values={"poison": "Rat Poison"}, secret=secret)
    fight.world.apply(resolve(fight.world, dose, LoadedDice(0)).changes)
    fight.act("condition", targets=[fight.bob], condition="Agony", duration=3600)
    events = fight.act("wait", dice=LoadedDice(0), duration=2 * 3600).events
    assert {each.private for each in events if "Rat Poison" in each.text} == {secret}
    assert [each.private for each in events if "Agony ends for Bob" in each.text] == [False]


def test_the_last_target_is_not_offered_from_outside_the_fight(game):
    fight = Fight(game)
    fight.act("attack", fight.ann, [fight.bob], LoadedDice(0), weapon="Fist")
    assert prepare.recall(fight.world, Action("attack", fight.ann)).targets == (fight.bob,)
    fight.do(roster.remove, [fight.bob])
    assert prepare.recall(fight.world, Action("attack", fight.ann)).targets == ()
    with pytest.raises(Refused, match="out of the fight"):
        prepare.repeat(fight.world, fight.ann)


def test_an_abduction_at_a_jog_costs_no_dice():
    fight = Fight("awod")
    fight.do(board.place, {fight.ann: (0, 0), fight.bob: (14, 0)})
    outcome = fight.act("grapple", fight.ann, [fight.bob], close_in=True)
    (pool,) = (each for each in outcome.tallies if each.name == "grapple")
    assert fight[fight.ann].turn.pace == "rapid_jog"
    assert [label for label, _ in pool.lines] == ["Strength", "Combat"]


def test_the_log_names_a_burst():
    fight = Fight("nwod")
    outcome = fight.act("attack", fight.ann, [fight.bob], weapon="Small SMG", burst="short", distance=5)
    assert outcome.events[0].text == "Ann fires a short burst at Bob with Small SMG"


@pytest.mark.parametrize("poison", ["Cyanide", "Toxic"])
def test_a_game_with_no_soak_calls_it_resistance(poison):
    fight = Fight("nwod")
    outcome = fight.act("poison", targets=[fight.bob], poison=poison)
    told = " ".join(text for event in outcome.events for text in (event.sentence(), *(d.text for d in event.details)))
    assert "resistance" in told and "soak" not in told.lower()


def test_a_long_wait_pauses_a_fight(game):
    fight = Fight(game)
    fight.act("grapple", fight.ann, [fight.bob], Dice(1, {(fight.ann, "grapple", 0): 9}))
    fight.act("wait", duration=3600)
    assert (fight.world.encounter.round, fight.world.encounter.turn) == (1, fight.ann)
    assert fight[fight.bob].condition("Grappled")
    fight.act("next_round", count=3)
    assert fight.world.encounter.round == 4


def test_ending_a_fight_asks_no_further_roll_to_stay_conscious():
    fight = Fight("nwod")
    fight.do(cast.set_wounds, fight.cy, (7, 0, 0))
    assert fight.do(turns.end_fight).throws == ()


def test_only_a_player_characters_roll_holds_up_the_next_turn():
    fight = Fight("nwod")
    for who in (fight.bob, fight.cy):
        fight.do(cast.set_wounds, who, (7, 0, 0))
    outcomes = [fight.act("next_turn", dice=LoadedDice(1)) for _ in range(3)]
    assert [len(each.throws) for each in outcomes] == [1, 1, 0]
    assert [waiting.players_roll(fight.world, each) for each in outcomes] == [False, True, False]


def test_copies_are_numbered_on_until_a_later_session():
    fight = Fight("nwod")

    def copy_in_a_new_encounter():
        fight.do(roster.new_encounter)
        fight.do(roster.add, [fight.thug])
        return fight[fight.world.encounter.combatants[0].id].name

    fight.do(roster.add, [fight.thug])
    fight.do(turns.end_fight)
    assert copy_in_a_new_encounter() == "Thug 2"
    fight.do(chronicle.start_session, date(2027, 1, 1))
    assert [copy_in_a_new_encounter() for _ in range(2)] == ["Thug 1", "Thug 3"]


def test_someone_revealed_in_a_fight_enters_the_players_story():
    fight = Fight("nwod")
    events = [fight.do(roster.set_hidden, [fight.bob], hidden).events[0] for hidden in (True, False)]
    assert [(each.text, each.private) for each in events] == [
        ("Hidden from the players: Bob", True),
        ("Bob comes into view", False),
    ]


def test_a_lowered_trait_says_so_in_its_line():
    fight = Fight("awod")
    fight.do(chronicle.save_entry, Item("Ague", "condition", {"agility": -1}))
    fight.act("condition", "", [fight.ann], condition="Ague")
    assert ("Agility (usually 3)", 2) in [
        line for each in fight.act("attack", fight.ann, [fight.bob]).tallies for line in each.lines
    ]


def test_a_pool_says_why_a_wound_of_the_same_moment_costs_nothing_yet():
    fight = Fight("awod", scores=(3, 3, 1))
    fight.act("damage", "", [fight.bob], amount=2)
    fight.next()
    lines = [line for each in fight.act("attack", fight.bob, [fight.ann]).tallies for line in each.lines]
    assert ("New wounds count after this turn", 0) in lines


def test_an_undone_round_keeps_its_scores_but_for_someone_with_new_dice(new_campaign):
    campaign = new_campaign("awod")
    ann, bob = (named(campaign.world, name).id for name in ("Ann", "Bob"))
    campaign.do("Power", lambda play: play.put(evolve(play[ann], powers=("Quickness",))))
    campaign.do("Start", turns.start)
    campaign.do("Round", lambda play: turns.skip_rounds(play, 1), LoadedDice(1))
    (dice,) = (each for each in campaign.entries()[-1].event.details if each.text.startswith("Bob rolls"))
    campaign.undo()
    campaign.do("Celerity", lambda play: conditions.add(play, ann, conditions.of(play, "Celerity")))
    campaign.do("Round", lambda play: turns.skip_rounds(play, 1), LoadedDice(2))
    assert [campaign.world.encounter.combatant(who).score for who in (ann, bob)] == [2, 1]
    assert dice in campaign.entries()[-1].event.details


def test_a_token_is_not_set_on_another_when_the_way_round_is_too_long():
    fight = Fight("awod")
    fight.do(board.place, {fight.ann: (10, 0), fight.bob: (0, 0), fight.cy: (2, 0)})
    moved = []
    fight.do(lambda play: moved.append(board.approach(play, fight.ann, fight.bob, 8, 8)))
    assert moved == [8] and fight.world.encounter.distance(fight.ann, fight.cy) > 1
