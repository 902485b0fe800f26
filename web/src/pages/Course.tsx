/** The scenarios to learn a game by, in order. */

import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { GameInfo, Scenario } from "../api/types";
import { go, link } from "../route";
import { useGame } from "../ui/context";
import { Icon } from "../ui/Icon";
import { complain } from "../ui/toasts";
import { lastChoices, remember } from "./choices";

export const courseOf = (game: GameInfo) =>
  game.course.flatMap((wanted) => game.scenarios.filter(({ id }) => id === wanted));

const finished = (game: string) => lastChoices.value[game]?.finished ?? [];

export function noteFinished(game: string, scenario: string) {
  remember(game, { finished: [...new Set([...finished(game), scenario])] });
}

export function Course() {
  const { game } = useGame();
  const course = courseOf(game);
  if (!course.length) return null;
  return (
    <nav class="course" aria-label="The order to learn in">
      {course.map((scenario, n) => {
        const done = finished(game.id).includes(scenario.id) && <Icon name="check" />;
        return scenario.lesson ? (
          <LessonButton key={scenario.id} lesson={scenario} done={!!done} />
        ) : (
          <a
            key={scenario.id}
            class="button"
            title={scenario.summary}
            href={link("new", game.id, "bot", scenario.id)}
          >
            {done}
            <span class="muted">{n === 1 ? "Then" : "then"}</span> {scenario.name}
          </a>
        );
      })}
    </nav>
  );
}

export function NextInCourse({ after }: { after: string }) {
  const { game } = useGame();
  const next = courseOf(game).find((_, n, course) => course[n - 1]?.id === after);
  return next ? (
    <a class="button primary lesson" href={link("new", game.id, "bot", next.id)}>
      Next: {next.name}
    </a>
  ) : null;
}

function LessonButton({ lesson, done }: { lesson: Scenario; done: boolean }) {
  const { game } = useGame();
  const [starting, setStarting] = useState(false);
  const start = () => {
    setStarting(true);
    api
      .start({
        game: game.id,
        scenario: lesson.id,
        armies: lesson.armies,
        seats: [{}, { bot: game.bots[0] }],
      })
      .then((table) => go("match", table.id), complain)
      .finally(() => setStarting(false));
  };
  return (
    <button type="button" class="lesson" title={lesson.summary} disabled={starting} onClick={start}>
      <Icon name={done ? "check" : "idea"} />
      Learn: {lesson.name}
    </button>
  );
}
