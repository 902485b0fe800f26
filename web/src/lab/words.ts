import type { Heading, Kind, Line, Standing } from "./api";

interface About {
  name: string;
  asks: string;
  /** What the list of armies is called. */
  armies: string;
  games: number;
}

export const KINDS: Record<Kind, About> = {
  matchup: { name: "Army against army", asks: "Who wins, and which units pay?", armies: "", games: 200 },
  "round-robin": { name: "Round robin", asks: "How do armies or bots rank?", armies: "Armies", games: 400 },
  "what-if": { name: "What if", asks: "Does one change help?", armies: "Against", games: 1000 },
  "better-list": { name: "A better list", asks: "What should I swap?", armies: "Against", games: 2000 },
  "fair-costs": {
    name: "Fair costs",
    asks: "What is each profile worth?",
    armies: "Price the profiles of",
    games: 2000,
  },
};

export const whole = (value: number) => Math.round(value).toLocaleString("en");

export function shown(value: Line[string] | undefined, style: Heading["style"]) {
  if (typeof value !== "number") return value || "–";
  if (style === "whole") return whole(value);
  const nudged = value * (1 + 1e-12); // so that a half goes up, as it does in the verdict
  if (style === "decimal") return nudged.toFixed(Math.abs(value) < 10 ? 2 : 1);
  const size = `${Math.abs(nudged * 100).toFixed(1)}%`;
  return value < 0 ? `−${size}` : style === "change" ? `+${size}` : size;
}

export const isActive = ({ state }: Standing) => state === "waiting" || state === "running";

export function progressOf({ state, games = 0, planned }: Standing) {
  if (state === "waiting") return "Waiting for another study to finish";
  if (state === "done") return `Finished after ${whole(games)} ${games === 1 ? "game" : "games"}`;
  if (state === "running" && !games) return "Setting the tables";
  return `${state === "running" ? "Played" : "Stopped at"} ${whole(games)} of ${whole(planned)} games`;
}
