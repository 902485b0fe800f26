/** Finds a bout among a match's frames. */

import type { Bout, Frame, GameEvent } from "../api/types";

export interface Told {
  bout: Bout;
  /** The number of the frame that opens it. */
  from: number;
  /** The number of the frame that ends it, once it is over. */
  to: number | null;
  events: GameEvent[];
}

const opened = (frame?: Frame) => frame?.change?.put?.find((item) => item.type === "bout");

/** The last bout to begin in these frames. */
export function lastBout(frames: Frame[]): Told | null {
  const from = frames.findLastIndex(opened);
  const bout = opened(frames[from]);
  if (!bout) return null;
  const length = frames.slice(from).findIndex(({ change }) => change?.drop?.includes(bout.id));
  const to = length < 0 ? null : from + length;
  return { bout, from, to, events: frames.slice(from, to ?? undefined).flatMap(({ event }) => event ?? []) };
}
