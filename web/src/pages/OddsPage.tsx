import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { Draft, Form, Label } from "../api/types";
import { ChartView } from "../forms/Charts";
import { Fields } from "../forms/Fields";
import { GridView } from "../forms/GridView";
import { csvOf, download, packed, unpacked } from "../forms/sharing";
import { Totals } from "../forms/Totals";
import { useForm } from "../forms/useForm";
import { link } from "../route";
import { CopyBox } from "../ui/CopyBox";
import { useGame } from "../ui/context";
import { WithGame } from "../ui/game";
import { Icon } from "../ui/Icon";
import { Loaded } from "../ui/Loaded";
import { wide } from "../ui/media";
import { Chips } from "../ui/rules";
import { complain } from "../ui/toasts";
import { Page } from "./Page";

/** `query` is the draft from a shared link. */
export function OddsPage({ query }: { query?: string }) {
  const { game } = useGame();
  const start = async () => (query ? await unpacked(query).catch(complain) : undefined) ?? {};
  return (
    <Page title={`${game.name}: odds`}>
      <Loaded load={start}>{(draft) => <Odds initial={draft} />}</Loaded>
    </Page>
  );
}

function Odds({ initial }: { initial: Draft }) {
  const { game } = useGame();
  const { form, edit, settled } = useForm(initial, (draft) => api.form(game.id, "odds", draft));
  const [shared, setShared] = useState("");
  if (!form) return <p class="muted">Working out the odds…</p>;
  const share = async () =>
    setShared(location.origin + location.pathname + link("odds", game.id, await packed(await settled())));
  // A heat map needs the whole width.
  const isMap = !form.charts?.length && !!form.grids?.length;
  return (
    <WithGame game={game} ownRules={form.own_rules}>
      <div class="row">
        <button type="button" onClick={share}>
          <Icon name="upload" />
          Share a link
        </button>
        <button
          type="button"
          disabled={!!form.problems?.length}
          onClick={() => download(csvOf(form), "odds.csv")}
        >
          <Icon name="download" />
          CSV
        </button>
      </div>
      <div class={isMap ? "odds-map" : "odds"}>
        <Fields fields={form.fields} edit={edit} />
        <Results form={form} />
      </div>
      {shared && <CopyBox title="A link to these odds" text={shared} onClose={() => setShared("")} />}
    </WithGame>
  );
}

/** A phone has room for one chart at a time. */
function Results({
  form: { charts = [], grids = [], totals = [], problems = [], notes = [] },
}: {
  form: Form;
}) {
  const [wanted, want] = useState(0);
  const views = [
    ...charts.map((chart) => ({ title: chart.title, view: <ChartView key={chart.title} chart={chart} /> })),
    ...grids.map((grid) => ({ title: grid.title, view: <GridView key={grid.title} grid={grid} /> })),
  ];
  const shown = Math.min(wanted, views.length - 1);
  const tabbed = !wide.value && views.length > 1;
  return (
    <section class={`results ${tabbed ? "tabbed" : ""}`} aria-label="Odds" aria-live="polite">
      <Chips labels={problems.map((problem) => ({ ...problem, tone: "bad" }))} />
      {totals.length > 0 && <Totals totals={totals} />}
      {tabbed && (
        <div class="chart-tabs">
          {views.map(({ title }, n) => (
            <button type="button" key={n} aria-pressed={n === shown} onClick={() => want(n)}>
              {title}
            </button>
          ))}
        </div>
      )}
      {views.map(({ view }, n) => (!tabbed || n === shown) && view)}
      <Chips labels={notes.filter(({ tone }) => tone !== "good" && tone !== "warn")} />
      <Folded title="Applied" labels={notes.filter(({ tone }) => tone === "good")} />
      <Folded title="Not applied" labels={notes.filter(({ tone }) => tone === "warn")} />
    </section>
  );
}

/** A few notes are shown at once, where there is room. More would push the results off the screen. */
function Folded({ title, labels }: { title: string; labels: Label[] }) {
  if (labels.length <= (wide.value ? 5 : 1)) return <Chips labels={labels} />;
  return (
    <details class="notes">
      <summary>
        {title} ({labels.length})
      </summary>
      <Chips labels={labels} />
    </details>
  );
}
