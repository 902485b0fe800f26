"""What a lasting table ruling can give, and what each is called."""

from typing import Final

from wartable.engine.state import Effect
from wartable.games.wh40k import durations
from wartable.games.wh40k.abilities import permits
from wartable.games.wh40k.abilities.holding import AGAINST
from wartable.games.wh40k.attacks.dice import SET_DIE

NEXT_TURN: Final = "next-turn"  # of the side whose rule it is
ONES: Final = ":ones"
UNTILS: Final = {
    durations.PHASE: "this phase",
    durations.TURN: "this turn",
    durations.ROUND: "this round",
    NEXT_TURN: "until next turn",
    durations.BATTLE: "all battle",
}
MODIFIERS: Final = {
    "hit": "its hit rolls",
    "wound": "its wound rolls",
    "attacks": "its weapons' A",
    "skill": "its BS and WS",
    "strength": "its weapons' S",
    "ap": "its weapons' AP",
    "damage": "its weapons' D",
    "range": "its guns' Range",
    "critical-hit-ap": "the AP of its critical hits",
    "critical-hit-damage": "the D of its critical hits",
    "critical-ap": "the AP of its critical wounds",
    "critical-damage": "the D of its critical wounds",
    AGAINST + "hit": "hit rolls against it",
    AGAINST + "wound": "wound rolls against it",
    AGAINST + "ap": "AP against it",
    AGAINST + "damage": "Damage against it",
    "move": "its M",
    "toughness": "its T",
    "save": "its Sv",
    "leadership": "its Ld",
    "control": "its OC",
    "advance": "its advance rolls",
    "charge": "its charge rolls",
    "battle-shock": "its battle-shock rolls",
    "pile-in": "its pile-in moves",
    "consolidate": "its consolidation moves",
    "discount": "the CP saved by stratagems that target it",
}
ATTACK_REROLLS: Final = {
    "hit": "hit rolls",
    "hit" + ONES: "hit rolls of 1",
    "wound": "wound rolls",
    "wound" + ONES: "wound rolls of 1",
}
REROLLS: Final = ATTACK_REROLLS | {
    "attacks": "its number of attacks",
    "damage": "Damage",
    "save-roll": "saves",
    "advance": "advance rolls",
    "charge": "charge rolls",
    "battle-shock": "battle-shock rolls",
}
WARDS: Final = {
    "invulnerable": "an invulnerable save of",
    "feel-no-pain": "Feel No Pain",
    "mortal-feel-no-pain": "Feel No Pain against mortal wounds of",
    "psychic-feel-no-pain": "Feel No Pain against psychic attacks of",
}
SET_DICE: Final = {
    SET_DIE + rule: name
    for rule, name in {
        "hit-rolls": "hit roll",
        "wound-rolls": "wound roll",
        "save-rolls": "save roll",
        "inflict-damage": "damage roll",
        "advance": "advance roll",
        "charge": "charge roll",
        "battle-shock": "battle-shock roll",
    }.items()
}
_WEAPON_ABILITIES: Final = (
    "LETHAL HITS",
    "SUSTAINED HITS 1",
    "SUSTAINED HITS 2",
    "DEVASTATING WOUNDS",
    "LANCE",
    "ASSAULT",
    "HEAVY",
    "IGNORES COVER",
    "PRECISION",
    "TWIN-LINKED",
    "RAPID FIRE 1",
    "CLOSE-QUARTERS",
    "HAZARDOUS",
)
ABILITIES: Final = dict(zip(_WEAPON_ABILITIES, _WEAPON_ABILITIES, strict=True)) | {
    "stealth": "Stealth",
    "fights-first": "Fights First",
    "lone-operative": "Lone Operative",
    "deep-strike": "Deep Strike",
    permits.CHARGE_AFTER_ADVANCING: "leave to charge after advancing",
    permits.CHARGE_AFTER_FALLING_BACK: "leave to charge after falling back",
    permits.SHOOT_AFTER_FALLING_BACK: "leave to shoot after falling back",
    permits.ACT_WHILE_SHOCKED: "leave to do actions while battle-shocked",
    permits.ASSAULT_DISEMBARK: "leave for its passengers to charge after it moves",
    permits.SHOCK_DISEMBARK: "leave for its passengers to get out after it advances",
}


def described(effect: Effect) -> str:
    """What a lasting ruling has left on a unit."""
    name = effect.name.removeprefix(AGAINST)
    if effect.kind == "reroll":
        rolls = REROLLS[name] + (" of 1" if effect.value == 1 else "")
        return f"Re-roll {rolls}" + (" against it" if name != effect.name else "")
    if effect.kind == "ability":
        return f"Has {ABILITIES[name]}"
    if name in SET_DICE:
        return f"A {effect.value} in its next {SET_DICE[name]}"
    if name in WARDS:
        return f"Has {WARDS[name]} {effect.value}+"
    return f"{effect.value:+} to {MODIFIERS[effect.name]}"
