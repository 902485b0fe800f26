import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { GameInfo } from "../api/types";
import { GameContext, type GameTools } from "./context";
import { Dialog } from "./Dialog";
import { RuleText } from "./rules";

/** Gives what is inside it a game's art, and any of its rules in one tap. */
export function WithGame({ game, children }: { game: GameInfo; children: ComponentChildren }) {
  const [openId, openRule] = useState<string | null>(null);
  const tools = useMemo((): GameTools => {
    const byId = new Map(
      game.rules.flatMap((rule) => [rule.id, ...(rule.aliases ?? [])].map((id) => [id, rule])),
    );
    return { game, rule: (id) => byId.get(id), openRule };
  }, [game]);
  const open = openId && tools.rule(openId);
  return (
    <GameContext.Provider value={tools}>
      {children}
      {open && (
        <Dialog title={open.name} onClose={() => openRule(null)}>
          <RuleText rule={open} />
        </Dialog>
      )}
    </GameContext.Provider>
  );
}
