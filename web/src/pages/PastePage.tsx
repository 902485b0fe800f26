/** Takes a list from another program, and shows each line that needs mending. */

import { useRef, useState } from "preact/hooks";
import { api } from "../api/client";
import type { Doubt, Pasted } from "../api/types";
import { go, link } from "../route";
import { useGame } from "../ui/context";
import { FileButton } from "../ui/FileButton";
import { Chips, Problems } from "../ui/rules";
import { complain, messageOf } from "../ui/toasts";
import { ArmySummary } from "./ArmySummary";
import { Page } from "./Page";

const TYPING_MS = 250;

export function PastePage() {
  const { game } = useGame();
  const [text, setText] = useState("");
  const [pasted, setPasted] = useState<Pasted | null>(null);
  const [fault, setFault] = useState("");
  const latest = useRef(0);

  const read = async (list: Blob, wait = 0) => {
    const turn = ++latest.current;
    await new Promise((done) => setTimeout(done, wait));
    if (turn !== latest.current) return;
    const found = list.size ? await api.readList(game.id, list).catch(messageOf) : "";
    if (turn !== latest.current) return;
    setPasted(typeof found === "string" ? null : found);
    setFault(typeof found === "string" ? found : "");
    if (typeof found !== "string") setText(found.reading.text);
  };
  const change = (typed: string, wait = 0) => {
    setText(typed);
    void read(new Blob([typed]), wait);
  };
  const mend = ({ line }: Doubt, mended: string) =>
    change(
      text
        .split("\n")
        .flatMap((old, n) => (n + 1 !== line ? [old] : mended ? [mended] : []))
        .join("\n"),
    );
  const drop = (event: DragEvent) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void read(file);
  };
  const keep = ({ reading }: Pasted) =>
    api.saveArmy(game.id, undefined, reading.draft).then(({ id }) => go("armies", game.id, id), complain);

  return (
    <Page title="Paste a list" back={link("armies", game.id)}>
      <div class="two-up">
        <section class="box" aria-label="The list">
          <div class="row">
            <p class="muted grow">Paste or drop a list from {game.list_makers}.</p>
            <FileButton label="Open a file" onFile={read} />
          </div>
          <textarea
            class="listed"
            aria-label="Your list"
            rows={pasted ? 12 : 20}
            spellcheck={false}
            value={text}
            onInput={(event) => change(event.currentTarget.value, TYPING_MS)}
            onDrop={drop}
          />
          <Problems texts={fault ? [fault] : []} />
        </section>
        {pasted && (
          <section class="box" aria-label="What was read" aria-live="polite">
            <div class="row">
              <h2 class="grow">{pasted.check.name}</h2>
              <button type="button" class="primary" onClick={() => keep(pasted)}>
                Keep this army
              </button>
            </div>
            {pasted.reading.doubts?.map((doubt) => (
              <DoubtView key={`${doubt.line} ${doubt.text} ${doubt.reason}`} doubt={doubt} mend={mend} />
            ))}
            {!pasted.reading.doubts?.length && <p class="good">Every line was understood.</p>}
            <ArmySummary army={pasted} />
            <Chips labels={(pasted.check.notes ?? []).map((note) => ({ text: note, tone: "warn" }))} />
          </section>
        )}
      </div>
    </Page>
  );
}

function DoubtView({ doubt, mend }: { doubt: Doubt; mend: (doubt: Doubt, mended: string) => void }) {
  return (
    <fieldset class="doubt" aria-label={`Line ${doubt.line}`}>
      <p>
        <b>Line {doubt.line}.</b> {doubt.reason}
      </p>
      <input
        type="text"
        aria-label={`Edit line ${doubt.line}`}
        defaultValue={doubt.text}
        onChange={(event) => mend(doubt, event.currentTarget.value)}
      />
      <div class="tags">
        {doubt.fixes?.map(({ label, text }) => (
          <button type="button" key={label} onClick={() => mend(doubt, text)}>
            {label}
          </button>
        ))}
        <button type="button" class="quiet" onClick={() => mend(doubt, "")}>
          Drop the line
        </button>
      </div>
    </fieldset>
  );
}
