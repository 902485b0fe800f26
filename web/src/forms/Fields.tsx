import type { Draft, Field, Form, Rows } from "../api/types";
import { CardView } from "../ui/CardView";
import { Icon, IconButton } from "../ui/Icon";
import { Chip, Chips, RuleButton } from "../ui/rules";
import type { Edit } from "./useForm";

export function Fields({ form, edit }: { form: Form; edit: Edit }) {
  return (
    <div class="fields">
      {form.fields.map((field) =>
        field.type === "rows" ? (
          <RowsField key={field.key} field={field} edit={edit} />
        ) : (
          <Control
            key={field.key}
            field={field}
            set={(value) => edit((draft) => ({ ...draft, [field.key]: value }))}
          />
        ),
      )}
    </div>
  );
}

export function Totals({ form }: { form: Form }) {
  return (
    <div class="totals" role="status">
      {form.totals?.map(({ label, value, limit }) => (
        <span key={label.text} class={value > limit ? "bad" : ""}>
          <small>{label.text}</small> <b>{value}</b> / {limit}
        </span>
      ))}
      {form.problems?.length ? (
        <Chips labels={form.problems.map((problem) => ({ ...problem, tone: "bad" }))} />
      ) : (
        <Chip label={{ text: "Legal", icon: "check", tone: "good" }} />
      )}
    </div>
  );
}

interface ControlProps {
  field: Exclude<Field, Rows>;
  set: (value: unknown) => void;
}

function Control({ field, set }: ControlProps) {
  return (
    <div class={`field ${field.type}`}>
      {/* biome-ignore lint/a11y/noLabelWithoutControl: Input renders the control */}
      <label>
        <span>{field.label}</span>
        <Input field={field} set={set} />
      </label>
      {field.rule && <RuleButton id={field.rule} />}
      <Chips labels={(field.problems ?? []).map((text) => ({ text, tone: "bad" }))} />
    </div>
  );
}

// Typed fields are uncontrolled, so that a reply arriving mid-word does not undo the typing.
function Input({ field, set }: ControlProps) {
  switch (field.type) {
    case "text":
      return (
        <input
          key={field.value}
          type="text"
          defaultValue={field.value}
          maxLength={field.max_length}
          onChange={(event) => set(event.currentTarget.value)}
        />
      );
    case "number":
      return (
        <input
          type="number"
          value={field.value}
          min={field.low}
          max={field.high}
          onChange={({ currentTarget: input }) => {
            const typed = Number.isNaN(input.valueAsNumber) ? field.value : Math.round(input.valueAsNumber);
            set(Math.min(field.high, Math.max(field.low, typed)));
          }}
        />
      );
    case "toggle":
      return (
        <input type="checkbox" checked={field.value} onChange={(event) => set(event.currentTarget.checked)} />
      );
    case "select":
      return (
        <select value={field.value} onChange={(event) => set(event.currentTarget.value)}>
          {field.picks.map((pick) => (
            <option key={pick.value} value={pick.value}>
              {pick.label}
            </option>
          ))}
        </select>
      );
    case "spot":
      return (
        <output>{field.value?.map((n) => `${n.toFixed(1)}″`).join(", ") ?? "Click or tap the table"}</output>
      );
  }
}

function RowsField({ field, edit }: { field: Rows; edit: Edit }) {
  const change = (how: (rows: Draft[], latest?: Form) => Draft[]) =>
    edit((draft, latest) => ({
      ...draft,
      [field.key]: how((draft[field.key] as Draft[] | undefined) ?? [], latest),
    }));
  // After quick clicks, what the form on screen would add may be out of date.
  const add = (index: number) =>
    change((rows, latest) => {
      const now = latest?.fields.find(({ key }) => key === field.key);
      return [...rows, (now?.type === "rows" ? now : field).additions[index]?.draft ?? {}];
    });
  const setIn = (index: number, inner: ControlProps["field"], value: unknown) => {
    const others = inner.type === "toggle" && inner.exclusive && value ? { [inner.key]: false } : {};
    change((rows) => rows.map((row, n) => ({ ...row, ...(n === index ? { [inner.key]: value } : others) })));
  };
  return (
    <div class="rows-field">
      <section aria-label={field.label}>
        <h2>{field.label}</h2>
        {!field.rows.length && <p class="muted">None yet. Add some from the list.</p>}
        <div class="card-grid">
          {field.rows.map(({ card, fields }, index) => (
            <CardView
              key={card.id}
              card={card}
              action={
                <IconButton
                  icon="trash"
                  label={`Remove ${card.name}`}
                  onClick={() => change((rows) => rows.filter((_, n) => n !== index))}
                />
              }
            >
              <div class="fields">
                {fields.map((inner) => (
                  <Control key={inner.key} field={inner} set={(value) => setIn(index, inner, value)} />
                ))}
              </div>
            </CardView>
          ))}
        </div>
      </section>
      <section aria-label="Add">
        <h2>Add</h2>
        <div class="card-grid">
          {field.additions.map(({ card, barred }, index) => (
            <CardView
              key={card.id}
              card={{ ...card, subtitle: barred ? `${card.subtitle} · ${barred}` : card.subtitle }}
              action={
                <button
                  type="button"
                  class={barred ? "" : "primary"}
                  aria-label={`Add ${card.name}`}
                  onClick={() => add(index)}
                >
                  <Icon name="plus" />
                </button>
              }
            />
          ))}
        </div>
      </section>
    </div>
  );
}
