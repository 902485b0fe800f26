/** Sorts built-in armies into sizes by their points, so that two sides are easy to match. */

import type { Army, FormPick } from "../api/types";

// Armies within this factor of each other are of one size.
const LEEWAY = 1.25;

const points = (army: Army) => army.check.points || 1;
export const modeOf = (army?: Army) => army?.check.mode ?? "";
const misfit = (a: Army, b: Army) =>
  modeOf(a) === modeOf(b) ? Math.max(points(a) / points(b), points(b) / points(a)) : Number.MAX_VALUE;
export const isOfSize = (a: Army, b: Army) => misfit(a, b) <= LEEWAY;

/** The player's own armies, and then the built-in ones under their modes and sizes. */
export function armyPicks(armies: Army[]): FormPick[] {
  const builtIn = armies.filter(({ built_in }) => built_in);
  const size = (army: Army) =>
    Math.max(...builtIn.filter((each) => misfit(each, army) <= LEEWAY).map(points));
  const pick = ({ id, check }: Army, heading: string) => ({
    value: id,
    label: check.legal ? check.name : `${check.name} (not legal)`,
    heading,
  });
  return [
    ...armies.filter(({ built_in }) => !built_in).map((army) => pick(army, "Your armies")),
    ...builtIn
      .toSorted((a, b) => modeOf(a).localeCompare(modeOf(b)) || size(a) - size(b))
      .map((army) =>
        pick(
          army,
          `${modeOf(army) ? `${modeOf(army)}: about` : "About"} ${Number(size(army).toPrecision(2))} points`,
        ),
      ),
  ];
}

/** `army`, or if that is built in and no match for `foe`, its nearest kin that is. Kin's ids begin alike. */
export function matched(army: Army, foe: Army, armies: Army[]) {
  if (!army.built_in || misfit(army, foe) <= LEEWAY) return army;
  const family = ({ id }: Army) => id.split("-")[0];
  const others = armies
    .filter((each) => each.built_in && each !== foe)
    .sort((a, b) => misfit(a, foe) - misfit(b, foe));
  return (
    others.find((each) => family(each) === family(army) && misfit(each, foe) <= LEEWAY) ?? others[0] ?? army
  );
}
