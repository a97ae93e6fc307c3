import pytest

from gloaming.exchange.exports.spans import spans
from gloaming.rules import cast, chronicle, conditions, describe, gear, prepare, roster, turns
from gloaming.rules.action import Action
from gloaming.rules.dice import Dice, LoadedDice
from gloaming.rules.events import Event
from gloaming.rules.items import Effect, Item
from gloaming.rules.play import Play
from gloaming.rules.resolve import resolve
from gloaming.rules.risks import risks
from gloaming.rules.values import Refused, evolve
from gloaming.rules.wording import DAY, HOUR, MINUTE
from tests.tables import change, named, new_world


def act(world, do, by="", targets=(), hits=0, **values):
    ids = tuple(named(world, name).id for name in targets)
    outcome = resolve(world, Action(do, by and named(world, by).id, ids, values), LoadedDice(hits))
    world.apply(outcome.changes)
    return outcome


def told(outcome):
    return [evolve(event, remarks=()).sentence(figures=False) for event in outcome.events if event.kind != "time"]


def wound(world, name, wounds):
    change(world, lambda play: cast.set_wounds(play, named(world, name).id, wounds))


@pytest.fixture
def world():
    world = new_world("nwod")
    poisons = [Item(name, "poison", {"damage": 3, "wound": "lethal", "speed": 3 * MINUTE}) for name in ("Yew", "Rue")]
    change(world, lambda play: chronicle.save_entries(play, poisons))
    return world


def test_a_poison_takes_one_line_for_each_victim(world):
    act(world, "poison", targets=["Ann", "Cy"], poison="Yew")
    lines = told(act(world, "wait", duration=2 * MINUTE))
    assert lines == ["Yew hurts Ann. 2 lethal.", "Yew hurts Cy. 2 lethal."]
    assert named(world, "Ann").wounds == (0, 2, 0)


def test_two_poisons_keep_their_own_totals(world):
    for poison in ("Yew", "Rue"):
        act(world, "poison", targets=["Ann"], poison=poison)
    lines = told(act(world, "wait", duration=2 * MINUTE))
    assert lines == ["Yew hurts Ann. 2 lethal.", "Rue hurts Ann. 2 lethal."]


def test_a_line_ends_where_the_status_changes(world):
    wound(world, "Ann", (0, 5, 0))
    act(world, "poison", targets=["Ann"], poison="Yew")
    assert told(act(world, "wait", duration=HOUR))[0] == "Yew hurts Ann. 2 lethal. Ann is dying."


def test_bleeding_to_death_is_one_line_at_the_time_of_death(world):
    wound(world, "Ann", (0, 7, 0))
    outcome = act(world, "wait", duration=HOUR)
    assert told(outcome) == ["Ann bleeds. 7 lethal turn aggravated. Ann is dead."]
    assert (outcome.events[-1].time, outcome.events[-1].remarks) == (7 * MINUTE, ("over the last 7 min",))


def test_a_rest_takes_a_line_for_each_type_of_wound(world):
    wound(world, "Ann", (3, 2, 0))
    assert told(act(world, "wait", duration=7 * DAY, rest=True)) == ["Ann heals 3 bashing.", "Ann heals 2 lethal."]


def test_an_extra_off_the_table_is_told_apart_by_its_encounter(world):
    thug = named(world, "Thug").id

    def prepare(play):
        first = roster.add(play, [thug])
        roster.new_encounter(play, "Docks")
        for who in (*first, *roster.add(play, [thug])):
            cast.set_wounds(play, who, (0, 7, 0))

    change(world, prepare)
    at_risk = risks(world, Action("wait", values={"duration": HOUR}))
    assert [risk.words for risk in at_risk] == ["(in Alley) will die", "will die"]
    events = act(world, "wait", duration=HOUR).events[1:]
    assert [(event.remarks[1:], event.private) for event in events] == [(("in Alley",), True), ((), True)]


def test_someone_who_is_dying_is_not_said_to_become_so(world):
    wound(world, "Ann", (0, 7, 0))
    assert [risk.words for risk in risks(world, Action("wait", values={"duration": MINUTE}))] == ["will still be dying"]


@pytest.mark.parametrize("game", ["nwod", "awod"])
def test_a_grapple_is_headed_by_what_it_does(game):
    world = new_world(game)
    assert act(world, "grapple", "Ann", ["Bob"], hits=9).label == "Ann grapples Bob"
    assert act(world, "grapple", "Bob", move="break_free").label == "Bob tries to break a hold"


def badges(world, name):
    return [badge.text for badge in describe.badges(world.ruleset, named(world, name), world.now)]


def test_the_two_ends_of_a_hold_read_differently(world):
    act(world, "grapple", "Ann", ["Bob"], hits=2)
    assert (badges(world, "Ann"), badges(world, "Bob")) == (["Grappling"], ["Grappled"])


def test_letting_go_of_someone_who_has_dropped_needs_no_roll(world):
    act(world, "grapple", "Ann", ["Bob"], hits=2)
    wound(world, "Bob", (0, 7, 0))
    outcome = act(world, "grapple", "Ann", move="break_free")
    assert (told(outcome), outcome.throws, badges(world, "Ann")) == (["Ann lets go of Bob."], (), [])


def test_the_dying_show_how_long_they_have(world):
    wound(world, "Bob", (0, 6, 1))
    assert badges(world, "Bob") == ["Dying · 6 min"]


def test_death_ends_a_hold(world):
    act(world, "grapple", "Ann", ["Bob"], hits=2)
    wound(world, "Bob", (0, 0, 7))
    assert badges(world, "Ann") == []


def test_healing_by_hand_says_what_went(world):
    wound(world, "Ann", (3, 2, 0))
    assert told(act(world, "heal", targets=["Ann"], amount=4)) == ["Ann heals 3 bashing and 1 lethal. Now 1 lethal."]


def test_healing_tests_that_go_well_share_a_line():
    world = new_world("awod")
    wound(world, "Ann", (6, 0, 0))
    outcome = act(world, "wait", hits=1, duration=DAY, rest=True)
    assert (told(outcome), len(outcome.throws)) == (["Ann heals 6 Normal strokes."], 3)


def test_armor_is_credited_only_with_a_wound_that_it_changed(world):
    change(world, lambda play: gear.give(play, named(world, "Ann").id, play.find("Flak Jacket", ("armor",))))
    shots = [act(world, "attack", "Bob", ["Ann"], hits=hits, distance=5) for hits in (0, 1)]
    assert [each.events[0].figures.endswith("; bulletproof armor") for each in shots] == [False, True]


def test_wounds_on_a_full_track_are_counted_towards_death():
    world = new_world("awod")
    wound(world, "Bob", (10, 10, 0))
    bob = named(world, "Bob")
    change(world, lambda play: play.put(evolve(bob, traits=bob.traits | {"willpower": 3})))
    counts = [act(world, "damage", targets=["Bob"], amount=1, type="lethal").events[0] for _ in range(3)]
    assert [each.figures.rpartition("; ")[2] for each in counts] == [f"mortal wound {n} of 3" for n in (1, 2, 3)]
    assert [bool(each.death()) for each in counts] == [False, False, True]


def test_the_dying_do_not_roll_to_keep_their_feet(world):
    wound(world, "Ann", (0, 5, 0))
    lines = told(act(world, "explosion", targets=["Ann"], hits=2, explosive="Concussion Grenade"))
    assert lines[-2].endswith("Ann is dying.") and lines[-1] == "Knockdown: Ann cannot resist, and is prone."


def test_a_fatal_dose_shows_every_box_that_is_due():
    world = new_world("sundown")
    act(world, "poison", targets=["Bob"], poison="Toxic")
    assert badges(world, "Bob") == ["Toxic · 40 due"]


def test_a_power_counts_with_a_rating_after_it():
    world = new_world("awod")
    assert world.ruleset.in_force(evolve(named(world, "Bob"), powers=("Fortitude 2",)), "fortitude") == 2


def test_a_poison_taking_hold_does_not_split_its_line():
    world = new_world("awod")
    act(world, "poison", targets=["Bob"], poison="Tranq Dart")
    assert sum("hurts" in line for line in told(act(world, "next_round"))) == 1


@pytest.mark.parametrize(("secret", "standing"), [(False, "unhurt, poisoned"), (True, "unhurt")])
def test_a_poison_is_part_of_how_someone_stands_unless_it_is_secret(world, secret, standing):
    dose = Action("poison", "", (named(world, "Ann").id,), {"poison": "Yew"}, secret=secret)
    world.apply(resolve(world, dose, LoadedDice(0)).changes)
    assert world.ruleset.standing(named(world, "Ann")) == standing


def test_a_poisons_one_box_is_told_as_one():
    outcome = act(new_world("sundown"), "poison", targets=["Ann"], hits=4, poison="Toxic")
    assert outcome.events[0].result == "1 Lethal after 2 min"


def test_an_explosive_from_nowhere_is_remarked_on(world):
    outcome = act(world, "throw", "Ann", ["Bob"], explosive="Shrapnel Grenade", distance=5)
    assert outcome.events[-1].remarks == ("not from their gear",)


def test_someone_who_fought_on_is_not_said_to_act_again():
    world = new_world("awod")
    ann = named(world, "Ann").id
    change(world, lambda play: play.put(evolve(play[ann], powers=("Indomitability",), dying_until=HOUR)))
    wound(world, "Ann", (10, 10, 0))
    assert "Ann is no longer dying." in " ".join(told(act(world, "first_aid", "Bob", ["Ann"], hits=4, modifier=6)))


def test_wounds_after_a_rest_stand_under_the_healing(world):
    ann = named(world, "Ann").id
    change(world, lambda play: play.put(evolve(play[ann], spent={"willpower": 1})))
    wound(world, "Ann", (2, 0, 0))
    events = act(world, "wait", duration=DAY, rest=True, regain=True).events
    assert [each.text for each in events if any(d.state_of == ann for d in each.details)] == ["Ann heals 2 bashing"]
    assert events[-1].text == "Ann regains 1 Willpower"


def test_bad_healing_claims_no_stroke_that_cannot_be_marked():
    world = new_world("awod")
    ann = named(world, "Ann").id
    change(world, lambda play: play.put(evolve(play[ann], wounds=(10, 10, 0))))
    lines = told(act(world, "wait", duration=3 * HOUR, rest=True))
    assert any("heals" in each for each in lines) and not any("badly" in each for each in lines)


@pytest.mark.parametrize(("how", "words"), [("all_out", "attacks Bob all-out"), ("charge", "charges Bob")])
def test_a_reckless_attack_is_told_as_one(world, how, words):
    assert told(act(world, "attack", "Ann", ["Bob"], weapon="Knife", **{how: True}))[0].startswith(f"Ann {words} with")


def test_a_blast_is_rolled_against_its_victim(world):
    events = act(world, "explosion", targets=["Ann"], explosive="Shrapnel Grenade", distance=1).events
    assert any(each.text.startswith("The blast against Ann: ") for event in events for each in event.details)


def test_a_slow_poison_counts_down_to_its_onset():
    world = new_world("sundown")

    def outlook():
        (course,) = named(world, "Ann").courses
        return world.ruleset.courses[course.kind].outlook(world.ruleset, course, world.now)

    act(world, "poison", targets=["Ann"], hits=4, poison="Paralytic")
    assert outlook() == "Paralysis in 2 min, for 8 min"
    act(world, "wait", duration=MINUTE)
    assert outlook() == "Paralysis in 5 rounds, for 8 min"
    act(world, "wait", duration=4 * MINUTE)
    assert outlook() == "Paralysis for 5 min"


@pytest.mark.parametrize(("distance", "line"), [(6, "Bob is sheltered from"), (60, "The blast does not reach")])
def test_cover_is_not_told_as_distance(distance, line):
    values = {"explosive": "Concussion Grenade", "distance": distance, "cover": "heavy"}
    assert act(new_world("awod"), "explosion", targets=["Bob"], **values).events[1].text.startswith(line)


def test_clinging_to_life_claims_no_length_of_time():
    world = new_world("awod")
    wound(world, "Bob", (10, 10, 0))
    change(world, lambda play: play.put(evolve(named(world, "Bob"), traits={"edge": 2})))
    (line,) = [each for each in act(world, "wait", hits=1, duration=2 * HOUR).events if "clings" in each.text]
    assert "times" in line.text and not line.remarks


@pytest.mark.parametrize(("game", "weapon"), [("awod", "Machinegun"), ("nwod", "Great Ax")])
def test_a_quick_foe_is_strong_enough_for_their_own_weapon(game, weapon):
    world = new_world(game)
    change(world, lambda play: roster.add_throwaway(play, "Lookout", 6, weapon=weapon))

    def weak(who):
        tallies = act(world, "attack", who, ["Cy"], weapon=weapon, distance=1).tallies
        return any(label.startswith("Too weak") for each in tallies for label, _ in each.lines)

    assert (weak("Lookout"), weak("Bob")) == (False, True)


def test_a_plain_weapon_can_be_given_the_material_of_a_bane():
    world = new_world("awod")
    change(world, lambda play: play.put(evolve(named(world, "Bob"), tags=("leviathan",))))
    attack = Action("attack", named(world, "Ann").id, (named(world, "Bob").id,), {"weapon": "Crowbar", "distance": 1})
    assert "material" in [each.field.key for each in prepare.offers(world, attack)]
    blows = [
        resolve(world, evolve(attack, values=attack.values | more)).blows[0] for more in ({}, {"material": "iron"})
    ]
    assert [each.wound for each in blows] == ["lethal", "aggravated"]


def test_each_roll_to_stay_conscious_is_under_its_own_line():
    world = new_world("nwod")
    for name in ("Ann", "Cy"):
        wound(world, name, (world.ruleset.track.length(named(world, name)), 0, 0))
    lines = [each for each in act(world, "wait", hits=1, duration=9).events if each.who]
    assert [each.text for each in lines] == [f"{name} stays conscious for 3 rounds" for name in ("Ann", "Cy")]
    assert all(detail.text.startswith(each.names[0]) for each in lines for detail in each.details)


def test_hospital_rolls_are_the_doctors_and_stay_under_their_patient():
    world = new_world("nwod")
    wound(world, "Cy", (0, 2, 0))
    wound(world, "Bob", (7, 0, 0))
    act(world, "hospital", "Ann", ["Cy"])
    events = act(world, "wait", hits=2, duration=4 * HOUR).events
    rolls = [(each.names, sum("Ann rolls hospital for Cy" in one.text for one in each.details)) for each in events]
    assert [each for each in rolls if each[1]] == [(("Cy",), 3)]
    play = Play(world)
    turns.start(play)
    assert named(world, "Cy").course("hospital") and not play[named(world, "Cy").id].course("hospital")
    assert "Cy leaves hospital. Nothing is left to treat." in told(act(world, "wait", hits=5, duration=DAY))


def test_a_secret_poison_is_in_the_storytellers_closing_state_alone(world):
    ann = named(world, "Ann").id
    change(world, turns.start)
    world.apply(
        resolve(world, Action("poison", targets=(ann,), values={"poison": "Yew"}, secret=True), LoadedDice(0)).changes
    )
    turns.end_fight(play := Play(world))
    (state,) = [each for event in play.events for each in event.details if each.state_of == ann]
    assert (state.text, state.public) == ("Ann: unhurt, secretly poisoned", "Ann: unhurt")


def test_a_hazard_on_someone_hidden_says_so_and_can_reveal_them(world):
    bob = named(world, "Bob").id
    change(world, lambda play: (roster.set_hidden(play, [bob], True), turns.start(play)))
    assert "reveal" in [each.field.key for each in prepare.offers(world, Action("fall", targets=(bob,)))]
    assert not act(world, "fall", targets=["Bob"], height=9, reveal=True).events[-1].private


def test_the_party_picks_up_its_weapons_as_a_fight_ends(world):
    change(world, turns.start)
    act(world, "attack", "Ann", ["Bob"], weapon="Knife", thrown=True, distance=3)
    assert named(world, "Ann").item("Knife").dropped
    change(world, turns.end_fight)
    assert not named(world, "Ann").item("Knife").dropped


@pytest.mark.parametrize(("game", "full", "worse"), [("awod", 10, "Lethal"), ("nwod", 7, "lethal")])
def test_a_wound_that_a_full_track_makes_worse_says_so(game, full, worse):
    world = new_world(game)
    wound(world, "Bob", (full - 1, 0, 0))
    first, second = (act(world, "damage", targets=["Bob"], amount=1, type="bashing").events[0] for _ in range(2))
    assert "overflowing" not in first.result and f", overflowing into {worse}" in second.result


def test_a_condition_that_shifts_initiative_is_in_the_details():
    world = new_world("awod")
    act(world, "condition", targets=["Ann"], condition="Overstimulation")
    play = Play(world, LoadedDice(3))
    turns.start(play)
    details = [each.text for event in play.events for each in event.details]
    assert "With Overstimulation −2, Ann's initiative is 1" in details


def test_a_poisoned_blade_in_a_hold_can_be_resisted_with_willpower(world):
    blade = evolve(named(world, "Ann").item("Knife"), effects=(Effect("venom", {"poison": "Venom"}),))
    change(world, lambda play: play.put(evolve(named(world, "Ann"), gear=(blade,), in_hand="Knife")))
    act(world, "grapple", "Ann", ["Bob"], hits=2)
    outcome = act(world, "grapple", "Ann", ["Bob"], hits=1, move="strike", weapon="Knife", resist_venom=True)
    assert named(world, "Bob").spent == {"willpower": 1} and "with Knife" in outcome.events[0].text


def test_the_blow_that_fills_the_track_with_bashing_says_so(world):
    wound(world, "Ann", (6, 0, 0))
    assert told(act(world, "damage", targets=["Ann"], amount=1, type="bashing"))[0].endswith("Ann is reeling.")
    assert "reeling" in world.ruleset.standing(named(world, "Ann"))
    assert "reeling" not in told(act(world, "damage", targets=["Ann"], amount=1, type="bashing"))[0]


def test_a_poisons_last_boxes_share_the_line_that_says_dying():
    world = new_world("awod")
    wound(world, "Ann", (9, 9, 0))
    act(world, "poison", "", ["Ann"], poison="Toxic", hits=3)
    hurts = [each for each in told(act(world, "wait", duration=MINUTE)) if "hurts" in each]
    assert hurts == ["Toxic hurts Ann. 3 Lethal, and the track is full. Ann is dying."]


def test_the_dead_are_not_said_to_have_surrendered(world):
    bob = named(world, "Bob").id
    change(world, turns.start)
    change(world, lambda play: roster.surrender(play, [bob]))
    assert Play(world).state(bob, seen=True).public.endswith("surrendered")
    change(world, lambda play: play.put(evolve(play[bob], dead=True)))
    state = Play(world).state(bob, seen=True)
    assert state.text.endswith("dead") and state.public == "Bob: dead"


def test_a_slow_poison_hurts_before_its_wounds_heal():
    world = new_world("awod")
    act(world, "poison", "", ["Ann"], poison="Rat Poison")
    lines = told(act(world, "wait", duration=2 * HOUR, rest=True, hits=1))
    assert "hurts" in lines[0] and any("heals" in each for each in lines)


def test_each_shot_of_a_spray_says_so():
    world = new_world("awod")
    events = act(world, "attack", "Ann", ["Bob", "Cy"], weapon="SMG", spray=True, distance=5).events
    assert ["Spray-n-Pray" in each.remarks for each in events] == [True, True]


def test_a_captive_is_not_left_standing(world):
    ann, bob = (named(world, name).id for name in ("Ann", "Bob"))
    change(world, turns.start)
    change(world, lambda play: conditions.grip(play, ann, bob))
    change(world, lambda play: conditions.add(play, bob, evolve(conditions.of(play, "Immobilized"), other=ann)))
    turns.end_fight(play := Play(world))
    assert play.events[-1].result == "Left standing: Party"


def test_good_news_after_a_setback_has_its_own_tone():
    result = "It heals badly. Moth is able to act again"
    event = Event("harm", "Moth heals 2 strokes", result=result, who=("1",), names=("Moth",))
    assert spans(event)[-2:] == [(" It heals badly. ", "harm"), ("Moth is able to act again.", "poison")]
    assert not evolve(event, result="3 Lethal. Moth is dying").relief()


@pytest.mark.parametrize("give_up", [roster.flee, roster.surrender])
def test_a_side_gives_up_in_one_line_without_its_fallen(world, give_up):
    ids = [named(world, name).id for name in ("Ann", "Bob", "Cy")]
    change(world, lambda play: (turns.start(play), play.put(evolve(play[ids[1]], dead=True))))
    give_up(play := Play(world), ids)
    assert [each.text for each in play.events] == [f"Ann and Cy {give_up.__name__}"]
    with pytest.raises(Refused, match=r"Nobody chosen can .* Bob is dead"):
        give_up(Play(world), ids[1:2])


def test_mortal_wounds_are_on_the_card_and_a_soaked_dose_is_no_poisoning():
    world = new_world("awod")
    act(world, "poison", "", ["Ann"], poison="Toxic", hits=9)
    ann = named(world, "Ann")
    assert ann.courses and world.ruleset.standing(ann) == "unhurt"
    ann = evolve(ann, wounds=(10, 10, 0), dying_until=HOUR, mortal_wounds=1)
    assert "mortal wound 1 of" in world.ruleset.standing(ann)
    assert describe.badges(world.ruleset, ann, 0)[1].text.startswith("Mortal wound 1 of")


def test_an_edge_reroll_logs_both_throws():
    world = new_world("awod")
    shot = Action("attack", named(world, "Ann").id, (named(world, "Bob").id,), {"distance": 5})
    plain, edged = (
        resolve(world, evolve(shot, values=shot.values | {"edge_reroll": on}), Dice(3)) for on in (False, True)
    )
    first, both = plain.throws[0].faces, edged.throws[0].faces
    assert both[: len(first)] == first and len(both) == 2 * len(first) - plain.throws[0].hits
    assert any(", rerolling the misses: " in each.text for each in edged.events[0].details)


def test_one_whom_poison_drops_as_the_fight_ends_is_not_left_standing():
    world = new_world("awod")
    quick = Item("Quick", "poison", {"damage": 10, "wound": "lethal", "speed": 10})
    change(world, lambda play: chronicle.save_entries(play, [quick]))
    wound(world, "Bob", (0, 9, 0))
    change(world, turns.start)
    act(world, "poison", targets=["Bob"], poison="Quick")
    assert not world.ruleset.track.down(named(world, "Bob"))
    assert change(world, turns.end_fight).events[-1].result == "Left standing: Party"


def test_a_distance_is_forgotten_when_the_fight_ends(world):
    ann, bob = (named(world, name).id for name in ("Ann", "Bob"))
    shot = Action("attack", ann, (bob,), {"weapon": "Light Pistol"})
    change(world, turns.start)
    act(world, "attack", "Bob", ["Ann"], weapon="Knife", distance=1)
    assert prepare.suggested(world, shot).length("distance") == 1
    change(world, turns.end_fight)
    act(world, "wait", duration=HOUR)
    assert prepare.suggested(world, shot).length("distance") == 5


def test_the_dead_take_no_more_wounds():
    world = new_world("awod")
    wound(world, "Bob", (0, 10, 0))
    act(world, "wait", duration=DAY * 9)
    before = named(world, "Bob")
    assert act(world, "attack", "Ann", ["Bob"], hits=5, weapon="Knife").events[0].result == "Bob is already dead"
    assert before.dead and named(world, "Bob").wounds == before.wounds


def test_what_a_captive_regains_is_private(world):
    ann, bob = (named(world, name).id for name in ("Ann", "Bob"))
    change(world, lambda play: play.put(evolve(play[bob], spent={"willpower": 1})))
    change(world, lambda play: conditions.grip(play, ann, bob))
    change(world, lambda play: conditions.add(play, bob, evolve(conditions.of(play, "Immobilized"), other=ann)))
    change(world, lambda play: conditions.add(play, bob, evolve(conditions.of(play, "Bound"))))
    change(world, lambda play: conditions.add(play, bob, evolve(conditions.of(play, "Surrendered"))))
    assert Play(world).is_on_stage(bob)
    events = act(world, "wait", duration=DAY, rest=True, regain=True).events
    assert [each.private for each in events if "regains" in each.text] == [True]
