import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { GameInfo, Rule } from "../api/types";
import { GameContext, type GameTools } from "./context";
import { Dialog } from "./Dialog";
import { RuleText } from "./rules";

interface Props {
  game: GameInfo;
  /** Rules that the players have declared. */
  ownRules?: Rule[];
  applyRule?: (id: string) => void;
  children: ComponentChildren;
}

/** Gives what is inside it a game's art, and any of its rules in one tap. */
export function WithGame({ game, ownRules = [], applyRule, children }: Props) {
  const [openId, openRule] = useState<string | null>(null);
  const tools = useMemo((): GameTools => {
    const rules = [...game.rules, ...ownRules];
    const byId = new Map(rules.flatMap((rule) => [rule.id, ...(rule.aliases ?? [])].map((id) => [id, rule])));
    return { game: { ...game, rules }, rule: (id) => byId.get(id), openRule, applyRule };
  }, [game, JSON.stringify(ownRules), applyRule]);
  const open = openId && tools.rule(openId);
  return (
    <GameContext.Provider value={tools}>
      {children}
      {open && (
        <Dialog title={open.name} onClose={() => openRule(null)}>
          <RuleText rule={open} />
          {applyRule && open.status === "manual" && (
            <button
              type="button"
              class="primary"
              onClick={() => {
                openRule(null);
                applyRule(open.id);
              }}
            >
              Apply it with a table ruling
            </button>
          )}
        </Dialog>
      )}
    </GameContext.Provider>
  );
}
