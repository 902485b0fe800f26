import { useEffect, useState } from "preact/hooks";
import { Fields } from "../forms/Fields";
import { useForm } from "../forms/useForm";
import { IconButton } from "../ui/Icon";
import { Chips, RuleButton } from "../ui/rules";
import { useMatch } from "./context";

/** Not a dialog, as a ruling may need a place picked on the table. */
export function RulingPanel({ onClose }: { onClose: () => void }) {
  const { live, aim, sides } = useMatch();
  const start = { target: aim.inspected.peek() ?? live.decision.peek()?.piece ?? "" };
  const { form, edit, settled } = useForm(start, async (draft) => {
    const filled = await live.ask("ruling-form", { draft });
    if (!filled) throw new Error("The game had moved on elsewhere. Look again before you make a ruling.");
    return filled;
  });
  const [agreed, setAgreed] = useState(false);
  const { seats, decision } = live.update.value;
  const other = 1 - (decision?.seat ?? 0);
  const needsConsent = !seats[other]?.bot;
  const spot = form?.fields.find((field) => field.type === "spot")?.key;

  useEffect(() => {
    aim.cancel();
    aim.picker.value = (at) => spot && void edit((draft) => ({ ...draft, [spot]: at }));
    return () => {
      aim.picker.value = null;
    };
  }, [aim, edit, spot]);

  const apply = async () => (await live.send("ruling", { draft: await settled() })) && onClose();
  return (
    <section class="dock panel" aria-label="Table ruling">
      <header class="prompt">
        <h2 class="grow">Table ruling</h2>
        <RuleButton id="table-ruling" />
        <IconButton icon="close" label="Cancel" onClick={onClose} />
      </header>
      {form && <Fields fields={form.fields} edit={edit} />}
      <Chips labels={form?.problems?.map((problem) => ({ ...problem, tone: "warn" })) ?? []} />
      <footer class="pinned">
        {needsConsent && (
          <label class="check">
            <input type="checkbox" checked={agreed} onChange={() => setAgreed(!agreed)} />
            {sides[other]} agrees
          </label>
        )}
        <button
          type="button"
          class="primary grow"
          disabled={!form || !!form.problems?.length || (needsConsent && !agreed)}
          onClick={apply}
        >
          Make the ruling
        </button>
      </footer>
    </section>
  );
}
