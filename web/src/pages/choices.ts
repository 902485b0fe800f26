import type { Scenario, Seat } from "../api/types";
import { stored } from "../ui/stored";

interface Choices {
  armies?: (string | undefined)[];
  scenario?: string;
  orders?: Seat["orders"];
  /** From the player's own files. */
  scenarios?: Scenario[];
  /** The ids of the scenarios that have been played to a result. */
  finished?: string[];
}

/** What the player last picked in each game, to offer again. */
export const lastChoices = stored<Record<string, Choices>>("choices", {});

export function remember(game: string, choices: Choices) {
  lastChoices.value = { ...lastChoices.value, [game]: { ...lastChoices.value[game], ...choices } };
}
