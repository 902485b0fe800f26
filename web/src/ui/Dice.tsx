import type { Die } from "../api/types";

// Each face's pips, as cells of a three-by-three grid.
const PIPS = [[4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

// A larger pool than this is shown as a count of each face.
const MOST_IN_A_ROW = 6;

export function Dice({ dice }: { dice: Die[] }) {
  if (dice.length <= MOST_IN_A_ROW)
    return (
      <span class="dice">
        {dice.map((die, n) => (
          <DieFace key={n} die={die} />
        ))}
      </span>
    );
  const heaps = new Map<string, Die[]>();
  for (const die of dice.toSorted((a, b) => (a.seat ?? 0) - (b.seat ?? 0) || a.face - b.face)) {
    const kind = `${die.seat} ${die.face} ${die.success}`;
    heaps.set(kind, [...(heaps.get(kind) ?? []), die]);
  }
  return (
    <span class="dice heaped">
      {[...heaps].map(([kind, heap]) => {
        const rerolled = heap.filter(({ was }) => was).length;
        return (
          <span key={kind} title={rerolled ? `${rerolled} after a re-roll` : undefined}>
            {heap[0] && <DieFace die={{ ...heap[0], was: null }} />}×{heap.length}
          </span>
        );
      })}
    </span>
  );
}

export function DieFace({ die }: { die: Die }) {
  const verdict = die.success == null ? "" : die.success ? "success" : "failure";
  const said = [die.face, verdict, die.was && `re-rolled from ${die.was}`].filter(Boolean).join(", ");
  const pips = PIPS[die.face - 1];
  return (
    <svg class={`die ${verdict} seat-${die.seat ?? "none"}`} viewBox="0 0 24 24" role="img">
      <title>{said}</title>
      <rect x="1" y="1" width="22" height="22" rx="5" />
      {pips?.map((cell) => (
        <circle key={cell} cx={6.5 + 5.5 * (cell % 3)} cy={6.5 + 5.5 * Math.floor(cell / 3)} r="2.1" />
      ))}
      {!pips && (
        <text x="12" y="17">
          {die.face}
        </text>
      )}
      {verdict === "failure" && <path d="M2 22 22 2" />}
    </svg>
  );
}
