import { useState } from "preact/hooks";
import type { Track } from "../api/types";
import { useGame } from "../ui/context";
import { Icon, IconButton, SeatMark } from "../ui/Icon";
import { Chip } from "../ui/rules";
import { useMatch } from "./context";
import { Goals } from "./Goals";
import { Scores } from "./Scores";

export function TopBar({ onMenu }: { onMenu: () => void }) {
  const { live, playback, sides } = useMatch();
  const { undo, seats } = live.update.value;
  // Set-up has no round.
  const tracks = playback.tracks.value.filter(({ id, value }) => id !== "round" || value > 0);
  const of = (seat: number | null) =>
    tracks
      .filter((track) => (track.seat ?? null) === seat)
      .map((track) => <TrackView key={track.id} track={track} />);
  const side = (seat: 0 | 1) => (
    <div class={`side seat-${seat}`}>
      <span class="side-name">
        <SeatMark seat={seat} />{" "}
        {live.table.shared && (seats[seat].bot ? "Bot: " : live.table.yours.includes(seat) && "You: ")}
        {sides[seat]}
      </span>
      {of(seat)}
    </div>
  );
  return (
    <header class="top-bar">
      <a class="icon-button" href="#/" aria-label="Home" title="Home">
        <Icon name="home" />
      </a>
      <div class="scoreboard">
        {side(0)}
        <div class="clock">
          {of(null)}
          {playback.notices.value.map(
            ({ id, kind, label, seat }) =>
              kind === "phase" && (
                <span
                  key={id}
                  class={seat == null ? "phase" : `phase seat-${seat}`}
                  title={seat == null ? "" : `${sides[seat]} has the turn`}
                >
                  <Chip label={label} />
                </span>
              ),
          )}
        </div>
        {side(1)}
      </div>
      {live.table.yours.length > 0 && (
        <IconButton
          icon="undo"
          label={undo === "consent" ? "Ask to undo" : "Undo"}
          disabled={undo === "none"}
          onClick={() => live.send("undo", {})}
        />
      )}
      <IconButton icon="menu" label="Menu" onClick={onMenu} />
      <Goals />
    </header>
  );
}

function TrackView({ track: { label, value, limit, details = [] } }: { track: Track }) {
  const { openRule } = useGame();
  const [explaining, explain] = useState(false);
  const said = `${label.text}: ${value}${limit ? ` of ${limit}` : ""}`;
  const { icon, rule } = label;
  const open = () => (details.length ? explain(true) : rule && openRule(rule));
  return (
    <>
      {explaining && <Scores label={label} onClose={() => explain(false)} />}
      <button
        type="button"
        class={`track ${details.length ? "opens" : ""}`}
        aria-label={said}
        title={said}
        onClick={open}
      >
        {icon && limit ? (
          Array.from({ length: limit }, (_, n) => (
            <span key={n} class={n < value ? "pip filled" : "pip"}>
              <Icon name={icon} />
            </span>
          ))
        ) : (
          <>
            <small>{label.text}</small> <b>{value}</b>
          </>
        )}
      </button>
    </>
  );
}
