import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { Form } from "../api/types";
import { ChartView } from "../forms/Charts";
import { Fields } from "../forms/Fields";
import { Totals } from "../forms/Totals";
import { useForm } from "../forms/useForm";
import { useGame } from "../ui/context";
import { WithGame } from "../ui/game";
import { wide } from "../ui/media";
import { Chips } from "../ui/rules";
import { Page } from "./Page";

export function OddsPage() {
  const { game } = useGame();
  const { form, edit } = useForm({}, (draft) => api.form(game.id, "odds", draft));
  return (
    <Page title={`${game.name}: odds`}>
      {form && (
        <WithGame game={game} ownRules={form.own_rules}>
          <div class="odds">
            <Fields fields={form.fields} edit={edit} />
            <Results form={form} />
          </div>
        </WithGame>
      )}
    </Page>
  );
}

/** A phone has room for one chart at a time. */
function Results({ form: { charts = [], totals = [], problems = [] } }: { form: Form }) {
  const [wanted, want] = useState(0);
  const shown = Math.min(wanted, charts.length - 1);
  const tabbed = !wide.value && charts.length > 1;
  return (
    <section class={`results ${tabbed ? "tabbed" : ""}`} aria-label="Odds" aria-live="polite">
      <Chips labels={problems.map((problem) => ({ ...problem, tone: "bad" }))} />
      {totals.length > 0 && <Totals totals={totals} />}
      {tabbed && (
        <div class="chart-tabs">
          {charts.map(({ title }, n) => (
            <button type="button" key={n} aria-pressed={n === shown} onClick={() => want(n)}>
              {title}
            </button>
          ))}
        </div>
      )}
      {charts.map((chart, n) => (!tabbed || n === shown) && <ChartView key={n} chart={chart} />)}
    </section>
  );
}
