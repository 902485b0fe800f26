import type { Chart } from "../api/types";
import { percent } from "../ui/numbers";
import { Chips, WorkingOut } from "../ui/rules";

// More bars than this stand upright, side by side, if their labels are short enough.
const MOST_ACROSS = 5;
const SHORT_LABEL = 4;

export function ChartView({ chart }: { chart: Chart }) {
  const { title, bars, notes = [], working = [] } = chart;
  const tallest = Math.max(...bars.map(({ chance }) => chance)) || 1;
  const upright = bars.length > MOST_ACROSS && bars.every(({ label }) => label.length <= SHORT_LABEL);
  return (
    <figure class="chart" aria-label={title}>
      <figcaption>{title}</figcaption>
      <ol class={upright ? "columns" : "bars"}>
        {bars.map(({ label, chance }) => (
          <li
            key={label}
            style={{ "--share": upright ? chance / tallest : chance }}
            title={`${label}: ${(chance * 100).toFixed(2)}%`}
          >
            <span>{label}</span>
            <i />
            <b>{percent(chance)}</b>
          </li>
        ))}
      </ol>
      <Chips labels={notes} />
      {working.map((each, n) => (
        <WorkingOut key={n} working={each} />
      ))}
    </figure>
  );
}
