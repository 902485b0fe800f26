import type { Track } from "../api/types";
import { useGame } from "../ui/context";
import { Icon, IconButton, SeatMark } from "../ui/Icon";
import { useMatch } from "./context";

export function TopBar({ onMenu }: { onMenu: () => void }) {
  const { live, playback, sides } = useMatch();
  const tracks = playback.tracks.value;
  const of = (seat: number | null) =>
    tracks
      .filter((track) => (track.seat ?? null) === seat)
      .map((track) => <TrackView key={track.id} track={track} />);
  const side = (seat: 0 | 1) => (
    <div class={`side seat-${seat}`}>
      <span class="side-name">
        <SeatMark seat={seat} /> {sides[seat]}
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
        <div>{of(null)}</div>
        {side(1)}
      </div>
      <IconButton
        icon="undo"
        label="Undo"
        disabled={!live.update.value.can_undo}
        onClick={() => live.send("undo", {})}
      />
      <IconButton icon="menu" label="Menu" onClick={onMenu} />
    </header>
  );
}

function TrackView({ track: { label, value, limit } }: { track: Track }) {
  const { openRule } = useGame();
  const said = `${label.text}: ${value} of ${limit}`;
  const { icon, rule } = label;
  return (
    <button type="button" class="track" aria-label={said} title={said} onClick={() => rule && openRule(rule)}>
      {icon ? (
        Array.from({ length: limit }, (_, n) => (
          <span key={n} class={n < value ? "pip filled" : "pip"}>
            <Icon name={icon} />
          </span>
        ))
      ) : (
        <>
          <small>{label.text}</small>
          <b>{value || "–"}</b>
        </>
      )}
    </button>
  );
}
