import pytest

from gloaming.rules import board, cast, chronicle, gear, hazards, odds, prepare
from gloaming.rules.action import Action
from gloaming.rules.dice import LoadedDice
from gloaming.rules.items import Effect, Item
from gloaming.rules.resolve import resolve
from gloaming.rules.values import Refused, evolve
from tests.rules.test_turns import Fight

GRENADES = {"nwod": "Shrapnel Grenade", "awod": "Hand Grenade"}


def throw(fight, **values):
    values["explosive"] = GRENADES[fight.world.ruleset.id]
    return prepare.suggested(fight.world, Action("throw", fight.ann, (fight.bob,), values))


@pytest.mark.parametrize("game", GRENADES)
def test_a_throw_off_the_board_starts_at_the_last_known_distance(game):
    fight = Fight(game)
    assert throw(fight).length("distance") == 5
    fight.act("attack", fight.ann, [fight.bob], LoadedDice(0), distance=9)
    assert throw(fight).length("distance") == 9


def test_a_thrower_inside_the_blast_is_caught_by_it():
    fight = Fight("awod")
    caught = {}
    for distance in (4, 19):
        action = throw(fight, distance=distance)
        caught[distance] = hazards.sequel(fight.world, action, resolve(fight.world, action, LoadedDice(9))).each
    assert caught == {4: {fight.bob: {"distance": 0}, fight.ann: {"distance": 4}}, 19: {fight.bob: {"distance": 0}}}


def test_a_throw_on_the_mark_is_centred_on_its_target_without_touching():
    fight = Fight("awod")
    fight.do(board.place, {fight.ann: (0.3, 0.7), fight.bob: (12.7, 0.7)})
    fight.world.apply(resolve(fight.world, throw(fight), LoadedDice(9)).changes)
    (marker,) = fight.world.encounter.markers
    blast = board.detonation(fight.world, fight.world.entry(marker.entry), marker.place, marker.id)
    assert blast.each == {
        fight.ann: {"distance": 12.4, "touching": False},
        fight.bob: {"distance": 0, "touching": False},
    }


def test_a_stock_fall_is_only_a_height_and_your_own_stays_chosen():
    fight = Fight("awod")
    fight.do(chronicle.save_entry, Item("Spike Pit", "fall", {"damage": 4, "height": 3}))
    stock, own = (
        prepare.suggested(fight.world, Action("fall", "", (fight.ann,), {"fall": name})).values
        for name in ("Serious Fall", "Spike Pit")
    )
    assert (stock, own) == ({"height": 6}, {"height": 3, "fall": "Spike Pit"})


def test_a_broken_fall_says_what_was_taken_off():
    fight = Fight("awod")
    assert "damage 5 cut to 3, soak 3" in fight.act("fall", "", [fight.ann], LoadedDice(3), height=12).events[0].figures


def test_being_tiny_is_a_line_that_can_be_switched_off():
    fight = Fight("awod")
    fight.do(cast.set_trait, fight.bob, "tiny", 2)
    fall = Action("fall", "", (fight.bob,), {"height": 2})
    outcome = resolve(fight.world, fall, LoadedDice(0))
    assert (outcome.landings[0].amount, outcome.landings[0].arithmetic[-7:]) == (3, "Tiny +2")
    fall = evolve(fall, off=((next(each.key for each in outcome.tallies if each.name == "frailty"), "Tiny"),))
    assert resolve(fight.world, fall, LoadedDice(0)).landings[0].amount == 1
    assert max(odds.odds(fight.world, fall).amounts) == 1


@pytest.mark.parametrize("game", ["awod", "sundown"])
def test_edge_can_be_spent_against_a_poison(game):
    fight = Fight(game)
    (throw,) = fight.act("poison", "", [fight.ann], LoadedDice(0), poison="Toxic", soak_edge="dice").throws
    assert (throw.roll.dice, fight[fight.ann].spent) == (3 + 3 + 3, {"edge": 1})


def test_willpower_can_be_spent_as_a_toxin_works_again():
    fight = Fight("nwod")
    first = fight.act("poison", "", [fight.ann], LoadedDice(0), poison="Venom", repeat="round").throws[0]
    fight.next(), fight.next()
    (again,) = fight.act("next_turn", dice=LoadedDice(0), willpower=True).throws
    assert (again.roll.dice, fight[fight.ann].spent) == (first.roll.dice + 2, {"willpower": 1})
    with pytest.raises(Refused, match="End it with Treat"):
        fight.act("antidote", "", [fight.ann])


def test_an_antidote_that_fails_says_so():
    fight = Fight("awod")
    fight.act("poison", "", [fight.ann], LoadedDice(0), poison="Toxic")
    (event,) = fight.act("antidote", "", [fight.ann], LoadedDice(0)).events
    assert (event.kind, event.result) == ("action", "It has no effect")


@pytest.mark.parametrize("on_board", [True, False])
def test_a_grenade_goes_off_with_its_own_numbers(on_board):
    fight = Fight("nwod")
    stock = fight.world.find("Shrapnel Grenade", ["explosive"])
    strong = evolve(stock, name="Frag Grenade", values=stock.values | {"damage": 6})
    for item in (strong, strong, stock, stock):
        fight.do(gear.give, fight.ann, item)
    if on_board:
        fight.do(board.place, {fight.ann: (0, 0), fight.bob: (6, 0)})

    def damage(name):
        action = Action("throw", fight.ann, (fight.bob,), {"explosive": name, "distance": 6})
        outcome = resolve(fight.world, action, LoadedDice(1))
        blast = hazards.sequel(fight.world, action, outcome)
        fight.world.apply(outcome.changes)
        if on_board:
            marker = fight.world.encounter.markers[-1]
            blast = board.detonation(fight.world, fight.world.entry(marker.entry), marker.place, marker.id)
        assert f"throws {blast.text('explosive')} at" in outcome.events[-1].text
        return resolve(fight.world, blast, LoadedDice(0)).landings[0].amount

    assert [damage(name) for name in ("Frag Grenade", "Shrapnel Grenade 2", "Shrapnel Grenade")] == [6, 4, 4]
    assert [each.name for each in fight.world.homebrew.values()] == ["Frag Grenade (custom)"]


def test_the_chance_to_drop_counts_the_roll_against_a_weapons_toxin():
    fight = Fight("nwod")
    fang = Item(
        "Fang", "melee", {"damage": 0, "wound": "lethal"}, (Effect("venom", {"poison": "Venom", "toxicity": 9}),)
    )
    fight.do(gear.give, fight.ann, fang)
    bite = Action("attack", fight.ann, (fight.bob,), {"weapon": "Fang"})
    strike, resistance = resolve(fight.world, bite, LoadedDice(1)).throws
    die = fight.world.ruleset.die
    wounds = {hits: p for hits, p in die.chances(strike.roll).items() if hits > 0}
    resisted = sum(p for hits, p in die.chances(resistance.roll).items() if hits > 9)
    expected = sum(p * (1 if hits >= 7 else 1 - resisted) for hits, p in wounds.items())
    assert odds.odds(fight.world, bite).drop == pytest.approx(expected, abs=1e-9)


def test_willpower_can_be_spent_against_a_weapons_toxin():
    def resisting(**values):
        fight = Fight("nwod")
        fight.do(gear.give, fight.bob, Item("Fang", "melee", {"damage": 0}, (Effect("venom", {"poison": "Venom"}),)))
        bite = prepare.suggested(fight.world, Action("attack", fight.bob, (fight.ann,), {"weapon": "Fang"} | values))
        outcome = resolve(fight.world, bite, LoadedDice(1))
        return outcome.throws[-1].roll.dice, outcome.characters()[fight.ann].spent

    assert (resisting(), resisting(resist_venom=True)) == ((4, {}), (6, {"willpower": 1}))


def test_first_aid_on_the_dying_gives_the_odds_of_stabilizing():
    fight = Fight("awod")
    fight.act("damage", "", [fight.ann], amount=4, type="lethal")
    found = odds.odds(fight.world, Action("first_aid", fight.cy, (fight.ann,)))
    assert found.hit == pytest.approx(sum(p for hits, p in found.amounts.items() if hits >= 3))
    assert 0 < found.hit < 0.1


def test_off_the_board_a_blast_takes_in_whoever_is_hand_to_hand_with_its_target():
    fight = Fight("awod")
    fight.act("attack", fight.cy, [fight.bob], LoadedDice(0), weapon="Knife", distance=1)
    action = throw(fight, distance=19)
    blast = hazards.sequel(fight.world, action, resolve(fight.world, action, LoadedDice(9)))
    assert blast.each == {fight.bob: {"distance": 0}, fight.cy: {"distance": 1}}


def test_the_second_grenade_is_thrown_under_the_name_of_the_first():
    fight = Fight("awod")
    fight.do(lambda play: [gear.give(play, fight.ann, play.find("Hand Grenade", ("explosive",))) for _ in range(2)])
    second = Action("throw", fight.ann, (fight.bob,), {"explosive": "Hand Grenade 2"})
    assert resolve(fight.world, second).label == "Ann throws Hand Grenade at Bob"
    first = evolve(second, values={"explosive": "Hand Grenade"})
    left = resolve(fight.world, first).characters()[fight.ann].gear
    assert [each.name for each in left if each.kind == "explosive"] == ["Hand Grenade"]
