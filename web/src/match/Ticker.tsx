import type { Label } from "../api/types";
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

function Latest() {
  const events = useMatch().playback.events.value;
  const [before, last] = [events.at(-2), events.at(-1)];
  if (!last) return null;
  const followsRoll = !last.heading && !last.cue?.path && before?.working;
  const roll = last.dice ? last : followsRoll ? before : undefined;
  return (
    <div class={`latest ${last.heading ? "heading" : ""} ${last.tone ?? ""}`} role="status">
      {roll && <Dice key={events.lastIndexOf(roll)} dice={roll.dice ?? []} />}
      <span>
        {last.seat != null && <SeatMark seat={last.seat} />} {last.text}
        {last.working && <small> {last.working.needs}</small>}
      </span>
    </div>
  );
}
