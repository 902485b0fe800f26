const DOUBLE_CLICK_MS = 400;
const WOBBLE = 8;

const cover = Object.assign(document.createElement("div"), { className: "shield" });
let lifting = 0;
let pressed: PointerEvent | undefined;
let tapped: PointerEvent | undefined;

addEventListener(
  "pointerdown",
  (event) => {
    pressed = event;
    if (event.target !== cover) cover.remove();
  },
  true,
);
addEventListener(
  "pointerup",
  (event) => {
    const moved =
      pressed && Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) > WOBBLE;
    tapped = moved ? undefined : event;
  },
  true,
);

/** Covers the spot that was just clicked for a moment, so a double click cannot hit what appears there. */
export function shield() {
  const left = tapped ? tapped.timeStamp + DOUBLE_CLICK_MS - performance.now() : 0;
  if (!tapped || left <= 0) return;
  cover.style.translate = `${tapped.clientX}px ${tapped.clientY}px`;
  document.body.append(cover);
  clearTimeout(lifting);
  lifting = setTimeout(() => cover.remove(), left);
}
