import type { Label } from "../api/types";
import { useGame } from "../ui/context";
import { Dialog } from "../ui/Dialog";
import { SeatMark } from "../ui/Icon";
import { RuleButton } from "../ui/rules";
import { useMatch } from "./context";

/** Every track that has this label, and how each comes about. */
export function Scores({ label, onClose }: { label: Label; onClose: () => void }) {
  const { playback, sides } = useMatch();
  const title = useGame().rule(label.rule ?? "")?.name ?? label.text;
  const tracks = playback.tracks.value.filter((track) => track.label.text === label.text);
  return (
    <Dialog title={title} onClose={onClose}>
      {tracks.map(({ id, seat, value, details = [] }) => (
        <section key={id} class={`scores seat-${seat}`} aria-label={seat == null ? title : sides[seat]}>
          <h3 class="row">
            {seat != null && <SeatMark seat={seat} />}
            <span class="grow">{seat != null && sides[seat]}</span>
            <span class="gold">
              {value} {label.text}
            </span>
          </h3>
          <ul>
            {details.map(({ text, rule, tone, count }) => (
              <li key={text} class={`row ${count ? tone : "muted"}`}>
                {count != null && <b>{count}</b>}
                <span class="grow">{text}</span>
                {rule && <RuleButton id={rule} />}
              </li>
            ))}
          </ul>
        </section>
      ))}
    </Dialog>
  );
}
