import { useEffect, useRef } from "preact/hooks";
import type { Chart, Draft } from "../api/types";
import { ChartView } from "../forms/Charts";
import { Fields } from "../forms/Fields";
import { GridView } from "../forms/GridView";
import { useForm } from "../forms/useForm";
import { Chips, WorkingOut } from "../ui/rules";
import { companions } from "./api";
import { ControlView } from "./Controls";
import { useSession } from "./session";

// The form opens with the attacker, the target and the kind of attack.
const CHOICES = 3;
const NOTES_IN_A_GIST = 2;

/** `wanted` holds those three, and outlasts the tab. The rest starts afresh from the units as they stand. */
export function Attack({ wanted }: { wanted: Draft }) {
  const { session } = useSession();
  return session.offline.value ? (
    <p class="muted">The odds need a connection to the server.</p>
  ) : (
    <AttackForm wanted={wanted} />
  );
}

function AttackForm({ wanted }: { wanted: Draft }) {
  const { session, desk } = useSession();
  const { form, edit } = useForm({ ...wanted }, async (draft) => {
    const filled = await companions.attack(session.id, draft);
    for (const { key } of filled.fields.slice(0, CHOICES)) wanted[key] = filled.draft[key];
    return filled;
  });
  const seen = useRef(desk.version);
  useEffect(() => {
    if (seen.current !== desk.version) void edit((same) => same);
    seen.current = desk.version;
  }, [desk.version, edit]);
  if (!form) return <p class="muted">Working out the odds…</p>;
  const { fields, problems = [], charts = [], grids = [], notes = [] } = form;
  // A game gives the dice needed as its first table, or else as the working of a chart.
  const [needed, ...tables] = grids;
  const worked = charts.find(({ working }) => working?.length);
  const target = desk.panels.find(({ card }) => card?.piece === form.draft.target);
  return (
    <div class="attack">
      <div class="pane who">
        <Fields fields={fields.slice(0, CHOICES)} edit={edit} />
      </div>
      <section class="pane gist" aria-label="The dice" aria-live="polite">
        <Chips labels={problems.map((problem) => ({ ...problem, tone: "bad" }))} />
        {needed ? <GridView grid={needed} /> : worked && <Gist chart={worked} />}
      </section>
      <div class="situation">
        {target && (
          // It shuts when the target falls, so that one tap too many does not hurt the next.
          <details key={target.id} class="pane">
            <summary>Mark wounds on {target.title.text}</summary>
            <div class="controls">
              {target.controls.map(
                (control) =>
                  control.type === "dial" &&
                  !control.minor && <ControlView key={control.key} control={control} explained={false} />,
              )}
            </div>
          </details>
        )}
        <Fields fields={fields.slice(CHOICES)} edit={edit} />
      </div>
      {charts.length > 0 && (
        <section class="pane" aria-label="Odds">
          {charts.map((chart) => (
            <ChartView key={chart.title} chart={chart} />
          ))}
          {tables.map((grid) => (
            <GridView key={grid.title} grid={grid} />
          ))}
          <Chips labels={notes} />
        </section>
      )}
    </div>
  );
}

function Gist({ chart: { notes = [], working = [] } }: { chart: Chart }) {
  return (
    <>
      <Chips labels={notes.slice(0, NOTES_IN_A_GIST)} />
      {working.map((each, n) => (
        <div key={n} class="needed">
          <WorkingOut working={each} />
        </div>
      ))}
    </>
  );
}
