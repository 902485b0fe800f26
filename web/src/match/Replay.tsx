import { useEffect } from "preact/hooks";
import { Review } from "../analysis/Review";
import { NextInCourse, noteFinished } from "../pages/Course";
import { link } from "../route";
import { IconButton } from "../ui/Icon";
import { RuleButton } from "../ui/rules";
import { useMatch } from "./context";
import { SpeedControl } from "./SpeedControl";

/** The result, and controls to go through the game again. */
export function Replay() {
  const { live, playback, sides } = useMatch();
  const { outcome, seats } = live.update.value;
  const people = seats.filter((seat) => !seat.bot).length;
  const { game, scenario, shared, yours } = live.table;
  const played = people > 0 && yours.length > 0;
  useEffect(() => {
    if (played) noteFinished(game, scenario);
  }, [game, scenario, played]);
  if (!outcome) return null;
  const frames = playback.frames.value;
  const shown = playback.shown.value;
  const playing = playback.playing.value;
  const verdict = () => {
    if (outcome.winner === null) return "A draw";
    if (yours.length === 1) return yours.includes(outcome.winner) ? "Victory" : "Defeat";
    if (people === 1 && played) return seats[outcome.winner]?.bot ? "Defeat" : "Victory";
    return `${sides[outcome.winner]} wins`;
  };
  const back = () => {
    const current = frames.findLastIndex((frame, n) => n < shown && frame.event);
    playback.seek(frames.findLastIndex((frame, n) => n < current && frame.event) + 1);
  };
  const play = () => {
    if (shown === frames.length) playback.seek(0);
    void playback.play();
  };
  const forward = () => {
    playback.stop();
    void playback.play(true);
  };
  return (
    <>
      <div class={`result seat-${outcome.winner}`} role="status">
        <h2>{verdict()}</h2>
        <p>
          {outcome.text} <RuleButton id={outcome.rule} />
        </p>
        <NextInCourse after={scenario} />
        <a
          class="button primary"
          href={link("new", game, shared ? "friend" : (["watch", "bot", "two"][people] ?? ""))}
        >
          Play again
        </a>
      </div>
      <fieldset class="row transport" aria-label="Replay">
        <IconButton icon="back" label="Previous step" disabled={!shown} onClick={back} />
        {playing ? (
          <IconButton icon="pause" label="Pause" onClick={() => playback.stop()} />
        ) : (
          <IconButton icon="play" label="Watch the replay" onClick={play} />
        )}
        <IconButton icon="next" label="Next step" disabled={shown === frames.length} onClick={forward} />
        <input
          type="range"
          class="grow"
          aria-label="Position in the game"
          max={frames.length}
          value={shown}
          onInput={(event) => playback.seek(event.currentTarget.valueAsNumber)}
        />
      </fieldset>
      <SpeedControl />
      <Review />
    </>
  );
}
