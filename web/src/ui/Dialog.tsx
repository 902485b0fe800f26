import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./Icon";
import { shield } from "./shield";

interface Props {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

interface SheetProps extends Props {
  /** Keeps one height, whatever is in it. */
  tall?: boolean;
  /** Shown at the foot, beside a button that closes it. */
  footer?: ComponentChildren;
}

export function Dialog({ title, onClose, tall, footer, children }: SheetProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    return shield;
  }, []);
  // The second half of the double click that opened it does not count.
  const closeOnBackdrop = (event: MouseEvent) =>
    event.target === dialog.current && event.detail < 2 && onClose();
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes a modal dialog already
    <dialog
      ref={dialog}
      class={tall ? "tall" : ""}
      aria-label={title}
      onClose={onClose}
      onClick={closeOnBackdrop}
    >
      <div class="sheet">
        <header>
          <h2>{title}</h2>
          <IconButton icon="close" label="Close" onClick={onClose} />
        </header>
        {tall ? <div class="scroller">{children}</div> : children}
        {footer && (
          <footer class="row">
            <div class="grow">{footer}</div>
            <button type="button" class="primary" onClick={onClose}>
              Done
            </button>
          </footer>
        )}
      </div>
    </dialog>
  );
}

export function Confirm(props: Props & { verb: string; onConfirm: () => void }) {
  return (
    <Dialog title={props.title} onClose={props.onClose}>
      <p>{props.children}</p>
      <div class="row end">
        <button type="button" onClick={props.onClose}>
          Cancel
        </button>
        <button
          type="button"
          class="primary"
          onClick={() => {
            props.onClose();
            props.onConfirm();
          }}
        >
          {props.verb}
        </button>
      </div>
    </Dialog>
  );
}
