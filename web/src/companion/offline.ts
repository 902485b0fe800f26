/** Keeps the client, the rules and the armies for when there is no connection. worker.js does the caching. */

import { effect, signal } from "@preact/signals";
import { api } from "../api/client";
import { route } from "../route";
import { stored } from "../ui/stored";
import { companions } from "./api";

/** Browsers allow a service worker only over HTTPS, or on localhost. */
export const canKeep = "serviceWorker" in navigator;
export const isInstalled = matchMedia("(display-mode: standalone)").matches;
export const stocking = signal<"no" | "busy" | "done">("no");
/** Where the browser lets a page offer to install itself. */
export const installOffer = signal<{ prompt: () => void } | null>(null);

const isWanted = stored("keep-offline", false);

addEventListener("beforeinstallprompt", (event) => {
  installOffer.value = event as Event & { prompt: () => void };
});

async function controlPage() {
  const workers = navigator.serviceWorker;
  const controlled = new Promise((done) =>
    workers.addEventListener("controllerchange", done, { once: true }),
  );
  await workers.register("/worker.js");
  if (!workers.controller) await controlled;
}

/** Enough for a companion game to be reloaded with no connection. */
export async function startWorker() {
  if (canKeep) await controlPage().catch(() => undefined);
}

/** Fetches everything that is to be readable. The worker keeps what passes through it. */
export async function stockUp() {
  isWanted.value = true;
  stocking.value = "busy";
  try {
    await controlPage();
    for (const game of await api.games())
      for (const army of await api.armies(game.id)) {
        // Only a new release changes a built-in army.
        const kept = army.built_in && (await caches.match(companions.deckAddress(game.id, army.id)));
        if (!kept || kept.headers.has("Wartable-Dated")) await companions.deck(game.id, army.id);
      }
    stocking.value = "done";
  } catch (error) {
    stocking.value = "no";
    throw error;
  }
}

// As it starts, and again after each page on which an army may have changed.
let isDue = true;
effect(() => {
  const [page, , army] = route.value;
  const isEditing = page === "paste" || page === "join" || (page === "armies" && !!army);
  if (isDue && !isEditing && canKeep && (isInstalled || isWanted.peek())) stockUp().catch(() => undefined);
  isDue = isEditing;
});
