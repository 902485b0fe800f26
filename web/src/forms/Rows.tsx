import { useContext, useState } from "preact/hooks";
import type { Addition, Draft, FieldOf, Row } from "../api/types";
import { CardBody, CardTitle } from "../ui/CardView";
import { Dialog } from "../ui/Dialog";
import { Icon, IconButton } from "../ui/Icon";
import { wide } from "../ui/media";
import { Problems, RuleButton } from "../ui/rules";
import { Fields } from "./Fields";
import { Listing } from "./Listing";
import { Totals, TotalsContext } from "./Totals";
import { current, type Edit, problemsIn } from "./useForm";

const MOST_AS_BUTTONS = 2;

const nameOf = ({ card, title }: Row | Addition) => card?.name ?? title ?? "";

/** Whether a row is so long that a list of them is easier to use with only one open. */
const isLong = ({ card, fields }: Row) =>
  !!card?.lines?.length ||
  fields.length > 2 ||
  fields.some(({ type }) => type === "rows" || type === "group");

/** A list. What adds to it is above it, beside it or in a sheet, and so stays put as the list grows. */
export function RowsField({ field, edit, roomy }: { field: FieldOf<"rows">; edit: Edit; roomy?: boolean }) {
  const { rows, additions } = field;
  const totals = useContext(TotalsContext);
  const [opened, open] = useState<number | null>(rows.length === 1 ? 0 : null);
  const [adding, setAdding] = useState(false);
  const change = (how: (drafts: Draft[], latest: FieldOf<"rows">) => Draft[]) =>
    edit((draft, latest) => ({
      ...draft,
      [field.key]: how((draft[field.key] as Draft[] | undefined) ?? [], current(field, latest)),
    }));
  const add = (wanted: Addition) =>
    change((drafts, latest) => {
      open(drafts.length);
      const same = latest.additions.find(
        (each) => nameOf(each) === nameOf(wanted) && each.heading === wanted.heading,
      );
      return [...drafts, (same ?? wanted).draft];
    });
  const remove = (index: number) =>
    change((drafts) => {
      open((now) => (now === null || now === index ? null : now - Number(now > index)));
      return drafts.filter((_, n) => n !== index);
    });
  const editRow =
    (index: number): Edit =>
    (how) =>
      change((drafts, latest) => {
        const fields = latest.rows[index]?.fields ?? [];
        const changed = how(drafts[index] ?? {}, fields);
        const taken = fields.filter(
          (each) => each.type === "toggle" && each.exclusive && !each.value && changed[each.key],
        );
        const cleared = Object.fromEntries(taken.map(({ key }) => [key, false]));
        return drafts.map((draft, n) => (n === index ? changed : { ...draft, ...cleared }));
      });

  const hasCards = additions.some(({ card }) => card);
  const asButtons = !hasCards && additions.length <= MOST_AS_BUTTONS;
  const beside = roomy && hasCards && wide.value;
  const catalogue = <Catalogue field={field} add={add} />;
  return (
    <div class={`rows-field ${beside ? "with-catalogue" : ""}`}>
      <section aria-label={field.label}>
        <header>
          <h2>{field.label}</h2>
          {field.rule && <RuleButton id={field.rule} />}
          <span class="grow" />
          {asButtons &&
            additions.map((each) => (
              <button
                type="button"
                key={nameOf(each)}
                disabled={!!each.barred}
                title={each.barred}
                onClick={() => add(each)}
              >
                <Icon name="plus" />
                {nameOf(each) || "Add"}
              </button>
            ))}
          {!asButtons && !beside && (
            <button
              type="button"
              class={hasCards ? "primary" : ""}
              aria-label={`Add to ${field.label}`}
              onClick={() => setAdding(true)}
            >
              <Icon name="plus" />
              Add
            </button>
          )}
        </header>
        <Problems texts={field.problems} />
        {!rows.length && <p class="muted">None yet.</p>}
        {rows.map((row, index) => (
          <RowView
            key={index}
            row={row}
            edit={editRow(index)}
            open={rows.some(isLong) ? opened === index : undefined}
            toggle={() => open(opened === index ? null : index)}
            remove={() => remove(index)}
          />
        ))}
      </section>
      {beside && (
        <section class="catalogue" aria-label="Add">
          <header>
            <h2>Add</h2>
          </header>
          {catalogue}
        </section>
      )}
      {adding && (
        <Dialog
          title={field.label}
          onClose={() => setAdding(false)}
          tall
          footer={totals.length ? <Totals totals={totals} /> : `${rows.length} in the list`}
        >
          {catalogue}
        </Dialog>
      )}
    </div>
  );
}

interface RowProps {
  row: Row;
  edit: Edit;
  /** Not given for a row that does not fold. */
  open?: boolean;
  toggle: () => void;
  remove: () => void;
}

function RowView({ row, edit, open, toggle, remove }: RowProps) {
  const { card, fields } = row;
  const title = card ? <CardTitle card={card} /> : <h3 class="grow">{row.title}</h3>;
  return (
    <article class="card" aria-label={nameOf(row)}>
      <header>
        {open === undefined ? (
          title
        ) : (
          <button type="button" class="fold" aria-expanded={open} onClick={toggle}>
            <Icon name="next" />
            {title}
          </button>
        )}
        <IconButton icon="trash" label={`Remove ${nameOf(row)}`} onClick={remove} />
      </header>
      {open === false ? (
        <Problems texts={problemsIn(fields)} />
      ) : (
        <>
          {card && <CardBody card={card} />}
          <Fields fields={fields} edit={edit} />
        </>
      )}
    </article>
  );
}

function Catalogue({ field, add }: { field: FieldOf<"rows">; add: (addition: Addition) => void }) {
  const words = (each: Addition) =>
    [nameOf(each), each.card?.subtitle, ...(each.card?.rules ?? []).map(({ text }) => text)].join(" ");
  return (
    <Listing entries={field.additions} words={words} layout="card-grid">
      {(each) => {
        const { card, barred } = each;
        const name = nameOf(each);
        const had = field.rows.filter((row) => nameOf(row) === name).length;
        return (
          <article key={name} class="card addition" aria-label={name}>
            <header>
              {card ? <CardTitle card={card} /> : <h3 class="grow">{name}</h3>}
              <b class="had">{had > 0 && `×${had}`}</b>
              <button
                type="button"
                class={barred ? "" : "primary"}
                aria-label={`Add ${name}`}
                onClick={() => add(each)}
              >
                <Icon name="plus" />
              </button>
            </header>
            {barred && (
              <small class="barred" title={barred}>
                {barred}
              </small>
            )}
            {card && <CardBody card={card} />}
          </article>
        );
      }}
    </Listing>
  );
}
