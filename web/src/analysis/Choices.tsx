import { useEffect, useState } from "preact/hooks";
import type { Choice, Proposal } from "../api/types";
import { useMatch } from "../match/context";
import { nameOf } from "../match/scene";
import { percent } from "../ui/numbers";
import "./analysis.css";

// A player who takes the suggestion at once costs the server no search.
const PAUSE_MS = 400;
// A decision with nothing to weigh is answered sooner than this, and so flashes no cue.
const CUE_MS = 250;

const sameAnswer = (a: Proposal | null, b: Proposal) =>
  JSON.stringify(a?.answer) === JSON.stringify(b.answer);

/** The best few answers, looked for while a suggestion is on show. */
export function Choices() {
  const { live, aim, playback } = useMatch();
  const [choices, setChoices] = useState<Choice[] | null>(null);
  const [slow, setSlow] = useState(false);
  const wanted = aim.advised.value && aim.held.value;
  useEffect(() => {
    if (!wanted || choices) return;
    const ask = () => live.ask("choices", {}).catch(() => []); // the suggestion stands without them
    const timer = setTimeout(async () => setChoices((await ask()) ?? []), PAUSE_MS);
    const cue = setTimeout(() => setSlow(true), PAUSE_MS + CUE_MS);
    return () => [timer, cue].forEach(clearTimeout);
  }, [live, wanted, choices]);
  if (wanted && slow && !choices) return <small class="muted">Looking ahead…</small>;
  if (!wanted || !choices?.length) return null;
  return (
    <fieldset class="choices">
      <legend>Looking ahead, with your chance of winning</legend>
      {choices.map(({ proposal, chance }) => {
        const option = aim.options.value.find(({ id }) => id === proposal.answer.option);
        const target = nameOf(playback.items.value.get(option?.target ?? ""));
        return (
          <button
            type="button"
            key={JSON.stringify(proposal.answer)}
            aria-pressed={sameAnswer(aim.proposal.value, proposal)}
            onClick={() => aim.show(proposal)}
          >
            <span class="grow">
              {target && !option?.label.includes(target) ? `${option?.label}: ${target}` : option?.label}
              <small>{proposal.reason}</small>
            </span>
            <b>{percent(chance)}</b>
          </button>
        );
      })}
    </fieldset>
  );
}
