"""World of Darkness, 2004: its traits, and its answers to the shared rules' questions."""

from collections.abc import Iterable

from gloaming.rules import acting, attacks, conditions, specialties
from gloaming.rules.action import Action, Modifier, line_if_any
from gloaming.rules.care import care_verbs
from gloaming.rules.character import Character
from gloaming.rules.courses import ContinuousDamage
from gloaming.rules.dice import PlainDie, Roll
from gloaming.rules.fields import Field
from gloaming.rules.items import Item, Kind
from gloaming.rules.play import Play
from gloaming.rules.poison import TimedPoison
from gloaming.rules.respite import Recovery
from gloaming.rules.ruleset import Band, Derived, Ruleset
from gloaming.rules.values import Refused
from gloaming.rules.verbs import shared_verbs
from gloaming.rules.waiting import time_verbs
from gloaming.rules.wording import count
from gloaming.rulesets import RULESETS
from gloaming.rulesets.nwod import attack, defense, grapple, hazards, health, kinds
from gloaming.rulesets.nwod.actions import HospitalCare, action_verbs
from gloaming.rulesets.nwod.dice import D10

_INITIATIVE_DIE = PlainDie(10)
_POISON = TimedPoison()
_BORROWED_CONDITIONS = "agony amnesia anesthetic delusion fatigue overstimulation paralysis sleep stimulation"
_ONE_COST = {
    1: "barfly, brawling dodge, direction sense, fresh start, meditative mind, natural immunity, quick draw, "
    "strong back, weaponry dodge",
    2: "danger sense, disarm, eidetic memory, fighting finesse, iron stomach, toxin resistance",
    3: "ambidextrous, gunslinger, holistic awareness, strong lungs, stunt driver, unseen sense",
    4: "common sense, encyclopedic knowledge, giant, inspiring, quick healer",
}


class WorldOfDarkness(Ruleset):
    id = "nwod"
    name = RULESETS[id]
    unit = "yd"
    round_seconds = 3
    actions = 1
    dots = 5
    die = D10()
    track_type = health.Health
    attributes = {
        "Mental": ("intelligence", "wits", "resolve"),
        "Physical": ("strength", "dexterity", "stamina"),
        "Social": ("presence", "manipulation", "composure"),
    }
    skills = {
        "Mental": ("academics", "computer", "crafts", "investigation", "medicine", "occult", "politics", "science"),
        "Physical": ("athletics", "brawl", "drive", "firearms", "larceny", "stealth", "survival", "weaponry"),
        "Social": (
            "animal_ken",
            "empathy",
            "expression",
            "intimidation",
            "persuasion",
            "socialize",
            "streetwise",
            "subterfuge",
        ),
    }
    ratings = (Field("size", "Size", "number", 5, low=1), Field("morality", "Morality", "number", 7, high=10))
    about = tuple(Field(key, key.title(), "text") for key in ("concept", "player", "virtue", "vice", "flaws"))
    merits_label = "Merits"
    known_merits = {
        "Ambidextrous": "No offhand penalty.",
        "Brawling Dodge": "A Dodge may add Brawl instead of doubling Defense.",
        "Danger Sense": "+2 against surprise.",
        "Fast Reflexes": "Initiative +1 a dot.",
        "Fighting Finesse": "Dexterity in place of Strength with one weapon: name it in brackets.",
        "Fleet of Foot": "Speed +1 a dot.",
        "Giant": "Size +1.",
        "Iron Stamina": "The wound penalty is 1 less a dot.",
        "Quick Healer": "Wounds heal in about half the time.",
        "Toxin Resistance": "+2 against poisons and toxins.",
        "Weaponry Dodge": "A Dodge may add Weaponry instead of doubling Defense.",
    }
    merit_costs = {name: dots for dots, names in _ONE_COST.items() for name in names.split(", ")}
    known_powers = {}
    known_tags = {
        "vampire": "Guns do only bashing damage.",
        "werewolf": "Silver does aggravated damage.",
        "insulated": "Immune to shocks.",
    }
    nimbleness = "dexterity"
    senses = ("wits", "composure")
    specialty_dice = 1
    initiative_each_round = False
    bracing = {"willpower": True}
    first_aid_attribute = "dexterity"
    has_thresholds = False
    ties_are_simultaneous = False
    borrowed = frozenset({"poison", *(f"condition:{name}" for name in _BORROWED_CONDITIONS.split())})
    poison_kinds = ("toxin", "poison")
    soak_name = "resistance"
    roll_fields = (
        Field("willpower", "Spend Willpower", spends="willpower", hint="+3 dice."),
        kinds.AGAIN,
        Field("rote", "Rote", hint="Dice that fail are thrown once more."),
    )
    turn_fields = (
        Field("willpower", "Spend Willpower against the toxin", when="toxin"),
        Field("endure", "Spend Willpower to stay conscious", when="reeling", hint="+3 dice."),
    )
    recoveries = (Recovery("willpower", "Willpower", each_night=1),)
    rest_fields = (Field("rest", "Resting", when="never", hint="Wounds heal with or without rest."),)
    courses = {
        "continuous": ContinuousDamage(),
        "poison": _POISON,
        "reeling": health.Reeling(),
        "hospital": HospitalCare(),
        "fire": hazards.Burning(),
        "toxin": hazards.Toxin(),
    }

    def __init__(self, rulings: Iterable[Field]) -> None:
        super().__init__(rulings)
        verbs = [attack.attack_verb(self), grapple.grapple_verb(self), *action_verbs(self), *shared_verbs(self)]
        verbs += hazards.hazard_verbs(self) + care_verbs(self, hazards.TOXIN_FIELDS)
        verbs += time_verbs(self)
        self.verbs = {verb.key: verb for verb in verbs}

    def catalog_kinds(self) -> dict[str, Kind]:
        return {kind.key: kind for kind in kinds.catalogs(self)}

    def damage_code(self, item: Item) -> str:
        return f"{item.number('damage')}{item.text('wound')[0].upper()}"

    def size(self, character: Character) -> int:
        return self.rating(character, "size") + bool(character.merits and character.merit("giant"))

    def _merit_line(self, character: Character, merit: str) -> list[Modifier]:
        return line_if_any(merit, character.merit(merit.lower()))

    def _hindered(self, character: Character, key: str, label: str, lines: list[Modifier], wounds: bool) -> Derived:
        """Wounds lower it even when it is overridden."""
        derived = self.derive(character, key, label, lines)
        penalty = self.track.penalty(character) if wounds else 0
        return derived._replace(lines=lines + line_if_any("Wounds", -penalty), value=max(0, derived.value - penalty))

    def _initiative(self, character: Character) -> Derived:
        lines = [self.line(character, "dexterity"), self.line(character, "composure")]
        lines += self._merit_line(character, "Fast Reflexes")
        return self._hindered(character, "initiative", "Initiative", lines, self.house.flag("wounds_slow_initiative"))

    def _speed(self, character: Character) -> Derived:
        lines = [self.line(character, "strength"), self.line(character, "dexterity"), ("Species", 5)]
        lines += self._merit_line(character, "Fleet of Foot")
        if (armor := character.armor) and armor.flag("speed"):
            lines.append((armor.name, armor.number("speed")))
        return self._hindered(character, "speed", "Speed", lines, wounds=True)

    def _willpower(self, character: Character) -> Derived:
        return self.derive(
            character, "willpower", "Willpower", [self.line(character, key) for key in ("resolve", "composure")]
        )

    def derived(self, character: Character) -> list[Derived]:
        body = [self.line(character, "stamina"), self.line(character, "size")]
        if character.merit("giant"):
            body.append(("Giant", 1))
        return [
            self.derive(character, "health", "Health", body),
            self.derive(character, "defense", "Defense", defense.defense_lines(self, character)),
            self._initiative(character),
            self._speed(character),
            self._willpower(character),
        ]

    def reserve_sizes(self, character: Character) -> list[tuple[str, str, int]]:
        return [("willpower", "Willpower", self._willpower(character).value)]

    def untrained(self, character: Character, skill: str, specialty: bool) -> list[Modifier]:
        if character.traits.get(skill) or skill not in self.skill_keys:
            return []
        return [("Untrained", -3 if skill in self.skills["Mental"] else -1)]

    def prepared_roll(self, character: Character, roll: Roll, traits: Iterable[str]) -> Roll:
        for key in traits:
            if (
                key in self.attribute_keys
                and not self.trait(character, key)
                and self.house.flag("zero_attribute_fails")
            ):
                return roll._replace(dice=0, fixed=0)
        return roll

    def boost(self, play: Play, action: Action, lines: list[Modifier]) -> tuple[int, bool]:
        if action.flag("willpower"):
            # Outside a fight, the clock stands still between tests that are minutes apart.
            defense.spend_willpower(
                play, action.by, once=action.do in ("attack", "grapple") or play.fighting(action.by)
            )
            lines.append(("Willpower", 3))
        return int(action.text("again") or 10), action.flag("rote")

    def initiative(self, play: Play, who: str) -> int:
        trait = play.tally(who, "initiative", [("Initiative", self.tiebreak(play[who]))])
        face = play.roll(Roll(who, "initiative", 1), _INITIATIVE_DIE)
        if play.log:
            told = f"{play[who].name}'s initiative comes to {face + trait}"
            play.detail(told, told if play.is_open(who) else "")
        return face + trait

    def tiebreak(self, character: Character) -> int:
        return self._initiative(character).value

    def begin_turn(self, play: Play, who: str) -> None:
        if play[who].courses and play[who].course("reeling"):
            health.stay_conscious(play, who)

    def resistance(self, character: Character) -> list[Modifier]:
        lines = [self.line(character, "stamina"), self.line(character, "resolve")]
        if character.merit("toxin resistance"):
            lines.append(("Toxin Resistance", 2))
        return lines + conditions.lines(character, "resistance")

    def toughness(self, character: Character) -> list[Modifier]:
        return [self.line(character, "stamina"), *conditions.lines(character, "resistance")]

    def stride(self, character: Character) -> float:
        return self._speed(character).value

    def close_in(self, play: Play, action: Action, gap: float) -> float:
        character, charging = play[action.by], action.flag("charge")
        if character.conditions and (held := conditions.partners(character)) and set(held).isdisjoint(action.targets):
            raise Refused(f"{character.name} is in a grapple with {play[held[0]].name}, and must break free to move.")
        if charging and (tired := conditions.first(character, "no_running")):
            raise Refused(f"{tired.name} keeps {character.name} from charging.")
        if gap > (most := self.stride(character) * (2 if charging else 1)):
            told = f"{character.name} can {'charge' if charging else 'move'} {most:g} yd, and needs {gap:.3g}."
            reaches = action.do == "attack" and not charging and gap <= 2 * most
            raise Refused(f"{told} A Charge would reach." if reaches else told)
        left = round(most - play.world.mileage.of(action.by, play.now), 6)
        if round(gap, 6) > left:
            play.remarks.append("beyond Speed")
        return left

    def travel(self, play: Play, who: str, total: float, melee: bool) -> str:
        speed = self.stride(play[who])
        if total <= speed:
            return ""
        if total <= 2 * speed and not conditions.first(play[who], "no_running"):
            return f"beyond Speed {speed:g}, so a run or a charge"
        return f"beyond Speed {speed:g}, and too far to run"

    def move_action(self, character: Character, distance: float) -> tuple[Action, float]:
        run = not conditions.first(character, "no_running")
        return Action("move", character.id, values={"run": run}), min(
            distance, self.stride(character) * (2 if run else 1)
        )

    def magazine(self, weapon: Item) -> int:
        return weapon.number("shots")

    def range_bands(self, character: Character, weapon: Item, thrown: bool = False) -> list[Band]:
        in_hand = weapon.kind == "melee" and not thrown
        return [Band("Reach", self.reach)] if in_hand else attack.range_bands(self, character, weapon)

    def blast_bands(self, explosive: Item) -> list[Band]:
        return [Band("Blast", hazards.blast_reach(self, explosive.length("blast")))]

    def weapon_summary(self, play: Play, who: str, weapon: Item) -> str:
        action = Action("attack", who, values={"weapon": weapon.name})
        arms = attacks.Arms(weapon, weapon, attacks.own_bonus(weapon), thrown=False)
        attribute, skill = attack.traits_for(play[who], weapon)
        lines = acting.action_lines(
            play, who, attribute, skill, specialties.fits_weapon(self, play[who], skill, weapon)
        )
        dice = sum(number for _, number in lines + attack.weapon_lines(play, action, arms))
        weak = " · needs more Strength" if self.strength_for_gear(play[who]) < weapon.number("strength") else ""
        return f"{count(max(0, dice), 'die')} · {weapon.text('wound')}{self.shots_left(weapon)}{weak}"

    def poison(self, play: Play, action: Action, victim: str, poison: Item) -> None:
        dose = hazards.take_toxin if poison.kind == "toxin" else _POISON.dose
        dose(play, action, victim, poison)
