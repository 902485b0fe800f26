import { signal } from "@preact/signals";

const SHOWN_MS = 7000;
const message = signal<{ text: string } | null>(null);

export function tell(text: string) {
  const shown = { text };
  message.value = shown;
  setTimeout(() => {
    if (message.value === shown) message.value = null;
  }, SHOWN_MS);
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export const complain = (error: unknown) => tell(messageOf(error));

addEventListener("hashchange", () => (message.value = null));

export function Toasts() {
  return (
    <div class="toasts" role="alert">
      {message.value && (
        <button type="button" class="toast" onClick={() => (message.value = null)}>
          {message.value.text}
        </button>
      )}
    </div>
  );
}
