"""What players are handed holds no secret, in any format, whatever was played."""

import json
import random
import re
from contextlib import suppress

import pytest

from gloaming.exchange.exports.audience import Reader
from gloaming.exchange.exports.formats import FORMATS
from gloaming.rules import cast, roster, turns
from gloaming.rules.action import Action
from gloaming.rules.dice import Dice
from gloaming.rules.play import Play
from gloaming.rules.prepare import offers, suggested
from gloaming.rules.resolve import resolve
from gloaming.rules.values import Refused, evolve
from gloaming.rulesets import RULESETS
from tests.night import SECRETS, attack
from tests.tables import named, person

FOES_NUMBERS = re.compile(
    r"Bob rolls|Bob, [a-z ]+:|(?<! for )Bob: (?!(unhurt|hurt|badly hurt|[a-z]+)\b(?!,(?! bound$)))|Bob spends"
)


@pytest.mark.parametrize("ending", FORMATS)
def test_the_players_copy_has_no_secrets_and_the_storytellers_is_labelled(night, exported, ending):
    own = exported(night, ending, storyteller=True, dice=True)
    assert all(words in own for words in ("Lurker", "traitor", "Bob rolls", "contains secrets"))
    for dice in (False, True):
        theirs = exported(night, ending, dice=dice)
        assert "Rain on the docks." in theirs and ("Ann rolls" in theirs) == dice
        assert not [words for words in (*SECRETS, "Bob rolls", "Cy rolls attack", "secrets") if words in theirs]
        assert not [id for id in night.world.characters if id in theirs]


def closing(exported, campaign):
    return {each["name"]: each["standing"] for each in json.loads(exported(campaign, "json"))["sessions"][0]["closing"]}


def test_players_get_their_own_wounds_from_a_hidden_attacker_and_a_word_for_a_foes(night, exported):
    rules, bob, cy = night.world.ruleset, named(night.world, "Bob"), named(night.world, "Cy")
    assert any(cy.wounds) and any(bob.wounds)
    assert closing(exported, night) == {"Ann": "unhurt", "Cy": rules.standing(cy), "Bob": rules.track.word(bob)}


def test_what_befalls_a_foe_after_the_fight_stays_off_stage(night, exported):
    before, bob = closing(exported, night)["Bob"], named(night.world, "Bob").id
    night.perform(Action("wait", values={"duration": 90 * 86400, "rest": True}), Dice(1))
    night.do("Heal", lambda play: cast.set_wounds(play, bob, (0, 0, 0)))
    assert closing(exported, night)["Bob"] == f"{before} when last seen" and before != "unhurt"
    assert "**Bob** heals" in exported(night, "md", storyteller=True, dice=True)
    assert "**Bob** heals" not in exported(night, "md", dice=True)
    assert "Bob" not in exported(night, "md").partition("Time passes")[2].partition("How everyone stands")[0]


def test_preparing_a_foe_for_a_later_fight_stays_off_stage(night, exported):
    sleeper = named(night.world, "Sleeper").id
    night.perform(Action("condition", targets=(sleeper,), values={"condition": "Prone"}))
    assert "Sleeper" in exported(night, "md", storyteller=True)
    assert "Sleeper" not in exported(night, "md", dice=True)


def test_a_fight_keeps_the_name_it_began_under(night, exported):
    alley = night.world.chronicle.encounter
    night.do("Rename", lambda play: roster.rename_encounter(play, alley, "The second ambush"))
    assert "ambush" not in exported(night, "csv", encounter=alley) + exported(night, "md", encounter=alley)


def test_a_secret_roll_leaves_no_trace_in_the_closing_state(night, exported):
    attack(night, "Cy", "Ann", hits=3, secret=True)
    assert any(named(night.world, "Ann").wounds) and closing(exported, night)["Ann"] == "unhurt"


def wounds_told(exported, campaign):
    events = json.loads(exported(campaign, "json", dice=True))["sessions"][0]["events"]
    return [(e["text"], e["result"], e["characters"], e["details"]) for e in events if "unseen" in e["text"]]


def test_players_are_told_of_a_hidden_attackers_blow_on_one_of_them_and_of_no_other(night, exported):
    (blow,) = (each.event for each in night.entries() if each.event.names == ("Lurker", "Cy"))
    told = [("Something unseen hurts Cy", blow.result, ["Cy"], [])]
    assert wounds_told(exported, night) == told
    night.do("Start", turns.start, Dice(1))
    attack(night, "Lurker", "Ann", hits=0)
    attack(night, "Lurker", "Ann", hits=3, secret=True)
    attack(night, "Lurker", "Bob", hits=3)
    attack(night, "Cy", "Lurker", hits=5)
    assert all(any(named(night.world, name).wounds) for name in ("Ann", "Lurker"))
    assert wounds_told(exported, night) == told


def test_that_a_result_was_set_by_hand_is_for_the_storyteller(night, exported):
    ann, bob = (named(night.world, name).id for name in ("Ann", "Bob"))
    action = suggested(night.world, Action("attack", bob, (ann,), {"distance": 1}))
    night.perform(evolve(action, edited={ann: (1, "lethal")}), Dice(1))
    assert "by hand" in exported(night, "md", storyteller=True)
    assert "by hand" not in exported(night, "md", dice=True)


def any_action(world, chance):
    ids = [each.id for each in world.encounter.combatants]
    verb = chance.choice([*world.ruleset.verbs.values(), *[world.ruleset.verbs["attack"]] * 8])
    number = {"none": 0, "one": 1, "optional": chance.randint(0, 1)}.get(verb.targets, chance.randint(1, 3))
    action = Action(verb.key, chance.choice(ids) if verb.actor else "", tuple(chance.sample(ids, number)))
    values = {}
    for field in (offer.field for offer in offers(world, suggested(world, action))):
        if field.required or chance.random() < (0.6 if field.type in ("entry", "character", "characters") else 0.1):
            options = {
                "flag": [True],
                "number": [max(1, int(field.low))],
                "duration": [12, 60],
                "character": ids,
                "characters": [tuple(chance.sample(ids, 2))],
            }.get(field.type, [choice.key for choice in field.choices] if field.type != "names" else [])
            values |= {field.key: chance.choice(options)} if options else {}
    values.pop("reveal", None)  # The one choice that is meant to give them away.
    return suggested(world, evolve(action, values=values))


def random_fight(world, seed):
    """Its events. The world is changed in memory only."""
    chance = random.Random(seed)

    def do(gesture):
        play = Play(world, Dice(chance.random()))
        gesture(play)
        return play.finish("")

    def hide(play):
        roster.set_hidden(play, roster.add(play, [person(play, "Lurker", edge=3)]), True)
        turns.start(play)

    steps = [lambda: resolve(world, any_action(world, chance), Dice(chance.random())), lambda: do(turns.next_turn)]
    for step in [lambda: do(hide), *chance.choices(steps, (4, 1), k=60), lambda: do(turns.end_fight)]:
        with suppress(Refused):
            outcome = step()
            world.apply(outcome.changes)
            yield from outcome.events


def leaks(world, seed):
    start = world.entities()
    events = list(random_fight(world, seed))
    world.apply(dict.fromkeys(world.entities()) | start)
    assert any("Lurker" in event.sentence() for event in events)
    for event in filter(None, map(Reader(dice=True).event, events)):
        for text in (event.sentence(), *event.names, *(each.text for each in event.details)):
            if "Lurker" in text or FOES_NUMBERS.search(text):
                yield text


@pytest.mark.parametrize("ruleset", RULESETS)
def test_no_action_of_any_game_gives_away_a_hidden_combatant_or_a_foes_numbers(new_campaign, ruleset):
    world = new_campaign(ruleset).world
    assert [text for seed in range(12) for text in leaks(world, seed)] == []


def test_a_remark_on_a_foes_nature_is_for_the_storyteller(new_campaign, exported):
    campaign = new_campaign("nwod")
    campaign.do("Edit", lambda play: cast.edit(play, evolve(named(play.world, "Bob"), tags=("vampire",))))
    attack(campaign, "Ann", "Bob", hits=2)
    assert "bullets against a vampire" in exported(campaign, "md", storyteller=True, dice=True)
    assert "vampire" not in exported(campaign, "md", dice=True)
