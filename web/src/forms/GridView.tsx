import type { Grid } from "../api/types";
import { Chips } from "../ui/rules";

// With more columns than this, their names are turned on end.
const MOST_LEVEL = 6;

export function GridView({ grid: { title, corner, columns, rows, notes = [] } }: { grid: Grid }) {
  return (
    <figure class="chart" aria-label={title}>
      <figcaption>{title}</figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it */}
      <div class="grid-scroller" tabIndex={0}>
        <table class={`grid ${columns.length > MOST_LEVEL ? "many" : ""}`}>
          <thead>
            <tr>
              <th scope="col">{corner}</th>
              {columns.map((name) => (
                <th scope="col" key={name} title={name}>
                  <span>{name}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(([name, cells]) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                {cells.map(({ text, heat }, n) => (
                  <td
                    key={n}
                    class={(heat ?? 0) > 0.6 ? "hot" : ""}
                    style={{ "--heat": heat ?? 0 }}
                    title={`${name}, ${columns[n]}`}
                  >
                    {text}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Chips labels={notes} />
    </figure>
  );
}
