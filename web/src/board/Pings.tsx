import { useEffect, useState } from "preact/hooks";
import { api } from "../api/client";
import { useMatch } from "../match/context";
import { complain } from "../ui/toasts";
import type { Camera } from "./camera";

const PIN = "M12 21c-4-5-6-8-6-11a6 6 0 0 1 12 0c0 3-2 6-6 11zM12 8a2 2 0 1 0 0 4 2 2 0 0 0 0-4z";

export function Pings({ camera }: { camera?: Camera }) {
  const { company } = useMatch().live;
  const pings = company.pings.value;
  const latest = pings.at(-1);
  useEffect(() => {
    if (!latest || !camera || company.isOwn(latest)) return;
    const { left, right, top, bottom } =
      document.querySelector(".board")?.getBoundingClientRect() ?? new DOMRect();
    const [x, y] = camera.transform.peek().apply([latest.x, latest.y]);
    if (x < 0 || y < 0 || x > right - left || y > bottom - top) camera.showAll();
  }, [latest, camera, company]);
  return (
    <>
      {pings.map(({ seat, x, y }) => (
        <g key={`${seat} ${x} ${y}`} class={`ping seat-${seat}`} transform={`translate(${x},${y})`}>
          <circle r={1} />
          <circle r={1} />
        </g>
      ))}
    </>
  );
}

/** The next tap on the table is shown to everyone. */
export function PingButton() {
  const { live, aim } = useMatch();
  const [isArmed, arm] = useState(false);
  useEffect(() => {
    if (!isArmed) return;
    const before = aim.picker.peek();
    aim.picker.value = ([x, y]) => {
      api.ping(live.table.id, x, y).catch(complain);
      arm(false);
    };
    return () => {
      aim.picker.value = before;
    };
  }, [isArmed, aim, live]);
  if (live.table.yours.length === 2) return null;
  return (
    <button
      type="button"
      class="icon-button ping-button"
      aria-label="Point at the table"
      title="Point at the table"
      aria-pressed={isArmed}
      onClick={() => arm(!isArmed)}
    >
      <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
        <path d={PIN} />
      </svg>
    </button>
  );
}
