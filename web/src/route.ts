import { signal } from "@preact/signals";

const read = () => location.hash.split("/").slice(1).filter(Boolean);

/** The parts of the address after "#/". */
export const route = signal(read());

addEventListener("hashchange", () => {
  route.value = read();
  scrollTo(0, 0);
});

export const link = (...parts: string[]) => `#/${parts.join("/")}`;

export function go(...parts: string[]) {
  location.hash = link(...parts);
}
