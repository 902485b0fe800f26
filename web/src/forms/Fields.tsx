import { useState } from "preact/hooks";
import type { Draft, Field, FieldOf } from "../api/types";
import { Icon } from "../ui/Icon";
import { Problems, RuleButton } from "../ui/rules";
import { Control } from "./Controls";
import { RowsField } from "./Rows";
import { current, type Edit, identity, problemsIn } from "./useForm";

/** `roomy` gives a list of cards the width to show what can be added beside it. */
export function Fields({ fields, edit, roomy }: { fields: Field[]; edit: Edit; roomy?: boolean }) {
  if (!fields.length) return null;
  return (
    <div class="fields">
      {fields.map((field) => {
        const key = identity(field);
        if (field.type === "rows") return <RowsField key={key} field={field} edit={edit} roomy={roomy} />;
        if (field.type === "group") return <GroupField key={key} field={field} edit={edit} />;
        return <Control key={key} field={field} edit={edit} />;
      })}
    </div>
  );
}

function GroupField({ field, edit }: { field: FieldOf<"group">; edit: Edit }) {
  const [open, setOpen] = useState(!field.folded);
  const inner: Edit = (change) =>
    edit((draft, latest) => {
      const { key, fields } = current(field, latest);
      return key
        ? { ...draft, [key]: change((draft[key] as Draft | undefined) ?? {}, fields) }
        : change(draft, fields);
    });
  return (
    <section class="group" aria-label={field.label}>
      <header>
        <button type="button" class="fold" aria-expanded={open} onClick={() => setOpen(!open)}>
          <Icon name="next" />
          {field.label}
        </button>
        {field.rule && <RuleButton id={field.rule} />}
      </header>
      <Problems texts={open ? field.problems : problemsIn([field])} />
      {open && <Fields fields={field.fields} edit={inner} />}
    </section>
  );
}
