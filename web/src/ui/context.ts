import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { GameInfo, Rule } from "../api/types";

export interface GameTools {
  game: GameInfo;
  rule: (id: string) => Rule | undefined;
  openRule: (id: string) => void;
  /** In a match, starts a table ruling that applies a manual rule. */
  applyRule?: (id: string) => void;
}

export const GameContext = createContext<GameTools | null>(null);

export function useGame() {
  const tools = useContext(GameContext);
  if (!tools) throw new Error("This component must be inside <WithGame>.");
  return tools;
}
