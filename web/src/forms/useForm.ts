import { useEffect, useMemo, useState } from "preact/hooks";
import type { Draft, Form } from "../api/types";
import { complain } from "../ui/toasts";

type Change = (draft: Draft, latest?: Form) => Draft;
export type Edit = (change: Change) => Promise<void>;

/** Sends edits one at a time, each made to the draft that the last one returned. */
export function useForm(initial: Draft, fill: (draft: Draft, edited: boolean) => Promise<Form>) {
  const [form, setForm] = useState<Form | null>(null);
  const editor = useMemo(() => {
    let draft = initial;
    let latest: Form | undefined;
    let queue = Promise.resolve();
    const send = (change: Change, edited: boolean) => {
      queue = queue
        .then(() => fill(change(draft, latest), edited))
        .then((filled) => {
          [draft, latest] = [filled.draft, filled];
          setForm(filled);
        }, complain);
      return queue;
    };
    const edit: Edit = (change) => send(change, true);
    return { edit, load: () => void send((same) => same, false), settled: () => queue.then(() => draft) };
  }, []);
  useEffect(editor.load, [editor]);
  return { form, edit: editor.edit, settled: editor.settled };
}
