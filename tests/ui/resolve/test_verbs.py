"""Every action of every game, from an empty dialog to the log, an undo and a restart."""

from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple

import pytest

from gloaming import rulesets
from gloaming.campaign import Campaign
from gloaming.rules import gear, turns
from gloaming.rules.dice import LoadedDice
from gloaming.rules.values import evolve
from gloaming.ui.desk import Desk
from tests import gui
from tests.resolving import action, fill, log, open_dialog, story
from tests.tables import named

ALL, D10, D6 = ("nwod", "awod", "sundown"), ("nwod",), ("awod", "sundown")
AWOD, SUNDOWN = ("awod",), ("sundown",)


class Case(NamedTuple):
    games: tuple
    verb: str
    controls: dict
    logged: str
    holds: Callable
    """Given a function from a name to that character. It is false before the action, and true after it."""
    before: tuple = ()


def do(verb, by="", *targets, hits=0, **values):
    return lambda campaign: campaign.perform(action(campaign.world, verb, by, *targets, **values), LoadedDice(hits))


def give(name, item):
    def gesture(play):
        gear.give(play, named(play.world, name).id, play.find(item, tuple(play.rules.kinds)))

    return lambda campaign: campaign.do("Give", gesture)


def edit(name, **changes):
    return lambda campaign: campaign.do("Edit", lambda play: play.put(evolve(named(play.world, name), **changes)))


def condition(name, entry):
    return do("condition", "", name, condition=entry)


def hurt(name, amount):
    return do("damage", "", name, amount=amount, type="lethal")


def wounds(name, *counts):
    return lambda who: who(name).wounds == counts


def has(name, entry):
    return lambda who: who(name).condition(entry) is not None


def lacks(name, entry):
    return lambda who: who(name).condition(entry) is None


def course(name, kind, holds=bool):
    return lambda who: bool(found := who(name).course(kind)) and holds(found)


ANN, BOB, CY = {"Who acts": "Ann"}, {"Target": "Bob"}, {"Who acts": "Cy"}
DUEL = ANN | BOB
SOAK = {"Soak · Bob result": 1}
RESISTANCE = {"Resistance against Bleach · Bob result": 1}
POISONED = do("poison", "", "Bob", poison="Rat Poison")

# fmt: off
CASES = [
    Case(D10, "attack", DUEL | {"Distance": 10, "Attack result": 3}, "Ann shoots at Bob", wounds("Bob", 0, 3, 0)),
    Case(AWOD, "attack", DUEL | {"Distance": 4, "Attack result": 2} | SOAK, "Ordinary wound", wounds("Bob", 3, 3, 0)),
    Case(SUNDOWN, "attack", DUEL | {"Distance": 4, "Attack result": 2} | SOAK, "Serious wound", wounds("Bob", 6, 6, 0)),
    Case(ALL, "test", ANN | {"Attribute": "Strength", "Skill": "Athletics", "Takes the turn": True, "Test result": 2},
         "Ann tests Strength + Athletics: 2", lambda who: who("Ann").turn.used > 0),
    Case(ALL, "roll", {"Dice": 12, "Dice result": 4}, "A roll of 12 dice. 4", None),
    Case(D10, "damage", BOB | {"Wound type": "bashing", "amount": 3}, "Bob takes damage", wounds("Bob", 3, 0, 0)),
    Case(D6, "damage", BOB | {"amount": 2}, "Bob takes damage. Ordinary", wounds("Bob", 3, 3, 0)),
    Case(D10, "heal", BOB | {"Boxes": 2}, "Bob heals", wounds("Bob", 0, 1, 0), (hurt("Bob", 3),)),
    Case(D6, "heal", BOB | {"Everything": True}, "Bob heals", wounds("Bob", 0, 0, 0), (hurt("Bob", 3),)),
    Case(ALL, "condition", BOB | {"Condition": "Agony", "Level": 2, "Lasts: how many": 5},
         "Bob gains a condition: Agony 2 for 5 min", has("Bob", "Agony")),
    Case(ALL, "condition", BOB | {"Condition": "Sleep", "Remove it": True}, "Sleep ends for Bob",
         lacks("Bob", "Sleep"), (condition("Bob", "Sleep"),)),
    Case(ALL, "treat", BOB, "Bob is treated. No more damage from", lambda who: not who("Bob").course("continuous"),
         (do("attack", "Ann", "Bob", hits=3, distance=4, weapon="Light Pistol", ammunition="Incendiary Rounds"),)),
    Case(D10, "wait", {"An hour": True}, "Time passes: 1 h", wounds("Bob", 1, 0, 0),
         (do("damage", "", "Bob", amount=5, type="bashing"),)),
    Case(D6, "wait", {"How long: how many": 20, "Resting": True, "Healing · Bob · +20 min result": 1},
         "20 min of rest", wounds("Bob", 1, 0, 0), (do("damage", "", "Bob", amount=2, type="bashing"),)),
    Case(ALL, "next_turn", {}, "turn", None, (lambda campaign: campaign.do("Start", turns.start),)),
    Case(ALL, "next_round", {"Rounds": 2}, "Agony ends for Bob", lacks("Bob", "Agony"),
         (do("condition", "", "Bob", condition="Agony", rounds=2),)),
    Case(D10, "explosion", BOB | {"Explosive": "Shrapnel Grenade", "Distance": 1, "Blast · Bob result": 2},
         "Bob is caught by Shrapnel Grenade", wounds("Bob", 0, 6, 0)),
    Case(D6, "explosion", BOB | {"Explosive": "Hand Grenade", "Distance": 7} | SOAK,
         "Bob is caught by Hand Grenade", wounds("Bob", 6, 6, 0)),
    Case(D10, "throw", DUEL | {"Explosive": "Dynamite", "Distance": 3, "Throw result": 1}, "It lands on the mark",
         lambda who: not who("Ann").item("Dynamite"), (give("Ann", "Dynamite"),)),
    Case(D6, "throw", DUEL | {"Distance": 10, "Throw result": 1}, "past the mark",
         lambda who: not who("Ann").item("Flashbang"), (give("Ann", "Flashbang"),)),
    Case(D10, "fall", BOB | {"Height": 12, "Stunt · Bob result": 1}, "Bob falls 12 yd", wounds("Bob", 3, 0, 0)),
    Case(D6, "fall", BOB | {"Height": 6, "Stunt · Bob result": 2}, "Bob falls 6 m", wounds("Bob", 3, 3, 0)),
    Case(D10, "shock", BOB | {"Source": "Security Fence"}, "Security Fence shocks Bob", wounds("Bob", 6, 0, 0)),
    Case(D6, "shock", BOB | {"Source": "Electric Fence", "Surge · Bob result": 1} | SOAK,
         "Electric Fence shocks Bob", wounds("Bob", 6, 0, 0)),
    Case(D10, "fire", BOB | {"Fire": "Bonfire"}, "Bonfire burns Bob", wounds("Bob", 0, 3, 0)),
    Case(AWOD, "fire", BOB | {"Fire": "Bonfire"} | SOAK, "Bonfire burns Bob", wounds("Bob", 3, 3, 0)),
    Case(SUNDOWN, "fire", BOB | {"Hazard": "Smoke", "Soak against Smoke · Bob result": 1}, "Bob is exposed to Smoke",
         course("Bob", "poison", lambda found: found.damage == 6)),
    Case(D10, "poison", BOB | {"Poison": "Rat Poison", "Resistance against Rat Poison · Bob result": 1},
         "Bob takes a dose of Rat Poison", course("Bob", "poison", lambda found: found.ends == 3600)),
    Case(D6, "poison", BOB | {"Poison": "Rat Poison", "Soak against Rat Poison · Bob result": 1},
         "Bob takes a dose of Rat Poison", course("Bob", "poison", lambda found: found.ends == 3600)),
    Case(D10, "poison", BOB | {"Poison": "Bleach"} | RESISTANCE, "Bleach works on Bob", wounds("Bob", 0, 4, 0)),
    Case(("nwod", "awod"), "antidote", BOB | {"Antidote · Bob result": 2}, "an antidote to Rat Poison",
         course("Bob", "poison", lambda found: found.hits == 2), (POISONED,)),
    Case(SUNDOWN, "antidote", BOB | {"Antidote · Bob result": 2}, "an antidote to Rat Poison",
         course("Bob", "poison", lambda found: found.damage == 7), (POISONED,)),
    Case(D10, "first_aid", CY | BOB | {"First aid result": 1}, "Stable", lambda who: who("Bob").stable,
         (hurt("Bob", 7),)),
    Case(D6, "first_aid", CY | BOB | {"First aid result": 2}, "First Aid on Bob is done", wounds("Bob", 1, 1, 0),
         (hurt("Bob", 2),)),
    Case(D10, "hospital", CY | BOB, "Cy takes Bob into hospital care", course("Bob", "hospital"), (hurt("Bob", 2),)),
    Case(D6, "stabilize", BOB | {"Medic": "Nobody", "Healing · Bob result": 3}, "Bob pulls through",
         lambda who: who("Bob").dying_until is None, (hurt("Bob", 5),)),
    Case(ALL, "aim", ANN, "Ann aims", has("Ann", "Aiming")),
    Case(D10, "dodge", ANN, "Ann dodges", has("Ann", "Dodging")),
    Case(D6, "dodge", ANN | {"Dodge result": 3}, "thresholds rise by 2", has("Ann", "Dodging")),
    Case(D10, "grapple", DUEL | {"Grapple result": 1}, "They grapple", has("Bob", "Grappled")),
    Case(D10, "grapple", DUEL | {"Move": "Do damage", "Grapple result": 2}, "Ann tries to crush Bob",
         wounds("Bob", 2, 0, 0), (do("grapple", "Ann", "Bob", hits=1),)),
    Case(D6, "grapple", DUEL | {"Grapple result": 7}, "Bob is carried off, gagged", has("Bob", "Immobilized")),
    Case(ALL, "move", ANN | {"Drop prone": True}, "drops prone", has("Ann", "Prone")),
    Case(ALL, "stand", ANN, "Ann stands up", lacks("Ann", "Prone"), (condition("Ann", "Prone"),)),
    Case(ALL, "reload", ANN, "Ann reloads", lambda who: not who("Ann").gear[0].fired,
         (lambda campaign: edit("Ann", gear=(evolve(named(campaign.world, "Ann").gear[0], fired=3),))(campaign),)),
    Case(ALL, "pick_up", ANN, "Ann picks up Knife", lambda who: not who("Ann").item("Knife").dropped,
         (do("attack", "Ann", "Bob", weapon="Knife", thrown=True, distance=3),)),
    Case(ALL, "wake", DUEL, "Ann wakes Bob", lacks("Bob", "Sleep"), (condition("Bob", "Sleep"),)),
    Case(D10, "surprise", {"Target": ["Ann", "Bob"], "Surprise · Ann result": 1, "Surprise · Bob result": 0},
         "Ann is not caught", has("Bob", "Surprised")),
    Case(D10, "pull_free", ANN | {"Pull free result": 1}, "Ann pulls free of Wall Socket",
         lambda who: not who("Ann").course("continuous"),
         (do("shock", "", "Ann", source="Wall Socket", exposed=True),)),
    Case(D6, "lock_on", ANN, "Ann locks on", has("Ann", "Locked On")),
    Case(D6, "dive", ANN | {"Heavy cover": True, "Attacker's initiative": 2, "Dive result": 3}, "In cover in time",
         lambda who: [each.level for each in who("Ann").conditions] == [2]),
    Case(D6, "disengage", ANN | {"Target": "Cy"}, "Cy is open to a parting blow", has("Cy", "Disengaging")),
    Case(D6, "extra_pass", ANN, "Ann takes another pass", lambda who: who("Ann").spent == {"edge": 1}),
    Case(D6, "celerity", ANN, "Ann calls on Celerity", has("Ann", "Celerity"), (edit("Ann", powers=("Quickness",)),)),
    Case(D6, "disarm", DUEL | {"Disarm result": 3}, "falls to the ground", lambda who: who("Bob").gear[0].dropped),
    Case(D6, "feint", DUEL | {"Manner": "Agility + Tactics", "Feint result": 2, "Insight · Bob result": 1},
         "The next attack meets no resistance", has("Bob", "Feinted")),
    Case(D6, "suppress", DUEL, "Ann pins Bob down with Machine Pistol", has("Bob", "Suppressed"),
         (give("Ann", "Machine Pistol"),)),
    Case(D6, "leave_cover",
         {"Who acts": "Bob", "Distance to the shooter": 4, "Attack · Ann result": 1, "Soak result": 0},
         "Ann shoots at Bob", lambda who: who("Bob").wounds[1] >= 3,
         (give("Ann", "Machine Pistol"), do("suppress", "Ann", "Bob", weapon="Machine Pistol"))),
]
# fmt: on


@pytest.mark.parametrize("game", rulesets.RULESETS)
def test_every_verb_has_a_case(game):
    assert {case.verb for case in CASES if game in case.games} == set(rulesets.load(game).verbs)


@pytest.mark.parametrize(
    ("game", "case"), [pytest.param(game, case, id=f"{game}-{case.verb}") for case in CASES for game in case.games]
)
def test_verb(new_campaign, game, case):
    campaign = new_campaign(game)
    for step in case.before:
        step(campaign)
    world, earlier = campaign.world, log(campaign)
    start = world.entities()
    assert not (case.holds and case.holds(lambda name: named(world, name)))

    dialog = open_dialog(Desk(campaign), case.verb)
    labels = {field.key: field.label for field in world.ruleset.verbs[case.verb].fields}
    fill(dialog, {labels.get(name, name): value for name, value in case.controls.items()})
    promised = story(dialog)
    assert world.entities() == start
    gui.click(dialog, "Apply")

    assert not case.holds or case.holds(lambda name: named(world, name))
    written, end = log(campaign)[len(earlier) :], world.entities()
    assert case.logged in " ".join(written)
    assert all(shown.endswith(sentence) for shown, sentence in zip(promised, written, strict=True))
    campaign.close()
    with closing(Campaign.open(campaign.path)) as reopened:
        assert (reopened.world.entities(), log(reopened)) == (end, earlier + written)
        reopened.undo()
        assert (reopened.world.entities(), log(reopened)) == (start, earlier)
