import { useRef } from "preact/hooks";
import { api } from "../api/client";
import type { Army, Draft } from "../api/types";
import { Fields } from "../forms/Fields";
import { Totals, TotalsContext } from "../forms/Totals";
import { useForm } from "../forms/useForm";
import { go, link } from "../route";
import { useGame } from "../ui/context";
import { WithGame } from "../ui/game";
import { Loaded } from "../ui/Loaded";
import { Chips } from "../ui/rules";
import { remember } from "./choices";
import { Page } from "./Page";

export function BuilderPage({ id }: { id: string }) {
  const { game } = useGame();
  return (
    <Page title="Army builder" back={link("armies", game.id)}>
      <Loaded load={() => api.armies(game.id)}>
        {(armies) => <Builder army={armies.find((army) => army.id === id)} />}
      </Loaded>
    </Page>
  );
}

/** Saves after every edit. The first edit of a built-in army makes a copy. */
function Builder({ army }: { army?: Army }) {
  const { game } = useGame();
  const savedAs = useRef(army?.built_in ? undefined : army?.id);
  const start = army?.built_in
    ? { ...army.draft, name: `${army.check.name} (copy)`, summary: "" }
    : army?.draft;
  const { form, edit, settled } = useForm(start ?? {}, async (draft: Draft, edited) => {
    if (edited) {
      savedAs.current = (await api.saveArmy(game.id, savedAs.current, draft)).id;
      if (location.hash.startsWith(link("armies", game.id, "")))
        history.replaceState(null, "", link("armies", game.id, savedAs.current));
    }
    return api.form(game.id, "army", draft);
  });
  if (!form) return null;
  const play = async () => {
    await settled();
    remember(game.id, { armies: [savedAs.current ?? army?.id] });
    go("new", game.id, "bot");
  };
  const { fields, totals = [], problems = [], notes = [], lenient } = form;
  return (
    <WithGame game={game} ownRules={form.own_rules}>
      <Chips labels={notes.map((note) => ({ ...note, tone: "warn" }))} />
      <div class="builder">
        <TotalsContext.Provider value={totals}>
          <Fields fields={fields} edit={edit} roomy />
        </TotalsContext.Provider>
      </div>
      <div class="builder-bar">
        <Chips labels={problems.map((problem) => ({ ...problem, tone: "bad" }))} />
        <Totals totals={totals} />
        <small>
          {!problems.length && <div class="good">Legal</div>}
          {savedAs.current && <div>Saved</div>}
        </small>

        <button type="button" class="primary" disabled={problems.length > 0 && !lenient} onClick={play}>
          Play with it
        </button>
      </div>
    </WithGame>
  );
}
