/** What outlasts a reload: the taps that the server has not acknowledged, and the last desks seen. */

import type { Desk, Tap } from "./api";

const DESKS = "wartable.desks";
const MOST_DESKS = 4;
const outbox = (match: string) => `wartable.taps.${match}`;

function read<T>(key: string): T[] {
  try {
    const found = JSON.parse(localStorage.getItem(key) ?? "[]");
    return Array.isArray(found) ? found : [];
  } catch {
    return [];
  }
}

/** False if storage is off or full. */
function write(key: string, items: unknown[]) {
  try {
    if (items.length) localStorage.setItem(key, JSON.stringify(items));
    else localStorage.removeItem(key);
    return true;
  } catch {
    return false;
  }
}

export const keptTaps = (match: string) => read<Tap>(outbox(match));

// Each reads afresh, as another tab may have the same game open.
export const keepTap = (match: string, tap: Tap) => write(outbox(match), [...keptTaps(match), tap]);

export const dropTaps = (match: string, ids: Set<string>) =>
  write(
    outbox(match),
    keptTaps(match).filter(({ id }) => !ids.has(id)),
  );

export const keptDesk = (match: string) => read<[string, Desk]>(DESKS).find(([id]) => id === match)?.[1];

export function keepDesk(match: string, desk: Desk) {
  const others = read<[string, Desk]>(DESKS).filter(([id]) => id !== match);
  write(DESKS, [[match, desk], ...others].slice(0, MOST_DESKS));
}
