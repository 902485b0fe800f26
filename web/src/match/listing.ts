/** Which of a decision's options go in the panel's list, and which in the row pinned under it. */

import type { Decision, DecisionOption } from "../api/types";
import { isPointed } from "./aim";

const PASS = "pass";
const MOST_EXITS = 2;

const isPlain = (option: DecisionOption) =>
  (option.kind ?? "choose") === "choose" && !option.piece && !option.target && option.chance == null;

/** The ways to do nothing: passing, and the plain options that end a list of things to do on the table. */
export function exits({ options }: Decision) {
  const lastOnTable = options.findLastIndex((option) => !isPlain(option));
  // The two answers to a yes-or-no question belong side by side.
  if (lastOnTable < 0 && options.length <= 2) return [];
  const after = lastOnTable < 0 ? [] : options.slice(lastOnTable + 1);
  const tail = after.filter(({ minor, spends, icon }) => !minor && !spends && !icon);
  // Alternatives that cannot all be pinned stay together in the list.
  const pinned = tail.length > MOST_EXITS ? tail.slice(-1) : tail;
  return options.filter((option) => option.id === PASS || pinned.includes(option));
}

/** The rest. A formation that waits for Confirm has no second button, unless that is one of several tools. */
export function listed(decision: Decision, held: DecisionOption | undefined) {
  const pinned = exits(decision);
  const options = decision.options.filter((option) => option.kind !== "roll" && !pinned.includes(option));
  const tools = options.filter((option) => isPointed(option) && !option.minor);
  const isRepeat = held?.squad && !(tools.length > 1 && tools.includes(held));
  return { options, repeat: isRepeat ? held : undefined };
}
