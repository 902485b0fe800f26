import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Aim } from "./aim";
import type { Live } from "./live";

export const MatchContext = createContext<{ live: Live; aim: Aim } | null>(null);

export function useMatch() {
  const match = useContext(MatchContext);
  if (!match) throw new Error("This component must be inside a match.");
  return { ...match, playback: match.live.playback, sides: match.live.table.sides };
}
