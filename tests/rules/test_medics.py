import pytest

from gloaming.rules import conditions, prepare, turns
from gloaming.rules.action import Action
from gloaming.rules.values import Refused, evolve
from gloaming.rules.wording import DAY, MINUTE
from tests.rules.test_log_lines import act, told, wound
from tests.tables import change, named, new_world


@pytest.fixture
def world():
    world = new_world("awod")
    ann = named(world, "Ann")
    change(world, lambda play: play.put(evolve(ann, traits=ann.traits | {"medicine": 5})))
    return world


def paralyse(world, name, seconds):
    def gesture(play):
        condition = evolve(conditions.of(play, "Paralysis"), until=play.now + seconds)
        conditions.add(play, named(world, name).id, condition)

    change(world, gesture)


def dying(world, name):
    change(world, lambda play: play.put(evolve(named(world, name), wounds=(10, 10, 0), dying_until=play.now + DAY)))


def test_first_aid_is_broken_off_and_can_be_tried_again(world):
    wound(world, "Cy", (4, 2, 0))
    change(world, turns.start)
    act(world, "first_aid", "Ann", ["Cy"], hits=3)
    paralyse(world, "Ann", 10 * MINUTE)
    change(world, turns.end_fight)
    assert "First Aid on Cy is broken off" in " ".join(told(act(world, "wait", duration=11 * MINUTE)))
    assert named(world, "Cy").wounds == (4, 2, 0)
    act(world, "first_aid", "Ann", ["Cy"], hits=3)
    assert named(world, "Cy").wounds == (2, 0, 0)


@pytest.mark.parametrize(("duration", "suggested"), [(7 * DAY, True), (5 * MINUTE, False)])
def test_a_brief_paralysis_does_not_cost_a_long_rest_its_medic(world, duration, suggested):
    paralyse(world, "Ann", 5 * MINUTE)
    action = prepare.suggested(world, Action("wait", values={"duration": duration}))
    assert (action.text("medic") == named(world, "Ann").id) is suggested


def test_a_paralysed_medic_cannot_stabilize(world):
    dying(world, "Cy")
    paralyse(world, "Ann", MINUTE)
    with pytest.raises(Refused, match="Paralysis leaves Ann"):
        act(world, "stabilize", targets=["Cy"], hits=3, medic=named(world, "Ann").id)


@pytest.mark.parametrize(("medic", "private"), [("Ann", False), ("", True)])
def test_the_party_knows_whom_it_stabilizes(world, medic, private):
    dying(world, "Bob")
    (event,) = act(world, "stabilize", targets=["Bob"], hits=3, medic=medic and named(world, medic).id).events
    assert (event.private, "tended by Ann" in event.remarks) == (private, not private)


def test_an_unseen_medic_is_not_named_to_the_players(world):
    dying(world, "Cy")
    (event,) = act(world, "stabilize", targets=["Cy"], hits=3, medic=named(world, "Bob").id).events
    assert not event.private
    assert "Bob" not in event.sentence(figures=False)


def test_an_antidote_given_to_oneself_is_taken(world):
    act(world, "poison", targets=["Ann"], poison="Toxic")
    (line,) = told(act(world, "antidote", targets=["Ann"], hits=1, giver=named(world, "Ann").id))
    assert line.startswith("Ann takes an antidote to Toxic")


def test_whoever_drops_stops_dodging(world):
    change(world, turns.start)
    act(world, "dodge", "Bob", hits=2)
    assert named(world, "Bob").condition("Dodging")
    wound(world, "Bob", (10, 0, 0))
    assert not named(world, "Bob").condition("Dodging")


@pytest.mark.parametrize(
    ("surrendered", "own_side", "seen"), [(True, False, True), (True, True, False), (False, False, False)]
)
def test_the_players_see_their_medic_tend_a_prisoner_and_no_other_foe(world, surrendered, own_side, seen):
    bob = named(world, "Bob").id
    wound(world, "Bob", (2, 2, 0))
    if surrendered:
        change(world, lambda play: conditions.add(play, bob, conditions.of(play, "Surrendered")))
    rest = act(world, "wait", hits=3, duration=7 * DAY, rest=True, medic=named(world, "Ann").id, own_side=own_side)
    assert {each.private for each in rest.events if bob in each.who} == {not seen}


def test_the_players_see_how_a_bound_prisoner_fares(world):
    bob = named(world, "Bob").id
    wound(world, "Bob", (2, 2, 0))
    for name in ("Surrendered", "Bound"):
        change(world, lambda play, name=name: conditions.add(play, bob, conditions.of(play, name)))
    rest = act(world, "wait", hits=3, duration=7 * DAY, rest=True)
    assert {each.private for each in rest.events if bob in each.who} == {False}


def test_a_failed_healing_test_on_aggravated_strokes_says_so(world):
    wound(world, "Ann", (4, 4, 4))
    assert "Ann heals 1 Aggravated stroke. It heals slowly." in told(act(world, "wait", duration=7 * DAY, rest=True))
