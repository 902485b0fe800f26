/** Where the companion joins the rest of the client. */

import "./companion.css";
import "./print.css";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api } from "../api/client";
import type { GameInfo, Summary } from "../api/types";
import { WithGame } from "../ui/game";
import { CardsPage } from "./CardsPage";
import { CompanionPage } from "./CompanionPage";
import { keptDesk } from "./keeping";
import { NewCompanionPage } from "./NewCompanionPage";

const SUFFIX = /-companion$/;

/** A companion is listed under its own game, and nobody in it is waiting for a turn. */
export const asListed = (match: Summary): Summary =>
  SUFFIX.test(match.game) ? { ...match, game: match.game.replace(SUFFIX, ""), awaited: null } : match;

/** A link does not say which kind of match it is for. The board, in `children`, draws nothing for a companion. */
export function CompanionOr(props: { id: string; games: GameInfo[]; children: ComponentChildren }) {
  const { id, games, children } = props;
  const [isCompanion, setIsCompanion] = useState(() => !!keptDesk(id));
  useEffect(() => {
    if (isCompanion) return;
    api.matches().then(
      (matches) => setIsCompanion(matches.some((match) => match.id === id && SUFFIX.test(match.game))),
      () => undefined, // the board says what is wrong
    );
  }, [id, isCompanion]);
  return isCompanion ? <CompanionPage id={id} games={games} /> : children;
}

/** Starting a companion game, or with `army` that army's cards. */
export function AtTheTable({ game, army }: { game: GameInfo; army?: string }) {
  return (
    <WithGame game={game}>{army ? <CardsPage key={army} army={army} /> : <NewCompanionPage />}</WithGame>
  );
}
