"""Whom the party turns to for care."""

from gloaming.rules import acting
from gloaming.rules.action import Action
from gloaming.rules.character import Character
from gloaming.rules.play import Play
from gloaming.rules.values import Values


def _able(play: Play, character: Character, by: int | None, *, mending: bool) -> bool:
    if mending:
        return not character.dead and character.dying_until is None
    if by is None:
        return not acting.hindrance(play, character.id)
    lasting = (each for each in character.conditions if each.until is None or each.until > by)
    return not (
        play.rules.track.down(character) or any(each.flag("no_physical") or each.flag("held") for each in lasting)
    )


def best_medic(play: Play, besides: str = "", by: int | None = None, *, mending: bool = False) -> Character | None:
    """The player character with the most Medicine who can act, now or `by` a later time. Of equals, the best pool.

    `mending` lets in one who will be able to once they have healed.
    """
    rules = play.rules

    def merit(each: Character) -> tuple[int, int, int]:
        dice = rules.trait(each, rules.first_aid_attribute) - rules.track.penalty(each)
        return rules.trait(each, "medicine"), dice, -sum(each.wounds)

    party = (each for each in play.world.characters.values() if each.role == "player" and each.id != besides)
    able = (each for each in party if _able(play, each, by, mending=mending))
    return max(able, key=merit, default=None)


def suggest_medic(play: Play, action: Action, key: str = "medic", *, own: bool = False) -> Values:
    """For care that a medic only helps with: whoever's turn it is, if they would help, or else the party's best.

    `own` is for care that patients can give themselves.
    """
    fight, patient = play.encounter, next(iter(action.targets), "")
    active = fight.combatant(fight.turn) if fight else None
    if fight and active and (own or active.id != patient) and not acting.hindrance(play, active.id):
        tended = fight.combatant(patient)
        skilled = play[active.id].role == "player" and (own or play.rules.trait(play[active.id], "medicine"))
        if skilled or (tended and tended.side == active.side):
            return {key: active.id}
    best = best_medic(play, besides=patient)
    return {key: best.id} if best and play.rules.trait(best, "medicine") else {}
