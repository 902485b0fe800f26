/** Which armies suit which table. A scenario's own armies say how large a battle it is meant for. */

import type { Army, Scenario } from "../api/types";

// An army suits a table if it is within this factor of the size of that table's own.
const LEEWAY = 1.25;

/** How far an army is from a scenario's size, as a factor of 1 or more. */
function misfit(army: Army, scenario: Scenario, armies: Army[]) {
  const usual = armies.find(({ id }) => id === scenario.armies[0])?.check.points || 1;
  const points = army.check.points || 1;
  return Math.max(points / usual, usual / points);
}

export const suits = (army: Army, scenario: Scenario, armies: Army[]) =>
  misfit(army, scenario, armies) <= LEEWAY;

/** The scenario to offer first: the one wanted, unless the army is for another size of battle. */
export function scenarioFor(army: Army | undefined, wanted: Scenario, scenarios: Scenario[], armies: Army[]) {
  if (!army || suits(army, wanted, armies)) return wanted;
  return scenarios.find((each) => suits(army, each, armies)) ?? wanted;
}

/** The army to bring to another table: the same one, or else the one of that size whose id is most like it. */
export function resized(army: Army | undefined, seat: 0 | 1, scenario: Scenario, armies: Army[]) {
  if (army && (!army.built_in || suits(army, scenario, armies))) return army.id;
  const words = army?.id.split("-") ?? [];
  const kin = armies.find(
    (each) => each.built_in && suits(each, scenario, armies) && each.id.split("-")[0] === words[0],
  );
  return kin?.id ?? scenario.armies[seat];
}
