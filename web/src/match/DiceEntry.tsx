import { useState } from "preact/hooks";
import type { DecisionOption } from "../api/types";
import { Dice, DieFace } from "../ui/Dice";
import { IconButton } from "../ui/Icon";
import { useMatch } from "./context";

/** For someone with real dice: one tap, or one key, for each. */
export function DiceEntry({ option }: { option: DecisionOption }) {
  const { aim } = useMatch();
  const [faces, setFaces] = useState<number[]>([]);
  const dice = option.dice ?? [];
  const add = (face: number) => {
    const all = [...faces, face];
    if (all.length < dice.length) setFaces(all);
    else void aim.give({ option: option.id, dice: all });
  };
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
