import { useEffect, useRef } from "preact/hooks";
import type { Passage } from "../api/types";
import { useMatch } from "../match/context";
import { SeatMark } from "../ui/Icon";
import { percent } from "../ui/numbers";

const [WIDTH, HEIGHT, AXIS] = [320, 110, 14];
const LABEL_ROOM = 14;

/** Each side's share of the height is its chance of winning. A tap goes to that point of the replay. */
export function ChanceChart({ passages }: { passages: Passage[] }) {
  const { playback, sides } = useMatch();
  const figure = useRef<HTMLElement>(null);
  // On a phone it would appear below the fold.
  useEffect(() => {
    figure.current?.scrollIntoView({ block: "nearest" });
  }, []);
  const chances = [passages[0]?.before ?? 0.5, ...passages.map(({ after }) => after)];
  const x = (n: number) => (n / passages.length) * WIDTH;
  const line = chances
    .map((chance, n) => `${x(n).toFixed(1)},${((1 - chance) * HEIGHT).toFixed(1)}`)
    .join(" ");
  const now = passages.findLastIndex(({ frames }) => frames[1] <= playback.shown.value) + 1;
  const chance = chances[now] ?? 0.5;
  const rounds = passages.flatMap(({ round }, n) => (round === passages[n - 1]?.round ? [] : [{ round, n }]));
  const seek = (event: PointerEvent) => {
    if (!event.buttons) return;
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    const n = Math.min(Math.floor(((event.clientX - left) / width) * passages.length), passages.length - 1);
    playback.seek(passages[Math.max(n, 0)]?.frames[1] ?? 0);
  };
  const side = (seat: 0 | 1) => (
    <span class={`seat-${seat}`}>
      <SeatMark seat={seat} /> {sides[seat]} <b>{percent(seat ? 1 - chance : chance)}</b>
    </span>
  );
  return (
    <figure class="chances" ref={figure}>
      <figcaption>{side(1)}</figcaption>
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT + AXIS}`}
        role="img"
        aria-label="Each side's chance of winning, round by round"
        onPointerDown={seek}
        onPointerMove={seek}
      >
        <polygon class="seat-1" points={`0,0 ${line} ${WIDTH},0`} />
        <polygon class="seat-0" points={`0,${HEIGHT} ${line} ${WIDTH},${HEIGHT}`} />
        <path
          class="grid"
          d={`M0 ${HEIGHT / 2}H${WIDTH}${rounds.map(({ n }) => `M${x(n)} 0V${HEIGHT}`).join("")}`}
        />
        {rounds.map(
          ({ round, n }, k) =>
            x((rounds[k + 1]?.n ?? passages.length) - n) >= LABEL_ROOM && (
              <text key={round} x={x(n) + 2} y={HEIGHT + AXIS - 3}>
                {k ? round : `R${round}`}
              </text>
            ),
        )}
        <polyline points={line} />
        <circle cx={x(now)} cy={(1 - chance) * HEIGHT} r={3.5} />
      </svg>
      {side(0)}
    </figure>
  );
}
