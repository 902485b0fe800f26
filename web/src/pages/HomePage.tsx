import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { GameInfo, Summary } from "../api/types";
import { asListed } from "../companion/routes";
import { go, link } from "../route";
import { Portrait } from "../ui/CardView";
import { Confirm } from "../ui/Dialog";
import { FileButton } from "../ui/FileButton";
import { WithGame } from "../ui/game";
import { Icon, IconButton, SeatMark } from "../ui/Icon";
import { complain } from "../ui/toasts";
import { Course } from "./Course";
import { MODES } from "./modes";
import { Credits } from "./Page";
import { isYourTurn, useMatches, YourTurn } from "./YourTurn";

const PARADE = 6;

export function HomePage({ games }: { games: GameInfo[] }) {
  const { matches, error, reload } = useMatches();
  return (
    <main class="page home">
      <header class="masthead">
        <h1>Wartable</h1>
        <p>Tabletop wargames, with a referee who knows every rule and shows you the odds.</p>
      </header>
      <YourTurn games={games} matches={matches?.map(asListed) ?? []} />
      <div class="shelf">
        {games.map((game) => (
          <WithGame key={game.id} game={game}>
            <GameBox game={game} />
          </WithGame>
        ))}
      </div>
      <section>
        <div class="row">
          <h2 class="grow">Your games</h2>
          <FileButton
            label="Open a record"
            onFile={(file) => api.upload(file).then((table) => go("match", table.id))}
          />
        </div>
        {error && <p role="alert">{error.message}</p>}
        {matches && <SavedMatches matches={matches.map(asListed)} games={games} reload={reload} />}
      </section>
      <footer class="muted">
        Wartable is an unofficial tool. The games belong to their authors, and the summaries here are no
        substitute for their books.
        <Credits credits={games.flatMap(({ credits }) => credits)} />
      </footer>
    </main>
  );
}

function GameBox({ game }: { game: GameInfo }) {
  return (
    <section class="game-box" aria-label={game.name}>
      <div class="parade" aria-hidden="true">
        {Object.keys(game.art)
          .slice(0, PARADE)
          .map((icon, n) => (
            <Portrait key={icon} icon={icon} seat={n < PARADE / 2 ? 0 : 1} />
          ))}
      </div>
      <h2>{game.name}</h2>
      <p class="muted">{game.summary}</p>
      <div class="modes">
        <Course />
        {game.list_makers && (
          <a class="button lesson" href={link("paste", game.id)}>
            <Icon name="upload" />
            Paste a list
          </a>
        )}
        {MODES.map((mode, n) => (
          <a key={mode.id} class={`button ${n ? "" : "primary"}`} href={link("new", game.id, mode.id)}>
            <Icon name={mode.icon} />
            {mode.name}
          </a>
        ))}
        <a class="button lesson" href={link("table", game.id)}>
          At a real table
        </a>
      </div>
      <div class="row">
        <a class="button quiet" href={link("armies", game.id)}>
          <Icon name="shield" />
          Build an army
        </a>
        <a class="button quiet" href={link("odds", game.id)}>
          <Icon name="chart" />
          Odds
        </a>
        <a class="button quiet" href={link("lab", game.id)}>
          <Icon name="scales" />
          Lab
        </a>
        <a class="button quiet" href={link("rules", game.id)}>
          <Icon name="book" />
          Rules
        </a>
      </div>
    </section>
  );
}

function SavedMatches(props: { matches: Summary[]; games: GameInfo[]; reload: () => void }) {
  const [doomed, setDoomed] = useState<Summary | null>(null);
  if (!props.matches.length)
    return (
      <p class="muted">
        Games are saved as you play, and appear here. To bring back those of another browser, the host runs{" "}
        <code>wartable link</code>.
      </p>
    );
  return (
    <ul class="saved">
      {props.matches.map((match) => (
        <li key={match.id}>
          <a href={link("match", match.id)}>
            <b>
              <SeatMark seat={0} /> {match.sides[0]} <span class="muted">against</span> <SeatMark seat={1} />{" "}
              {match.sides[1]}
            </b>
            <small>
              {props.games.find((game) => game.id === match.game)?.name} · {standing(match)} ·{" "}
              {new Date(match.updated * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
            </small>
          </a>
          <IconButton
            icon="download"
            label="Download the record"
            onClick={() => api.downloadRecord(match.id).catch(complain)}
          />
          <IconButton icon="trash" label="Delete this game" onClick={() => setDoomed(match)} />
        </li>
      ))}
      {doomed && (
        <Confirm
          title="Delete this game?"
          verb="Delete"
          onClose={() => setDoomed(null)}
          onConfirm={() => api.deleteMatch(doomed.id).then(props.reload, complain)}
        >
          {doomed.sides.join(" against ")} {fateOf(doomed)}
        </Confirm>
      )}
    </ul>
  );
}

function fateOf({ shared, outcome, yours }: Summary) {
  if (!yours?.length) return "will leave your list. Its players keep it.";
  if (!shared) return "will be gone for good.";
  return `will leave your list${outcome ? "" : ", and you will concede it"}. Your friend keeps it.`;
}

function standing(match: Summary) {
  const { outcome, sides, shared, awaited } = match;
  if (isYourTurn(match)) return "Your turn";
  if (shared && awaited != null) return `Waiting for ${sides[awaited]}`;
  if (!outcome) return "In play";
  return outcome.winner === null ? "Drawn" : `Won by ${sides[outcome.winner]}`;
}
