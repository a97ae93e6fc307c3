"""Which weapon to offer when the one in hand is no use from where its bearer stands."""

from gloaming.rules import attacks, distances, odds, prepare
from gloaming.rules.action import Action
from gloaming.rules.play import Play
from gloaming.rules.values import Refused
from gloaming.rules.world import World


def weapon_instead(world: World, by: str, target: str) -> str:
    """The first ranged weapon that could hit, if the usual one could not. Otherwise nothing.

    A close-combat weapon that they have used before is worth moving up for. One that is only listed first is not.
    """
    actor, distance = world.characters[by], distances.usual_distance(Play(world), Action("attack", by), target, 0)
    ranged = [each.name for each in actor.weapons if each.kind == "ranged"]
    if not ranged or distance <= world.ruleset.reach:
        return ""
    usual = prepare.recall(world, Action("attack", by, (target,)))
    weapon, chosen = (
        attacks.weapon_of(Play(world), usual),
        bool(actor.in_hand or (actor.last_attack and actor.last_attack.targets)),
    )
    shoots, others = weapon.kind == "ranged", [name for name in ranged if name != weapon.name]
    if not others or (shoots and chosen) or ((shoots or chosen) and _could_hit(world, usual)):
        return ""
    return next((name for name in others if _could_hit(world, Action("attack", by, (target,), {"weapon": name}))), "")


def _could_hit(world: World, attack: Action) -> bool:
    try:
        chances = odds.odds(world, prepare.suggested(world, attack))
    except Refused:
        return False
    return chances is None or chances.hit > 0
