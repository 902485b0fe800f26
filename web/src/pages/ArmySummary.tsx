import type { Army } from "../api/types";
import { Portrait } from "../ui/CardView";
import { Chips } from "../ui/rules";

export function ArmySummary({ army: { check }, seat }: { army: Army; seat?: number }) {
  return (
    <>
      <ul class="line-up">
        {check.units.map((unit, n) => (
          <li key={n}>
            <Portrait icon={unit.icon ?? ""} seat={seat} />
            <small>{unit.name}</small>
            {unit.leader && <small class="gold">Leader</small>}
          </li>
        ))}
      </ul>
      <p class="muted">
        {check.points} points. {check.summary}
      </p>
      <Chips labels={check.problems.map((text) => ({ text, tone: "bad" }))} />
    </>
  );
}
