import { useGame } from "../ui/context";
import { SeatMark } from "../ui/Icon";
import { stored } from "../ui/stored";
import { useMatch } from "./context";

const unfolded = stored("reminders", false);

/** The manual rules that could be used now. One that has a warning's tone stays in sight. */
export function Reminders() {
  const { playback } = useMatch();
  const { openRule, applyRule } = useGame();
  const all = playback.notices.value.filter(({ kind }) => kind === "reminder");
  const rows = (pressing: boolean) =>
    all
      .filter(({ label }) => (label.tone === "warn") === pressing)
      .map(({ id, seat, label: { text, rule } }) => (
        <li key={id} class="row">
          {seat != null && <SeatMark seat={seat} />}
          <button type="button" class="quiet grow" onClick={() => rule && openRule(rule)}>
            {text}
          </button>
          <button type="button" aria-label={`Apply ${text}`} onClick={() => rule && applyRule?.(rule)}>
            Apply
          </button>
        </li>
      ));
  const others = rows(false);
  return all.length ? (
    <aside class="reminders" aria-label="Manual rules">
      <ul>{rows(true)}</ul>
      {others.length > 0 && (
        <details
          open={unfolded.value}
          onToggle={({ currentTarget }) => (unfolded.value = currentTarget.open)}
        >
          <summary>Manual rules for this phase: {others.length}</summary>
          <ul>{others}</ul>
        </details>
      )}
    </aside>
  ) : null;
}
