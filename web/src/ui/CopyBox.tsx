import { useRef, useState } from "preact/hooks";
import { Dialog } from "./Dialog";

/** Shows the text too, as a page that is not served securely has no clipboard. */
export function CopyBox({ title, text, onClose }: { title: string; text: string; onClose: () => void }) {
  const box = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState(false);
  const copy = () => {
    box.current?.select();
    navigator.clipboard?.writeText(text).then(
      () => setCopied(true),
      () => setCopied(false),
    );
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <textarea
        ref={box}
        class="listed"
        readOnly
        aria-label={title}
        rows={text.includes("\n") ? 16 : 4}
        value={text}
      />
      <div class="row end">
        <button type="button" class="primary" onClick={copy}>
          {copied ? "Copied" : "Copy"}
        </button>
      </div>
    </Dialog>
  );
}
