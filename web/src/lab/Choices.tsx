import type { FormPick } from "../api/types";
import { PickOptions } from "../forms/Picks";
import { Icon } from "../ui/Icon";

interface OneProps {
  label: string;
  value: string;
  picks: FormPick[];
  onChange: (value: string) => void;
}

export function One({ label, value, picks, onChange }: OneProps) {
  return (
    <label class="lab-field">
      <span>{label}</span>
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        <PickOptions picks={picks} />
      </select>
    </label>
  );
}

interface SomeProps {
  label: string;
  values: string[];
  picks: FormPick[];
  /** Whether one may be picked twice. */
  repeats?: boolean;
  onChange: (values: string[]) => void;
}

export function Some({ label, values, picks, repeats, onChange }: SomeProps) {
  const nameOf = (value: string) => picks.find((pick) => pick.value === value)?.label ?? value;
  const left = picks.filter(({ value }) => repeats || !values.includes(value));
  const add = ({ currentTarget: select }: { currentTarget: HTMLSelectElement }) => {
    onChange([...values, select.value]);
    select.value = "";
  };
  return (
    <fieldset class="lab-some">
      <legend>{label}</legend>
      {values.map((value, n) => (
        <button
          type="button"
          key={`${n} ${value}`}
          aria-label={`Take out ${nameOf(value)}`}
          onClick={() => onChange(values.toSpliced(n, 1))}
        >
          {nameOf(value)}
          <Icon name="close" />
        </button>
      ))}
      {left.length > 0 && (
        <select aria-label={`${label}: add`} onChange={add}>
          <option value="">Add…</option>
          <PickOptions picks={left} />
        </select>
      )}
    </fieldset>
  );
}

interface AmountProps {
  label: string;
  value: number;
  min: number;
  max: number;
  onChange: (value: number) => void;
}

export function Amount({ label, value, onChange, ...limits }: AmountProps) {
  return (
    <label class="lab-field narrow">
      <span>{label}</span>
      <input
        type="number"
        required
        value={Number.isNaN(value) ? "" : value}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
        {...limits}
      />
    </label>
  );
}
