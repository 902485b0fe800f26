import { SPEEDS, speed } from "./playback";

export function SpeedControl() {
  return (
    <fieldset class="segments" aria-label="Speed">
      {(Object.keys(SPEEDS) as (keyof typeof SPEEDS)[]).map((name) => (
        <button
          type="button"
          key={name}
          aria-pressed={speed.value === name}
          onClick={() => (speed.value = name)}
        >
          {name}
        </button>
      ))}
    </fieldset>
  );
}
