import type { Aim } from "./aim";
import type { Live } from "./live";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export const KEYS = [
  ["Arrows", "Aim a move or a placing, finely with Shift"],
  ["Enter", "Confirm"],
  ["Esc", "Cancel"],
  ["R", "Turn a piece right, or left with Shift"],
  ["1 to 6", "Type a die"],
  ["S", "Suggest"],
  ["U", "Undo"],
  ["Shift + click", "Add a waypoint to a move"],
];

export function listenForKeys(live: Live, aim: Aim) {
  const listener = (event: KeyboardEvent) => {
    const focused = (kinds: string) =>
      event.target instanceof Element ? event.target.closest<HTMLElement>(kinds) : null;
    if (focused("input, select, textarea, dialog") || event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    const step = event.shiftKey ? 0.1 : 0.5;
    const key = event.key.toLowerCase();
    // Enter belongs to the button that has the focus, and Confirm takes the focus when it appears.
    const button = focused("button, a, summary");
    if (arrow && aim.tool.value) {
      button?.blur();
      aim.nudge(arrow[0] * step, arrow[1] * step);
    } else if (event.repeat && /^(enter|\d)$/.test(key)) return event.preventDefault();
    else if (key === "enter" && aim.held.value && !button) void aim.confirm();
    else if (key === "escape") aim.cancel();
    else if (key === "r") aim.turn(event.shiftKey ? -1 : 1);
    else if (key === "s") void aim.suggest();
    else if (key === "u" && live.update.value.undo !== "none") void live.send("undo", {});
    else if (/^\d$/.test(key)) document.querySelector<HTMLElement>(`[data-key="${key}"]`)?.click();
    else return;
    event.preventDefault();
  };
  addEventListener("keydown", listener);
  return () => removeEventListener("keydown", listener);
}
