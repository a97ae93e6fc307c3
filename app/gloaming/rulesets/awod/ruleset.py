"""aWoD: its traits, and its answers to the shared rules' questions."""

from collections.abc import Iterable

from gloaming.rules import acting, attacks, specialties, trials
from gloaming.rules.action import Action, Modifier
from gloaming.rules.care import care_verbs
from gloaming.rules.character import Character
from gloaming.rules.courses import ContinuousDamage
from gloaming.rules.dice import Roll
from gloaming.rules.fields import Field
from gloaming.rules.items import Item, Kind
from gloaming.rules.play import Play
from gloaming.rules.poison import TimedPoison
from gloaming.rules.respite import Recovery
from gloaming.rules.ruleset import Band, Derived, Ruleset
from gloaming.rules.values import Refused, evolve
from gloaming.rules.verbs import shared_verbs
from gloaming.rules.waiting import time_verbs
from gloaming.rules.wording import count
from gloaming.rulesets import RULESETS
from gloaming.rulesets.awod import attack, hazards, kinds, maneuvers, medicine, ranges, soak, thresholds
from gloaming.rulesets.awod.actions import Aiming, action_verbs, celerity_dice, passes
from gloaming.rulesets.awod.dice import D6
from gloaming.rulesets.awod.wounds import Strokes

_POISON = TimedPoison()
_POISON_PROOF = ("patience of the mountains", "patience of the mountain", "tongue of the serpent")


class AlternateWorld(Ruleset):
    id = "awod"
    name = RULESETS[id]
    unit = "m"
    round_seconds = 12
    actions = 2
    dots = 6
    die = D6()
    track_type = Strokes
    attributes = {
        "Physical": ("strength", "agility"),
        "Mental": ("intuition", "logic"),
        "Social": ("willpower", "charisma"),
    }
    skills = {
        "Physical": ("athletics", "combat", "drive", "larceny", "perception", "stealth", "survival"),
        "Social": ("animal_ken", "bureaucracy", "empathy", "expression", "intimidation", "persuasion", "tactics"),
        "Technical": ("artisan", "electronics", "medicine", "operations", "research", "rigging", "sabotage"),
    }
    ratings = (
        Field("edge", "Edge", "number", 0, high=6, hint="Extras have none."),
        Field("potency", "Potency", "number", 0, high=10),
        Field("fortitude", "Fortitude dice", "number", 0, high=20, hint="2, 4 or 6."),
        Field("size", "Size", "number", 5, low=1, hint="For Stun and Knockout. A human is 5."),
        Field(
            "tiny", "Tiny", "number", 0, high=5, hint="Added to the net damage of any wound: 2 for a cat, 3 for a rat."
        ),
    )
    about = tuple(Field(key, key.title(), "text") for key in ("concept", "player"))
    merits_label = "Backgrounds"
    known_merits = {}
    merit_costs = {}
    known_powers = {
        "Alacrity": "With Celerity working: +4 initiative dice, and another pass.",
        "Blur": "With Celerity working: +8 initiative dice, and another pass.",
        "Celerity": "3 Power for a scene: +2 initiative dice.",
        "Fortitude": "Its dice join every soak: 2, unless Fortitude dice says otherwise.",
        "Indomitability": "No wound penalty, and never incapacitated.",
        "Patience of the Mountains": "Immune to poison.",
        "Quickness": "With Celerity working: +2 initiative dice, and another pass.",
        "Tongue of the Serpent": "Immune to poison.",
    }
    power_dice = {"fortitude": (4, 6)}
    known_tags = {
        tag: f"Bane: {material}." for material, tags in soak.BANES.items() if material != "steel" for tag in tags
    } | {"insulated": "Immune to shocks."}
    nimbleness = "agility"
    senses = ("intuition", "perception")
    specialty_dice = 2
    initiative_each_round = True
    bracing = {soak.SOAK_EDGE.key: "reroll"}
    first_aid_attribute = "logic"
    has_thresholds = True
    ties_are_simultaneous = True
    borrowed = frozenset({"effects", "fire", "condition:anesthetic", "condition:stimulation"})
    roll_fields = (
        Field("edge_reroll", "Edge: reroll misses", spends="edge"),
        Field("edge_dice", "Edge: add dice", spends="edge", hint="As many as the Edge rating."),
    )
    test_fields = (Field("buy_hits", "Buy hits", hint="Out of danger, 4 dice buy 1 hit."),)
    recoveries = (Recovery("edge", "Edge"), Recovery("power", "Power", switch="regain_power"))
    rest_at_home = {medicine.SURROUNDINGS.key: medicine.SURROUNDINGS.check("restful")}
    rest_fields = (
        Field("rest", "Resting", main=True, hint="Wounds need rest to heal, except for the Incapacitated."),
        evolve(medicine.SURROUNDINGS, when="resting", remembered=True),
        evolve(medicine.MEDIC, when="resting"),
        Field("own_side", "Medic tends only their own side", when="tended"),
        Field("specialty", "Medic's specialty", when="tended", hint="Their specialty in Medicine applies."),
    )
    courses = {
        "continuous": ContinuousDamage(),
        "poison": _POISON,
        "aim": Aiming(),
        "first_aid": medicine.FirstAid(),
        "fire": hazards.Burning(),
    }

    def __init__(self, rulings: Iterable[Field]) -> None:
        super().__init__(rulings)
        verbs = [attack.attack_verb(self), *maneuvers.maneuver_verbs(self), *action_verbs(self)]
        verbs += (
            medicine.medicine_verbs(self)
            + shared_verbs(self)
            + hazards.hazard_verbs(self)
            + care_verbs(self, (evolve(soak.SOAK_EDGE, main=True),))
        )
        verbs += time_verbs(self)
        self.verbs = {verb.key: verb for verb in verbs}

    def catalog_kinds(self) -> dict[str, Kind]:
        return {kind.key: kind for kind in kinds.catalogs(self)}

    def brace(self, play: Play, action: Action, who: str, lines: list[Modifier]) -> bool:
        return soak.brace(play, action, who, lines)

    def is_silenced(self, weapon: Item) -> bool:
        return weapon.flag("silencer") and weapon.silenced < self.house.number("silencer_shots")

    def in_force(self, character: Character, key: str) -> int:
        return soak.fortitude(character) if key == "fortitude" else super().in_force(character, key)

    def damage_code(self, item: Item) -> str:
        return f"{item.number('damage')}{self.wound_code(item)}{'F' if item.flag('fire') else ''}"

    def banes(self, character: Character) -> list[str]:
        return soak.banes(character)

    def wound_code(self, item: Item) -> str:
        return {"bashing": "N", "aggravated": "A"}.get(item.text("wound"), "")

    def _initiative_lines(self, character: Character) -> list[Modifier]:
        return [self.line(character, "agility"), self.line(character, "intuition")]

    def _celerity_lines(self, character: Character) -> list[Modifier]:
        working = character.conditions and character.condition("Celerity")
        return [("Celerity", celerity_dice(character))] if working else []

    def _initiative(self, character: Character) -> Derived:
        """Celerity adds to it even when it is overridden."""
        own = self.derive(character, "initiative", "Initiative dice", self._initiative_lines(character))
        celerity = self._celerity_lines(character)
        return own._replace(lines=own.lines + celerity, value=own.value + sum(n for _, n in celerity))

    def derived(self, character: Character) -> list[Derived]:
        resistance = self.derive(character, "resistance", "Physical Resistance", soak.resistance_lines(self, character))
        guard = [("Half of Agility + Combat, rounded up", thresholds.guard_of(self, evolve(character, overrides={})))]
        base = self.derived_lines(character, resistance)
        return [
            self._initiative(character),
            self.derive(character, "guard", "Hits needed when Adjacent", guard)._replace(
                value=thresholds.guard_of(self, character)
            ),
            resistance,
            *(
                self.derive(character, f"soak_{key}", f"Soak: {key.title()}", base + soak.armor_lines(character, key))
                for key in soak.ARMOR_RATINGS
            ),
        ]

    def reserve_sizes(self, character: Character) -> list[tuple[str, str, int]]:
        supernatural = character.powers or self.rating(character, "potency")
        power = 10 + 3 * self.rating(character, "potency") if supernatural else 0
        return [("edge", "Edge", self.rating(character, "edge")), ("power", "Power", power)]

    def untrained(self, character: Character, skill: str, specialty: bool) -> list[Modifier]:
        technical = skill in self.skills["Technical"]
        if not character.traits.get(skill) and (technical or skill in self.skills["Social"]):
            return [("Untrained", -1)]
        return [("Outside a specialization", -1)] if technical and not specialty else []

    def pace_lines(self, play: Play, who: str, melee: bool) -> list[Modifier]:
        pace = ranges.pace_of(play, who)
        return [(pace.label, dice)] if pace and (dice := pace.melee_dice if melee else pace.dice) else []

    def boost(self, play: Play, action: Action, lines: list[Modifier]) -> tuple[int, bool]:
        if action.flag("edge_dice"):
            acting.spend(play, action.by, "edge")
            lines.append(("Edge spent", self.rating(play[action.by], "edge")))
        if action.flag("edge_reroll"):
            acting.spend(play, action.by, "edge")
        return 10, action.flag("edge_reroll")

    def test_roll(self, action: Action, roll: Roll) -> Roll:
        return roll._replace(fixed=max(0, roll.dice) // 4) if action.flag("buy_hits") else roll

    def initiative(self, play: Play, who: str) -> int:
        character = play[who]
        override = character.overrides.get("initiative")
        lines = self._initiative_lines(character) if override is None else [("Initiative dice", override)]
        return play.roll(trials.plain_roll(play, who, "initiative", lines + self._celerity_lines(character)))

    def tiebreak(self, character: Character) -> int:
        return 0

    def passes(self, character: Character, now: int) -> int:
        return passes(character, now)

    def immune_to_poison(self, character: Character) -> bool:
        return any(map(character.has_power, _POISON_PROOF))

    def resistance(self, character: Character) -> list[Modifier]:
        return soak.resistance(self, character)

    def toughness(self, character: Character) -> list[Modifier]:
        return soak.resistance(self, character)

    def stride(self, character: Character) -> float:
        return max(pace.metres for pace in ranges.paces_open_to(character).values() if not pace.melee_dice)

    def close_in(self, play: Play, action: Action, gap: float) -> float:
        character, pace = play[action.by], ranges.pace_of(play, action.by)
        covered = play.world.mileage.of(action.by, play.now)
        total = round(covered + gap, 6)
        if not pace or pace.metres < total:
            key = ranges.pace_for(character, total, melee=True)
            if not key or action.flag("pace"):
                more = f" more after {covered:g} m" if covered else ""
                limit = "at that pace" if key else "in a round"
                raise Refused(f"{character.name} cannot cover {gap:.3g} m{more} {limit}.")
            ranges.set_pace(play, action.by, key)
            pace = ranges.PACES[key]
            play.remarks.append(pace.label)
        return pace.metres - covered

    def travel(self, play: Play, who: str, total: float, melee: bool) -> str:
        pace = ranges.pace_of(play, who)
        if not pace or pace.metres < total:
            key = ranges.pace_for(play[who], total, melee=melee) or list(ranges.paces_open_to(play[who]))[-1]
            ranges.set_pace(play, who, key)
            pace = ranges.PACES[key]
        return pace.label if total <= pace.metres else f"beyond a {pace.label}"

    def move_action(self, character: Character, distance: float) -> tuple[Action, float]:
        paces = ranges.paces_open_to(character)
        key = next((key for key, pace in paces.items() if pace.metres >= distance), list(paces)[-1])
        return Action("move", character.id, values={"pace": key}), min(distance, paces[key].metres)

    def magazine(self, weapon: Item) -> int:
        if weapon.kind != "ranged" or not self.house.flag("count_ammunition"):
            return 0
        return weapon.number("shots") or self.house.number("magazine")

    def range_bands(self, character: Character, weapon: Item, thrown: bool = False) -> list[Band]:
        last = {"melee": ranges.ADJACENT, "explosive": ranges.SHORT}.get(weapon.kind)
        if thrown and weapon.kind == "melee":
            last = thresholds.throw_reach(self, character, weapon)
        last = ranges.BANDS.index(weapon.text("reach")) if last is None else last
        return [Band(ranges.BAND_NAMES[band], ranges.REACHES[band]) for band in range(last + 1)]

    def blast_bands(self, explosive: Item) -> list[Band]:
        bands = [Band(f"Damage {damage}", reach) for damage, reach in hazards.blast_bands(explosive)]
        flash = self.house.number("flash_reach")
        if explosive.flag("flash") and flash > max((band.reach for band in bands), default=0):
            bands.append(Band("Flash", flash))
        return bands

    def weapon_summary(self, play: Play, who: str, weapon: Item) -> str:
        attribute, skill = attack.traits_for(weapon)
        specialty = specialties.fits_weapon(self, play[who], skill, weapon)
        dice = sum(n for _, n in acting.action_lines(play, who, attribute, skill, specialty))
        if weapon.flag("automatic"):
            dice += attack.AUTOMATIC_DICE
        arms = attacks.Arms(weapon, weapon, attacks.own_bonus(weapon), thrown=False)
        damage = sum(n for _, n in attack.damage_lines(play, arms))
        code = self.damage_code(evolve(weapon, values=weapon.values | {"damage": damage}))
        weak = " · needs more Strength" if thresholds.strength_short(play, play[who], weapon, one_hand=False) else ""
        return f"{count(max(0, dice), 'die')} · Damage {code}{self.shots_left(weapon)}{weak}"

    def poison(self, play: Play, action: Action, victim: str, poison: Item) -> None:
        _POISON.dose(play, action, victim, poison)
