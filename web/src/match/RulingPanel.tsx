import { useEffect, useState } from "preact/hooks";
import type { Draft } from "../api/types";
import { Fields } from "../forms/Fields";
import { useForm } from "../forms/useForm";
import { useGame } from "../ui/context";
import { IconButton } from "../ui/Icon";
import { Chips, RuleButton } from "../ui/rules";
import { stored } from "../ui/stored";
import { useMatch } from "./context";

// How each manual rule was last applied, so that using it again takes two taps.
const lastApplied = stored<Record<string, Draft>>("rulings", {});

/** Not a dialog, as a ruling may need a place picked on the table. `ground` is the manual rule to apply. */
export function RulingPanel({ ground, onClose }: { ground: string; onClose: () => void }) {
  const { live, aim, sides } = useMatch();
  const { rule } = useGame();
  const start = {
    ...lastApplied.peek()[ground],
    ground,
    target: aim.inspected.peek() ?? live.decision.peek()?.piece ?? "",
  };
  const { form, edit, settled } = useForm(start, async (draft) => {
    const filled = await live.ask("ruling-form", { draft });
    if (!filled) throw new Error("The game had moved on elsewhere. Look again before you make a ruling.");
    return filled;
  });
  const [agreed, setAgreed] = useState(false);
  const { seats, decision } = live.update.value;
  const other = 1 - (decision?.seat ?? 0);
  const { yours } = live.table;
  const needsConsent = yours.length === 2 && seats.every(({ bot }) => !bot);
  const pleads = seats.some(({ bot }, seat) => !bot && !yours.includes(seat));
  const applied = rule(String(form?.draft.ground ?? ""));
  const spot = form?.fields.find((field) => field.type === "spot")?.key;

  useEffect(() => {
    aim.cancel();
    aim.picker.value = (at) => spot && void edit((draft) => ({ ...draft, [spot]: at }));
    return () => {
      aim.picker.value = null;
    };
  }, [aim, edit, spot]);

  const apply = async () => {
    const draft = await settled();
    if (!(await live.send("ruling", { draft }))) return;
    if (applied) lastApplied.value = { ...lastApplied.value, [applied.id]: draft };
    onClose();
  };
  return (
    <section class="dock panel" aria-label="Table ruling">
      <header class="prompt">
        <h2 class="grow">Table ruling</h2>
        <RuleButton id="table-ruling" />
        <IconButton icon="close" label="Cancel" onClick={onClose} />
      </header>
      {applied && <p class="hint">{applied.summary}</p>}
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
          {pleads ? "Propose the ruling" : "Make the ruling"}
        </button>
      </footer>
    </section>
  );
}
