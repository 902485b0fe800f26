import { useState } from "preact/hooks";
import type { DecisionOption } from "../api/types";
import { Dice, DieFace } from "../ui/Dice";
import { IconButton } from "../ui/Icon";
import { useMatch } from "./context";

// A larger pool than this is quicker to count, face by face.
const MOST_ONE_BY_ONE = 4;

/** For someone with real dice. */
export function DiceEntry({ option }: { option: DecisionOption }) {
  const { aim } = useMatch();
  const { dice = [] } = option;
  const Entry = dice.length > MOST_ONE_BY_ONE && new Set(dice).size === 1 ? ByCounts : OneByOne;
  return <Entry dice={dice} give={(faces) => aim.give({ option: option.id, dice: faces })} />;
}

interface Props {
  /** The sides of each die. */
  dice: number[];
  give: (faces: number[]) => void;
}

/** One tap, or one key, for each die. */
function OneByOne({ dice, give }: Props) {
  const [faces, setFaces] = useState<number[]>([]);
  const add = (face: number) => (faces.length + 1 < dice.length ? setFaces : give)([...faces, face]);
  return (
    <fieldset class="dice-entry">
      <legend>
        {dice.length > 1 ? `Die ${faces.length + 1} of ${dice.length} shows` : "Your die shows"}
      </legend>
      {Array.from({ length: dice[faces.length] ?? 0 }, (_, n) => (
        <button type="button" key={n} data-key={n + 1} onClick={() => add(n + 1)}>
          <DieFace die={{ face: n + 1 }} />
        </button>
      ))}
      {faces.length > 0 && (
        <p class="row">
          So far: <Dice dice={faces.map((face) => ({ face }))} />
          <IconButton icon="undo" label="Take that die back" onClick={() => setFaces(faces.slice(0, -1))} />
        </p>
      )}
    </fieldset>
  );
}

/** A box for each face. Its die adds one. */
function ByCounts({ dice, give }: Props) {
  const [counts, setCounts] = useState<number[]>(Array(dice[0]).fill(0));
  const left = dice.length - counts.reduce((sum, count) => sum + count, 0);
  const set = (n: number, count: number) =>
    setCounts(counts.with(n, Math.min(Math.max(Math.floor(count) || 0, 0), dice.length)));
  const submit = (event: Event) => {
    event.preventDefault();
    give(counts.flatMap((count, n) => Array(count).fill(n + 1)));
  };
  return (
    <form class="dice-entry" aria-label="How many dice show each face" onSubmit={submit}>
      {counts.map((count, n) => (
        <div key={n} class="face-count">
          <button type="button" tabIndex={-1} data-key={n + 1} onClick={() => set(n, count + 1)}>
            <DieFace die={{ face: n + 1 }} />
          </button>
          <input
            type="number"
            inputMode="numeric"
            aria-label={`Dice that show ${n + 1}`}
            placeholder="0"
            value={count || ""}
            onInput={(event) => set(n, event.currentTarget.valueAsNumber)}
          />
        </div>
      ))}
      <p class="row">
        <span class={`grow ${left < 0 ? "bad" : "muted"}`} role="status">
          {left < 0 ? `${-left} too many` : `${left} of ${dice.length} left to count`}
        </span>
        <button type="submit" class="primary" disabled={left !== 0}>
          Use my dice
        </button>
      </p>
    </form>
  );
}
