import { useState } from "preact/hooks";
import type { FieldOf, FormPick } from "../api/types";
import { useGame } from "../ui/context";
import { Dialog } from "../ui/Dialog";
import { Icon, IconButton } from "../ui/Icon";
import { Chip, RuleButton } from "../ui/rules";
import { byHeading, Listing } from "./Listing";

// Longer lists than these open in a sheet that can be searched.
const MOST_IN_A_MENU = 16;
const MOST_AS_BOXES = 10;

export function SelectInput(props: { id: string; field: FieldOf<"select">; set: (value: string) => void }) {
  const { id, field, set } = props;
  const [open, setOpen] = useState(false);
  if (field.picks.length <= MOST_IN_A_MENU)
    return (
      <select id={id} value={field.value} onChange={(event) => set(event.currentTarget.value)}>
        <PickOptions picks={field.picks} />
      </select>
    );
  const choose = (value: string) => {
    setOpen(false);
    set(value);
  };
  return (
    <>
      <button type="button" id={id} class="chooser" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <span class="grow">
          {field.picks.find(({ value }) => value === field.value)?.label ?? field.value}
        </span>
        <Icon name="search" />
      </button>
      {open && (
        <PickSheet field={field} chosen={[field.value]} choose={choose} onClose={() => setOpen(false)} />
      )}
    </>
  );
}

export function PickOptions({ picks }: { picks: FormPick[] }) {
  return (
    <>
      {byHeading(picks).map(([heading, some]) => {
        const options = some.map(({ value, label }) => (
          <option key={value} value={value}>
            {label}
          </option>
        ));
        return heading ? (
          <optgroup key={heading} label={heading}>
            {options}
          </optgroup>
        ) : (
          options
        );
      })}
    </>
  );
}

export function SeveralInput(props: {
  field: FieldOf<"several">;
  include: (value: string, wanted: boolean) => void;
}) {
  const { field, include } = props;
  const [open, setOpen] = useState(false);
  const flip = (value: string) => include(value, !field.value.includes(value));
  if (field.picks.length <= MOST_AS_BOXES)
    return (
      <fieldset aria-label={field.label}>
        <Listing entries={field.picks} words={({ label }) => label} layout="boxes">
          {({ value, label, rule }) => (
            <span key={value} class="field-name">
              <label class="check">
                <input
                  type="checkbox"
                  checked={field.value.includes(value)}
                  onChange={(event) => include(value, event.currentTarget.checked)}
                />
                {label}
              </label>
              {rule && <RuleButton id={rule} />}
            </span>
          )}
        </Listing>
      </fieldset>
    );
  return (
    <fieldset class="tags chosen" aria-label={field.label}>
      <button
        type="button"
        aria-label={`Choose: ${field.label}`}
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        <Icon name="search" />
        Choose
      </button>
      {field.value.map((value) => {
        const { label = value, rule } = field.picks.find((pick) => pick.value === value) ?? {};
        return (
          <span key={value}>
            <Chip label={{ text: label, rule }} />
            <IconButton icon="close" label={`Remove ${label}`} onClick={() => include(value, false)} />
          </span>
        );
      })}
      {open && <PickSheet field={field} chosen={field.value} choose={flip} onClose={() => setOpen(false)} />}
    </fieldset>
  );
}

interface SheetProps {
  field: FieldOf<"select" | "several">;
  chosen: string[];
  choose: (value: string) => void;
  onClose: () => void;
}

function PickSheet({ field, chosen, choose, onClose }: SheetProps) {
  const { rule } = useGame();
  const summary = (pick: FormPick) => rule(pick.rule ?? "")?.summary ?? "";
  return (
    <Dialog
      title={field.label}
      onClose={onClose}
      tall
      footer={field.type === "several" && `${chosen.length} chosen`}
    >
      <Listing entries={field.picks} words={(pick) => `${pick.label} ${summary(pick)}`} layout="pick-list">
        {(pick) => (
          <button
            type="button"
            key={pick.value}
            aria-label={pick.label}
            aria-pressed={chosen.includes(pick.value)}
            onClick={() => choose(pick.value)}
          >
            <span class="grow">
              {pick.label}
              <small>{summary(pick)}</small>
            </span>
            <Icon name="check" />
          </button>
        )}
      </Listing>
    </Dialog>
  );
}
