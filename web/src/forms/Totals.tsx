import { createContext } from "preact";
import type { Total } from "../api/types";

/** The totals of the form, for a sheet that covers them. */
export const TotalsContext = createContext<Total[]>([]);

export function Totals({ totals }: { totals: Total[] }) {
  return (
    <div class="totals" role="status">
      {totals.map(({ label, value, limit }) => (
        <span key={label.text} class={limit !== null && value > limit ? "bad" : ""}>
          <small>{label.text}</small> <b>{value}</b>
          {limit !== null && ` / ${limit}`}
        </span>
      ))}
    </div>
  );
}
