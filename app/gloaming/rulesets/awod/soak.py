"""What stands between damage and a wound: Physical Resistance, armor and banes."""

from gloaming.rules import acting, conditions, effects
from gloaming.rules.action import Action, Modifier, line_if_any
from gloaming.rules.blows import Blow
from gloaming.rules.character import Character
from gloaming.rules.dice import Roll
from gloaming.rules.fields import Choice, Field
from gloaming.rules.items import Item
from gloaming.rules.play import Play
from gloaming.rules.ruleset import Ruleset
from gloaming.rules.values import Refused

_IRON = ("leviathan", "transhuman", "evil plant", "fey")
BANES = {
    "wood": ("animate", "vampire", "zombie", "ghost"),
    "iron": _IRON,
    "steel": _IRON,
    "silver": ("witch", "lycanthrope", "werewolf", "giant animal", "demon"),
}
ARMOR_RATINGS = ("ballistics", "melee", "heat")
_DICE_A_SURE_HIT = 3
SOAK_EDGE = Field(
    "soak_edge",
    "Target spends Edge",
    "choice",
    choices=(Choice("", "No", "none"), Choice("reroll", "To reroll misses"), Choice("dice", "To add Edge dice")),
    per_target=True,
    spends="edge",
)
SOAK_REROLL = Field(
    "soak_reroll", "Target's Edge: reroll soak", main=True, per_target=True, when="at_a_player", spends="edge"
)
"""The usual choice of `SOAK_EDGE`, one click away when a player would ask for it."""
SURE_HITS = Field("sure_hits", "Armor's sure hits", "number", per_target=True, hint="Each costs 3 soak dice.")


def fortitude(character: Character) -> int:
    return character.traits.get("fortitude") or (2 if character.has_power("fortitude") else 0)


def resistance_lines(
    rules: Ruleset, character: Character, *, strength: bool = True, bane: bool = False
) -> list[Modifier]:
    lines = [rules.line(character, "strength")] if strength else []
    if edge := character.traits.get("edge"):
        lines.append(("Edge", edge))
    if dice := fortitude(character):
        lines.append(("Fortitude", dice))
        if bane:
            lines.append(("A bane cancels Fortitude", -dice))
    return lines


def resistance(rules: Ruleset, character: Character, *, strength: bool = True, bane: bool = False) -> list[Modifier]:
    if strength and "resistance" in character.overrides:
        lines = [("Physical Resistance", character.overrides["resistance"])]
        if bane:
            lines += line_if_any("A bane cancels Fortitude", -fortitude(character))
    else:
        lines = resistance_lines(rules, character, strength=strength, bane=bane)
    return lines + conditions.lines(character, "resistance") if character.conditions else lines


def armor_lines(character: Character, against: str, cause: Item | None = None) -> list[Modifier]:
    armor = character.armor
    if armor is None:
        return []
    return effects.armor_lines(
        f"{armor.name} ({against.title()})", armor.number(against), cause.effects if cause else (), 1
    )


def banes(victim: Character) -> list[str]:
    return [material for material, tags in BANES.items() if any(map(victim.has_tag, tags))] if victim.tags else []


def is_bane(cause: Item, victim: Character) -> bool:
    return bool(victim.tags) and any(map(victim.has_tag, BANES.get(cause.text("material"), ())))


def brace(play: Play, action: Action, who: str, lines: list[Modifier]) -> bool:
    if edge := action.text(SOAK_EDGE.key) or ("reroll" if action.flag(SOAK_REROLL.key) else ""):
        acting.spend(play, who, "edge")
        if edge == "dice":
            lines.append(("Edge spent", play[who].traits["edge"]))
    return edge == "reroll"


def soaked_blow(
    play: Play, action: Action, cause: Item, who: str, story: str, against: str, *, strength: bool = True
) -> tuple[Blow, list[Modifier]]:
    """A blow that lacks only its force, and what the victim's choices take off its damage.

    `against` names the armor rating that counts, if any.
    """
    victim, wound, less = play[who], cause.text("wound", "lethal"), []
    if bane := is_bane(cause, victim):
        wound = "aggravated"
        play.explain_wound(f"{cause.text('material')} is a bane")
    if cause.effects:
        wound = effects.wound_type(play, cause.effects, victim, wound)
    against = "heat" if against and cause.flag("fire") else against
    armor = armor_lines(victim, against, cause) if against else []
    if against and f"soak_{against}" in victim.overrides:
        lines = [(f"Soak, {against.title()}", victim.overrides[f"soak_{against}"]), *armor[1:]]
    else:
        lines = resistance(play.rules, victim, strength=strength, bane=bane) + armor
    if sure := action.number("sure_hits"):
        most = min(sum(n for _, n in armor), sum(n for _, n in lines) // _DICE_A_SURE_HIT)
        if sure > most:
            raise Refused(f"{victim.name}'s armor and soak allow {max(0, most)} sure hits at most.")
        lines.append(("Traded for sure hits", -_DICE_A_SURE_HIT * sure))
        less.append(("Armor's sure hits", -sure))
    rote = brace(play, action, who, lines)
    soak = Roll(who, "soak", play.tally(who, "soak", lines), rote=rote)
    return Blow(who, cause.name, story, wound, _no_force, soak=soak, effects=cause.effects), less


def _no_force(hits: int) -> None:
    return None
