import { useRef, useState } from "preact/hooks";
import type { Link } from "../api/types";
import { Loaded } from "./Loaded";

/** Makes a link, and shows it to copy or to scan. */
export function LinkBox({ make }: { make: () => Promise<Link> }) {
  return <Loaded load={make}>{(link) => <Shown link={link} />}</Loaded>;
}

function Shown({ link }: { link: Link }) {
  const box = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const copy = () => {
    box.current?.select();
    // A page on a home network is not served securely, and so has no `navigator.clipboard`.
    setCopied(document.execCommand("copy"));
  };
  return (
    <div class="link-box">
      <img src={link.qr_code} alt="The link as a QR code" />
      <div class="row">
        <input ref={box} type="text" class="grow" readOnly aria-label="The link" value={link.url} />
        <button type="button" class="primary" onClick={copy}>
          {copied ? "Copied" : "Copy"}
        </button>
      </div>
      {link.is_local && (
        <p class="muted">
          Only this computer can open it. For other devices, start Wartable with{" "}
          <code>wartable serve --host 0.0.0.0</code>
        </p>
      )}
    </div>
  );
}
