"""What holds after any sequence of actions."""

import random
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gloaming import rulesets
from gloaming.campaign import Campaign
from gloaming.rules import chronicle, describe, gear, odds, prepare, turns
from gloaming.rules.action import Action
from gloaming.rules.dice import Dice
from gloaming.rules.play import Play
from gloaming.rules.resolve import resolve
from gloaming.rules.values import Refused, evolve
from gloaming.rules.wording import DAY, HOUR, MINUTE
from gloaming.storage import soundness
from gloaming.storage.codec import encode
from tests.tables import new_world, seat

GAMES = pytest.mark.parametrize("game", list(rulesets.RULESETS))
SEEDS = st.integers(0, 2**32)


def arm(play):
    chronicle.start_session(play, date(2027, 1, 1))
    seat(play)
    for each in list(play.cast()):
        gear.give(play, each.id, play.find("Riot Gear", ("armor",)))


def any_value(rng, world, field, ids):
    match field.type:
        case "flag":
            return rng.random() < 0.7
        case "number" | "length":
            return min(max(rng.choice([-1, 0, 1, 1, 2, 3, 5, 12]), field.low), field.high)
        case "duration":
            return rng.choice([0, 12, 36, MINUTE, 20 * MINUTE, HOUR, 3 * DAY])
        case "choice":
            return rng.choice(field.choices).key
        case "entry":
            return rng.choice(world.catalog(field.kinds)).name
        case "character":
            return rng.choice(ids)
        case "characters":
            return tuple(rng.sample(ids, 1))
    return ""


def any_action(rng, world):
    ids = [each.id for each in world.characters.values() if each.role != "template"]
    verbs = world.ruleset.verbs
    verb = verbs[rng.choice([*verbs, "attack", "attack", "attack", "poison", "condition", "heal", "grapple"])]
    chosen = [field for field in verb.fields if field.required or rng.random() < (0.7 if field.main else 0.08)]
    by, *others = rng.sample(ids, 3)
    most = {"none": 0, "optional": rng.randint(0, 1), "one": 1}.get(verb.targets, rng.choice([1, 1, 1, 2]))
    values = {field.key: any_value(rng, world, field, ids) for field in chosen}
    return Action(verb.key, by * verb.actor, tuple(others[:most]), values)


def meddled(rng, world, action):
    """With a line of the Storyteller's own on one of its tallies."""
    tallies = odds.rehearse(world, action).tallies if rng.random() < 0.2 else ()
    return evolve(action, added=((rng.choice(tallies).key, ("Whim", rng.choice([-30, -4, 9]))),)) if tallies else action


def any_outcome(rng, world):
    dice = Dice(rng.getrandbits(32))
    try:
        if rng.random() > 0.15:
            return resolve(world, meddled(rng, world, any_action(rng, world)), dice)
        play = Play(world, dice)
        (turns.next_turn if world.encounter.running else turns.start)(play)
        return play.finish("Next turn")
    except Refused as reason:
        assert str(reason).endswith(".")
        return None


def played(game, seed, steps):
    rng, world = random.Random(seed), new_world(game, arm)
    for _ in range(steps):
        before = world.entities()
        outcome = any_outcome(rng, world)
        assert world.entities() == before, "resolving is pure"
        if outcome:
            assert outcome.events, f"“{outcome.label}” is not in the log"
            world.apply(outcome.changes)
        yield world


@GAMES
@given(seed=SEEDS)
def test_tracks_stay_valid_and_can_be_described(game, seed):
    for world in played(game, seed, 50):
        rules = world.ruleset
        for character in world.characters.values():
            assert min(character.wounds) >= 0 and rules.track.holds(character, character.wounds)
            assert 0 <= rules.track.penalty(character) <= rules.track.length(character)
            assert all(rules.trait(character, key) >= 0 for key in rules.attribute_keys)
            assert not (character.dead and character.dying_until)
            assert all(badge.text for badge in describe.badges(rules, character, world.now))
            assert all(text for _, text in describe.outlook(rules, character, world.now))
        assert all(due >= world.now for who, due in world.dues.items() if world.characters[who].courses)


@GAMES
@given(seed=SEEDS)
def test_whatever_the_rules_make_can_be_saved(game, seed):
    for world in played(game, seed, 30):
        records = {key: encode(entity) for key, entity in world.entities().items()}
        assert soundness.examine(world, records) == world.entities()


@GAMES
@given(seed=SEEDS)
def test_any_offered_action_has_sound_odds_or_a_reason(game, seed):
    *_, world = played(game, seed, 12)
    rng = random.Random(seed)
    for _ in range(12):
        action = prepare.suggested(world, prepare.recall(world, any_action(rng, world)))
        assert all(offer.label for offer in prepare.offers(world, action))
        try:
            found = odds.odds(world, action)
        except Refused:
            continue
        if found:
            assert sum(found.amounts.values()) == pytest.approx(1) == sum(bar.chance for bar in found.bars)


@GAMES
@settings(max_examples=4)
@given(seed=SEEDS)
def test_undo_and_reopening_restore_the_exact_state(tmp_path_factory, game, seed):
    rng, path = random.Random(seed), tmp_path_factory.mktemp("campaign") / "night.gloaming"
    campaign = Campaign.create(path, "Night", game, arm)
    states = [campaign.world.entities()]
    for _ in range(40):
        if outcome := any_outcome(rng, campaign.world):
            campaign.commit(outcome)
            states.append(campaign.world.entities())
    campaign.close()
    campaign = Campaign.open(path)
    for state in reversed(states[1:]):
        assert campaign.world.entities() == state
        campaign.undo()
    assert campaign.world.entities() == states[0]
    for state in states[1:]:
        campaign.redo()
        assert campaign.world.entities() == state
    campaign.close()


@GAMES
@given(
    seed=SEEDS,
    rest=st.booleans(),
    waits=st.lists(st.sampled_from([12, 36, MINUTE, 7 * MINUTE, HOUR, 9 * HOUR, 2 * DAY]), min_size=2, max_size=6),
)
def test_one_long_wait_equals_many_short_ones(game, seed, rest, waits):
    def after(lengths):
        *_, world = played(game, seed, 25)
        dice = Dice(seed)
        for seconds in lengths:
            world.apply(resolve(world, Action("wait", values={"duration": seconds, "rest": rest}), dice).changes)
        return world.entities()

    try:
        at_once = after([sum(waits)])
    except Refused:
        return
    assert at_once == after(waits)
