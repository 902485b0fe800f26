import type { GameEvent, Label } from "../api/types";
import { Dice } from "../ui/Dice";
import { SeatMark } from "../ui/Icon";
import { Chips, WorkingOut } from "../ui/rules";
import { BoutView, useBout } from "./BoutView";
import { useMatch } from "./context";

/** Over the table: what a drag would do, or else the latest roll and what came of it. */
export function Ticker() {
  const { aim, playback } = useMatch();
  const proposal = aim.proposal.value;
  const refusal: Label | null | undefined = aim.failure.value
    ? { text: aim.failure.value, tone: "bad" }
    : proposal?.refusal;
  const labels = refusal ? [refusal] : (proposal?.preview.labels ?? []);
  const [bout, dismiss] = useBout();
  const workings = aim.considered.value?.working;
  const notices = playback.notices.value
    .filter(({ kind = "warning" }) => kind === "warning")
    .map(({ label }) => label);
  return (
    <div class="ticker">
      {labels.length > 0 && <Chips labels={labels} />}
      {!labels.length &&
        (workings?.map((each, n) => <WorkingOut key={n} working={each} />) ??
          (bout ? <BoutView told={bout} onClose={dismiss} /> : <Latest />))}
      {!labels.length && !workings && bout && bout.events.at(-1) !== playback.events.value.at(-1) && (
        <Latest />
      )}
      <Chips labels={notices} />
    </div>
  );
}

/** The last event. The roll before it stays in sight on a line of its own, as the two may be unrelated. */
function Latest() {
  const events = useMatch().playback.events.value;
  const [before, last] = [events.at(-2), events.at(-1)];
  if (!last) return null;
  const followsRoll = before?.dice && !last.dice && !last.heading && !last.cue?.path;
  return (
    <div class={`latest ${last.heading ? "heading" : ""}`} role="status">
      {followsRoll && <Said key={events.length - 1} event={before} earlier />}
      <Said key={events.length} event={last} />
    </div>
  );
}

function Said({
  event: { dice, seat, text, tone, working },
  earlier,
}: {
  event: GameEvent;
  earlier?: boolean;
}) {
  return (
    <p class={earlier ? "earlier" : tone}>
      {dice && <Dice dice={dice} />}
      <span>
        {seat != null && <SeatMark seat={seat} />} {text}
        {working && <small> {working.needs}</small>}
      </span>
    </p>
  );
}
