import { useEffect, useMemo, useState } from "preact/hooks";
import type { Draft, Field, Form } from "../api/types";
import { complain } from "../ui/toasts";

/** `latest` is the fields as the server last sent them, which after quick clicks are not those on screen. */
type Change = (draft: Draft, latest?: Field[]) => Draft;
export type Edit = (change: Change) => Promise<void>;

/** Sends edits one at a time, each made to the draft that the last one returned. */
export function useForm(initial: Draft, fill: (draft: Draft, edited: boolean) => Promise<Form>) {
  const [form, setForm] = useState<Form | null>(null);
  const editor = useMemo(() => {
    let draft = initial;
    let latest: Form | null = null;
    let queue = Promise.resolve();
    let waiting = 0;
    const send = (change: Change, edited: boolean) => {
      waiting += 1;
      queue = queue.then(async () => {
        try {
          latest = await fill(change(draft, latest?.fields), edited);
          draft = latest.draft;
        } catch (error) {
          complain(error);
          latest = structuredClone(latest); // a new identity puts the refused control back
        }
        // Showing a reply that later edits have overtaken would make controls jump back.
        if (--waiting === 0) setForm(latest);
      });
      return queue;
    };
    const edit: Edit = (change) => send(change, true);
    return { edit, load: () => void send((same) => same, false), settled: () => queue.then(() => draft) };
  }, []);
  useEffect(editor.load, [editor]);
  return { form, edit: editor.edit, settled: editor.settled };
}

/** Groups may have no key, so a field is known by its label too. */
export const identity = (field: Field) => (field.key ? `${field.type}/${field.key}` : field.label);

export const current = <Kind extends Field>(field: Kind, latest?: Field[]) =>
  (latest?.find((each) => identity(each) === identity(field)) as Kind | undefined) ?? field;

export function problemsIn(fields: Field[]): string[] {
  return fields.flatMap((field) => [
    ...(field.problems ?? []),
    ...(field.type === "group" ? problemsIn(field.fields) : []),
    ...(field.type === "rows" ? field.rows.flatMap((row) => problemsIn(row.fields)) : []),
  ]);
}
