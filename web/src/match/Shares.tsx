import { useState } from "preact/hooks";
import type { DecisionOption } from "../api/types";
import { IconButton } from "../ui/Icon";
import { useMatch } from "./context";

/** Shares a pool out among an option's bins, starting from what the referee would do. */
export function Shares({ option }: { option: DecisionOption }) {
  const { aim } = useMatch();
  const { bins = [], pool = 0 } = option;
  const [shares, setShares] = useState(bins.map(({ usual }) => usual));
  const left = pool - shares.reduce((sum, share) => sum + share, 0);
  const give = () => aim.give({ option: option.id, shares: bins.map(({ id }, n) => [id, shares[n] ?? 0]) });
  return (
    <fieldset class="shares" aria-label={option.label}>
      {bins.map(({ id, label, low, high }, n) => {
        const share = shares[n] ?? 0;
        const add = (more: number) => () => setShares(shares.with(n, share + more));
        return (
          <div
            key={id}
            class="row"
            onPointerEnter={() => (aim.hovered.value = id)}
            onPointerLeave={() => (aim.hovered.value = null)}
          >
            <span class="grow">{label}</span>
            <div class="stepper">
              <IconButton icon="minus" label={`Fewer: ${label}`} disabled={share <= low} onClick={add(-1)} />
              <output>{share}</output>
              <IconButton
                icon="plus"
                label={`More: ${label}`}
                disabled={share >= high || !left}
                onClick={add(1)}
              />
            </div>
          </div>
        );
      })}
      <div class="row">
        <span class={`grow ${left ? "warn" : "muted"}`} role="status">
          {left} of {pool} left
        </span>
        <button type="button" class="primary" data-option={option.id} disabled={left > 0} onClick={give}>
          {option.label}
        </button>
      </div>
    </fieldset>
  );
}
