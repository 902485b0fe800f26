import { useState } from "preact/hooks";
import type { Passage, Review as Stretch } from "../api/types";
import { useMatch } from "../match/context";
import { Icon, SeatMark } from "../ui/Icon";
import { percent } from "../ui/numbers";
import { complain } from "../ui/toasts";
import { ChanceChart } from "./ChanceChart";
import "./analysis.css";

const TURNING_POINTS = 4;
const LEAST_SWING = 0.04;

const swing = ({ before, after }: Passage) => after - before;
const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);

/** How a finished game went. It is worked out on request, a stretch at a time. */
export function Review() {
  const { live } = useMatch();
  const [passages, setPassages] = useState<Passage[]>([]);
  const [done, setDone] = useState<number | null>(null);
  const work = async () => {
    let found: Passage[] = [];
    setDone(0);
    try {
      for (let step: number | null = 0; step !== null; ) {
        const part: Stretch | undefined = await live.ask("review", { step });
        if (!part) return setDone(null);
        found = [...found, ...part.passages];
        step = part.next;
        setPassages(found);
        setDone(step === null ? 1 : step / part.steps);
      }
    } catch (error) {
      complain(error);
      setDone(null);
    }
  };
  if (done === null)
    return (
      <button type="button" onClick={work}>
        <Icon name="idea" />
        Review the game
      </button>
    );
  return (
    <section class="review" aria-label="Review" aria-busy={done < 1}>
      {done < 1 && <progress aria-label="Reviewing" value={done} />}
      {passages.length > 0 && <ChanceChart passages={passages} />}
      {done === 1 && (passages.length ? <Findings passages={passages} /> : <p>It ended during set-up.</p>)}
    </section>
  );
}

function Findings({ passages }: { passages: Passage[] }) {
  const { playback } = useMatch();
  const dice = sum(passages.map((each) => each.dice));
  const causes = {
    "Armies and set-up": (passages[0]?.before ?? 0.5) - 0.5,
    Dice: dice,
    Decisions: sum(passages.map(swing)) - dice,
  };
  const turns = passages
    .filter((each) => Math.abs(swing(each)) >= LEAST_SWING)
    .sort((a, b) => Math.abs(swing(b)) - Math.abs(swing(a)))
    .slice(0, TURNING_POINTS)
    .sort((a, b) => a.step - b.step);
  return (
    <>
      <h3>What decided it</h3>
      <dl class="causes">
        {Object.entries(causes).map(([cause, change]) => (
          <div key={cause}>
            <dt>{cause}</dt>
            <dd>
              <Gain change={change} />
            </dd>
          </div>
        ))}
      </dl>
      <small class="muted">
        Points of winning chance, as the bots judge it. Decisions are all that the dice do not explain.
      </small>
      {turns.length > 0 && <h3>Turning points</h3>}
      <div class="choices">
        {turns.map((turn) => (
          <button
            type="button"
            key={turn.step}
            aria-pressed={playback.shown.value > turn.frames[0] && playback.shown.value <= turn.frames[1]}
            onClick={() => playback.seek(turn.frames[1])}
          >
            <span class="grow">
              {turn.text}
              <small>
                Round {turn.round}, mostly{" "}
                {Math.abs(turn.dice) > Math.abs(swing(turn) - turn.dice) ? "dice" : "play"}:{" "}
                <Shift passage={turn} />
              </small>
            </span>
          </button>
        ))}
      </div>
    </>
  );
}

function Gain({ change }: { change: number }) {
  const { sides } = useMatch();
  const [seat, points] = [change < 0 ? 1 : 0, Math.round(Math.abs(change) * 100)];
  if (!points) return <>Even</>;
  return (
    <span class={`seat-${seat}`}>
      <b>+{points}</b> <SeatMark seat={seat} /> {sides[seat]}
    </span>
  );
}

function Shift({ passage }: { passage: Passage }) {
  const seat = swing(passage) < 0 ? 1 : 0;
  const own = (chance: number) => percent(seat ? 1 - chance : chance);
  return (
    <>
      {useMatch().sides[seat]} from {own(passage.before)} to {own(passage.after)}
    </>
  );
}
