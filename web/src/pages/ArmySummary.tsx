import type { Army } from "../api/types";
import { Portrait } from "../ui/CardView";
import { Chips } from "../ui/rules";

export function ArmySummary({ army: { check }, seat }: { army: Pick<Army, "check">; seat?: number }) {
  const kinds = new Map<string, Army["check"]["units"]>();
  for (const unit of check.units) {
    const kind = `${unit.name} ${unit.leader}`;
    kinds.set(kind, [...(kinds.get(kind) ?? []), unit]);
  }
  return (
    <>
      <ul class="line-up">
        {[...kinds].map(([kind, [unit, ...others]]) => (
          <li key={kind}>
            <Portrait icon={unit?.icon ?? ""} seat={seat} />
            <small>
              {others.length > 0 && <b>{others.length + 1} × </b>}
              {unit?.name}
            </small>
            {unit?.leader && <small class="gold">{check.leader_title ?? "Leader"}</small>}
          </li>
        ))}
      </ul>
      <p class="muted">
        {check.points} points. {check.summary}
      </p>
      <Chips labels={check.problems.map((text) => ({ text, tone: "bad" }))} />
      {!!check.manual?.length && (
        <details class="manual-rules">
          <summary>Manual rules: {check.manual.length}</summary>
          <p class="muted">
            The referee does not apply these, and bots do not use them. In a game, apply one with a table
            ruling.
          </p>
          <Chips labels={check.manual.map((text) => ({ text }))} />
        </details>
      )}
    </>
  );
}
