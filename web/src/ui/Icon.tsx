import { useContext } from "preact/hooks";
import { GameContext } from "./context";

const OWN: Record<string, string> = {
  home: "M3 11 12 3l9 8M6 9.5V20h12V9.5",
  back: "m14 5-7 7 7 7",
  next: "m10 5 7 7-7 7",
  undo: "M9 5 4 10l5 5M4 10h10a5.5 5.5 0 0 1 0 11h-3",
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "m6 6 12 12M18 6 6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  help: "M9 9a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1.2-1.5 2.4M12 17.5v.2",
  idea: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  book: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  bot: "M5 9h14v10H5zM12 9V5M9 13v1.5M15 13v1.5M2 13v3M22 13v3",
  people: "M8 11a3 3 0 1 0 0-6 3 3 0 0 0 0 6zM2 20c0-8 12-8 12 0M16 11a3 3 0 0 0 0-6M17 14c3 .5 5 2.5 5 6",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  shield: "M12 3 4 6c0 8 3 12 8 15 5-3 8-7 8-15z",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  play: "M7 4v16l13-8z",
  pause: "M8 5v14M16 5v14",
  turn: "M20 12a8 8 0 1 1-3-6.2M18 2v5h-5",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5 21 21",
  chart: "M4 20h16M7 16v-5M12 16V5M17 16V9",
  "turn-back": "M4 12a8 8 0 1 0 3-6.2M6 2v5h5",
  check: "m5 13 4 4L19 7",
  scales: "M12 4v16M7 20h10M5 7h14M5 7l-3 7h6zM19 7l-3 7h6z",
};

/** Path data for one of the game's icons, or one of the client's own. */
export function useArt() {
  const art = useContext(GameContext)?.game.art;
  return (name: string) => art?.[name] ?? OWN[name] ?? "";
}

export function Icon({ name }: { name: string }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={useArt()(name)} />
    </svg>
  );
}

interface ButtonProps {
  icon: string;
  label: string;
  onClick: () => void;
  disabled?: boolean;
}

export function IconButton({ icon, label, ...rest }: ButtonProps) {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}

/** Each side has a shape as well as a colour. */
export const SeatMark = ({ seat }: { seat: number }) => (
  <span class={`seat-mark seat-${seat}`} aria-hidden="true" />
);
