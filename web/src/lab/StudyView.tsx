import { useEffect, useRef, useState } from "preact/hooks";
import { api } from "../api/client";
import type { Draft } from "../api/types";
import { Page } from "../pages/Page";
import { go, link } from "../route";
import { useGame } from "../ui/context";
import { Icon } from "../ui/Icon";
import { complain, messageOf } from "../ui/toasts";
import { lab, type Report, type Study } from "./api";
import { Games } from "./Games";
import { SheetView } from "./SheetView";
import { isActive, progressOf, whole } from "./words";

const POLL_MS = 700;

export function StudyView({ first }: { first: Study }) {
  const { game } = useGame();
  const [study, setStudy] = useState(first);
  const [trouble, setTrouble] = useState("");
  const { standing, report } = study;
  const { id } = standing;
  const active = isActive(standing);

  useEffect(() => {
    if (!active) return;
    let isWanted = true;
    const poll = async () => {
      try {
        const latest = await lab.study(id);
        if (isWanted) setStudy(latest);
        setTrouble("");
      } catch (error) {
        setTrouble(messageOf(error));
      }
      if (isWanted) timer = setTimeout(poll, POLL_MS);
    };
    let timer = setTimeout(poll, POLL_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [id, active]);

  return (
    <Page title={standing.title} back={link("lab", game.id)}>
      <section class="box" aria-label="Progress">
        <div class="row">
          <p class="grow">
            {progressOf(standing)}
            <TimeLeft study={study} />
          </p>
          {standing.state !== "done" && (
            <button
              type="button"
              onClick={() => (active ? lab.stop : lab.resume)(id).then(setStudy, complain)}
            >
              <Icon name={active ? "pause" : "play"} />
              {active ? "Stop" : "Resume"}
            </button>
          )}
          {!!standing.more && (
            <button type="button" onClick={() => lab.extend(id).then(setStudy, complain)}>
              <Icon name="play" />
              Play {whole(standing.more)} more
            </button>
          )}
        </div>
        {standing.state !== "done" && (
          <progress aria-label="Games played" max={standing.planned} value={standing.games} />
        )}
        {(trouble || standing.notice) && (
          <p class="warn" role="alert">
            {trouble || standing.notice}
          </p>
        )}
        {report && <Verdict report={report} isFinal={standing.state === "done"} />}
      </section>
      {report && (
        <div class="lab-sheets">
          {Object.entries(report.tables).map(([name, sheet]) => (
            <SheetView key={name} sheet={sheet} onDownload={() => lab.download(id, name).catch(complain)} />
          ))}
        </div>
      )}
      {!!standing.games && <Games id={id} games={standing.games} />}
    </Page>
  );
}

/** By the pace since this page first saw a game played. */
function TimeLeft({ study: { standing } }: { study: Study }) {
  const start = useRef<{ at: number; games: number } | null>(null);
  const { games = 0, planned, state, kind } = standing;
  if (state !== "running" || !games) start.current = null;
  else start.current ??= { at: Date.now(), games };
  if (!start.current || games === start.current.games) return null;
  const seconds =
    (((Date.now() - start.current.at) / 1000) * (planned - games)) / (games - start.current.games);
  const time = seconds < 90 ? `${5 * Math.ceil(seconds / 5)} s` : `${whole(seconds / 60)} minutes`;
  return (
    <span class="muted">
      {" "}
      · {kind === "what-if" ? "up to" : "about"} {time} to go
    </span>
  );
}

function Verdict({ report, isFinal }: { report: Report; isFinal: boolean }) {
  const { game } = useGame();
  const { verdict, army, bots, errors, not_applied, setting, warnings = [] } = report;
  const manual = Object.entries(not_applied);
  const [keeping, setKeeping] = useState(false);
  const keep = async (draft: Draft) => {
    setKeeping(true);
    try {
      go("armies", game.id, (await api.saveArmy(game.id, undefined, draft)).id);
    } catch (error) {
      complain(error);
      setKeeping(false);
    }
  };
  return (
    <>
      <div class="lab-verdict">
        {verdict.map((line, n) => (
          <p key={n}>
            {!n && !isFinal && <span class="muted">So far: </span>}
            {line}
          </p>
        ))}
      </div>
      {army && (
        <div class="row">
          <button type="button" disabled={keeping} onClick={() => keep(army)}>
            <Icon name="shield" />
            Keep this list
          </button>
        </div>
      )}
      {errors > 0 && <p class="bad">Games that failed, and are left out: {whole(errors)}.</p>}
      <p class="muted">
        {setting} Played by {[...new Set(bots)].join(" and ")}. People may do otherwise. Intervals are 95%.
        {!manual.length && " Every rule of these armies was applied."}
      </p>
      {warnings.map((warning) => (
        <p class="warn" key={warning}>
          {warning}
        </p>
      ))}
      {manual.map(([name, rules]) => (
        <details key={name}>
          <summary class="warn">
            Rules not applied for {name}: {rules.length}
          </summary>
          <p class="muted">{rules.join("; ")}.</p>
        </details>
      ))}
    </>
  );
}
