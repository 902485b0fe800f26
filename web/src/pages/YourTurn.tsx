import { useEffect, useState } from "preact/hooks";
import { api } from "../api/client";
import type { GameInfo, Summary } from "../api/types";
import { link } from "../route";

const CHECK_MS = 15_000;

export const isYourTurn = ({ shared, awaited, yours = [] }: Summary) =>
  !!shared && awaited != null && yours.includes(awaited);

/** The games in which a friend is waiting. */
export function YourTurn({ games, matches }: { games: GameInfo[]; matches: Summary[] }) {
  const waiting = matches.filter(isYourTurn);
  if (!waiting.length) return null;
  return (
    <nav class="your-turn" aria-label="Your turn">
      {waiting.map(({ id, game, sides, awaited }) => (
        <a key={id} class="button primary" href={link("match", id)}>
          Your turn against {sides[1 - (awaited ?? 0)]} · {games.find((each) => each.id === game)?.name}
        </a>
      ))}
    </nav>
  );
}

/** This browser's matches, kept up to date while the page is in view. */
export function useMatches() {
  const [state, setState] = useState<{ matches?: Summary[]; error?: Error }>({});
  const [asked, ask] = useState(0);
  useEffect(() => {
    const check = () =>
      api.matches().then(
        (matches) => setState({ matches }),
        (error) => setState((old) => ({ ...old, error })),
      );
    const checkIfSeen = () => document.hidden || check();
    const timer = setInterval(checkIfSeen, CHECK_MS);
    document.addEventListener("visibilitychange", checkIfSeen);
    void check();
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", checkIfSeen);
    };
  }, [asked]);
  return { ...state, reload: () => ask(asked + 1) };
}
