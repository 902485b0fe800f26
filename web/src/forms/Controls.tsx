import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Field, FieldOf } from "../api/types";
import { IconButton } from "../ui/Icon";
import { Problems, RuleButton } from "../ui/rules";
import { SelectInput, SeveralInput } from "./Picks";
import { current, type Edit } from "./useForm";

// A longer note than this gets a line to itself.
const SHORT_NOTE = 44;
// A menu with a longer pick than this would be cut off beside another field on a phone.
const SHORT_PICK = 40;

type Simple = Exclude<Field, { type: "rows" | "group" }>;

interface Props<Kind extends Simple> {
  id: string;
  field: Kind;
  set: (value: unknown) => void;
}

/** A field that holds one value, with its label, rule and problems. */
export function Control({ field, edit }: { field: Simple; edit: Edit }) {
  const id = useId();
  const set = (value: unknown) => void edit((draft) => ({ ...draft, [field.key]: value }));
  const picked = field.type === "select" ? field.picks.find(({ value }) => value === field.value) : undefined;
  const rule = picked?.rule ?? field.rule;
  const input = () => {
    switch (field.type) {
      case "text":
        return <TextInput id={id} field={field} set={set} />;
      case "number":
        return <NumberInput id={id} field={field} set={set} />;
      case "toggle":
        return (
          <input
            id={id}
            type="checkbox"
            checked={field.value}
            onChange={(event) => set(event.currentTarget.checked)}
          />
        );
      case "select":
        return <SelectInput id={id} field={field} set={set} />;
      case "several": {
        const include = (value: string, wanted: boolean) =>
          void edit((draft, latest) => {
            const others = current(field, latest).value.filter((each) => each !== value);
            return { ...draft, [field.key]: wanted ? [...others, value] : others };
          });
        return <SeveralInput field={field} include={include} />;
      }
      case "spot":
        return (
          <output id={id}>
            {field.value?.map((n) => `${n.toFixed(1)}″`).join(", ") ?? "Click or tap the table"}
          </output>
        );
    }
  };
  const isMultiline = field.type === "text" && field.multiline;
  const isWordy = field.type === "select" && field.picks.some(({ label }) => label.length > SHORT_PICK);
  return (
    <div class={`field ${field.type} ${isMultiline ? "multiline" : ""} ${isWordy ? "wordy" : ""}`}>
      <div class="field-name">
        {field.type === "toggle" && input()}
        <label for={id}>{field.label}</label>
        {rule && <RuleButton id={rule} />}
      </div>
      {field.type !== "toggle" && input()}
      {field.type === "number" && field.note && (
        <small class={field.note.length > SHORT_NOTE ? "long" : ""}>{field.note}</small>
      )}
      <Problems texts={field.problems} />
    </div>
  );
}

/** Shows each value that the server sends, unless it arrives mid-word. */
function useTyped<Box extends HTMLInputElement | HTMLTextAreaElement>(field: FieldOf<"text" | "number">) {
  const ref = useRef<Box>(null);
  const typing = useRef(false);
  useLayoutEffect(() => {
    if (ref.current && !typing.current) ref.current.value = String(field.value);
  }, [field]);
  const onInput = () => {
    typing.current = true;
  };
  const done = () => {
    typing.current = false;
    return ref.current?.value ?? "";
  };
  return { box: { ref, onInput }, done };
}

function TextInput({ id, field, set }: Props<FieldOf<"text">>) {
  const { box, done } = useTyped<HTMLInputElement & HTMLTextAreaElement>(field);
  const common = { ...box, id, maxLength: field.max_length, onChange: () => set(done()) };
  return field.multiline ? <textarea rows={3} {...common} /> : <input type="text" {...common} />;
}

function NumberInput({ id, field, set }: Props<FieldOf<"number">>) {
  const { box, done } = useTyped<HTMLInputElement>(field);
  const { low, high, step = 1 } = field;
  const change = (steps: number) => {
    const typed = Number.parseFloat(done());
    const wanted = (Number.isNaN(typed) ? field.value : typed) + steps * step;
    // The step is only what the buttons add: any whole number may be typed.
    const rounded = Number.isInteger(step)
      ? Math.round(wanted)
      : Number((Math.round(wanted / step) * step).toFixed(6));
    const value = Math.min(high, Math.max(low, rounded));
    if (box.ref.current) box.ref.current.value = String(value);
    set(value);
  };
  return (
    <div class="stepper">
      <IconButton
        icon="minus"
        label={`Lower ${field.label}`}
        disabled={field.value <= low}
        onClick={() => change(-1)}
      />
      <input id={id} type="number" min={low} max={high} step={step} onChange={() => change(0)} {...box} />
      <IconButton
        icon="plus"
        label={`Raise ${field.label}`}
        disabled={field.value >= high}
        onClick={() => change(1)}
      />
    </div>
  );
}
