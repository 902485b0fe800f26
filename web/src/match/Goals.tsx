import { Chip } from "../ui/rules";
import { useMatch } from "./context";

/** What each side is playing for, such as its mission and the cards in its hand. */
export function Goals() {
  const { playback, sides } = useMatch();
  const goals = playback.notices.value.filter(({ kind }) => kind === "goal");
  if (!goals.length) return null;
  return (
    <div class="goals">
      {sides.map((name, seat) => (
        <section key={seat} class={`seat-${seat}`} aria-label={`Goals of ${name}`}>
          {goals.map(
            ({ id, label, seat: whose }) =>
              whose === seat && (
                <Chip
                  key={id}
                  label={{ ...label, text: label.text + (label.count ? ` +${label.count}` : "") }}
                />
              ),
          )}
        </section>
      ))}
    </div>
  );
}
