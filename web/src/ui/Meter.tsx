import type { Gauge } from "../api/types";

export function Meter({ gauge: { value, limit, tone } }: { gauge: Gauge }) {
  return (
    <div class={`meter ${tone}`}>
      <span style={{ "--share": `${(100 * value) / (limit || 1)}%` }} />
      {value} of {limit}
    </div>
  );
}
