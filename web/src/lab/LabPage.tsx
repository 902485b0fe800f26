import "./lab.css";
import { useState } from "preact/hooks";
import { api } from "../api/client";
import { Page } from "../pages/Page";
import { link } from "../route";
import { useGame } from "../ui/context";
import { Confirm } from "../ui/Dialog";
import { IconButton } from "../ui/Icon";
import { Loaded } from "../ui/Loaded";
import { complain } from "../ui/toasts";
import { lab, type Standing } from "./api";
import { StudyForm } from "./StudyForm";
import { StudyView } from "./StudyView";
import { KINDS, progressOf } from "./words";

export function LabPage({ study }: { study?: string }) {
  const { game } = useGame();
  if (study) return <Loaded load={() => lab.study(study)}>{(first) => <StudyView first={first} />}</Loaded>;
  return (
    <Page title={`${game.name} lab`}>
      <Loaded load={() => api.armies(game.id)}>{(armies) => <StudyForm armies={armies} />}</Loaded>
      <Loaded load={() => lab.studies(game.id)}>
        {(studies, reload) => studies.length > 0 && <Saved studies={studies} reload={reload} />}
      </Loaded>
    </Page>
  );
}

function Saved({ studies, reload }: { studies: Standing[]; reload: () => void }) {
  const { game } = useGame();
  const [doomed, setDoomed] = useState<Standing | null>(null);
  return (
    <section>
      <h2>Your studies</h2>
      <ul class="saved">
        {studies.map((study) => (
          <li key={study.id}>
            <a href={link("lab", game.id, study.id)}>
              <b>{study.title}</b>
              <small>
                {KINDS[study.kind].name} · {progressOf(study)} ·{" "}
                {new Date(study.created * 1000).toLocaleString([], {
                  dateStyle: "medium",
                  timeStyle: "short",
                })}
              </small>
            </a>
            <IconButton icon="trash" label="Delete this study" onClick={() => setDoomed(study)} />
          </li>
        ))}
      </ul>
      {doomed && (
        <Confirm
          title="Delete this study?"
          verb="Delete"
          onClose={() => setDoomed(null)}
          onConfirm={() => lab.delete(doomed.id).then(reload, complain)}
        >
          “{doomed.title}” and its results will be gone for good.
        </Confirm>
      )}
    </section>
  );
}
