import { Icon } from "../ui/Icon";
import { complain } from "../ui/toasts";
import { canKeep, installOffer, isInstalled, stocking, stockUp } from "./offline";

const STATES = { no: "Keep them on this device", busy: "Fetching them…", done: "Kept on this device" };

export function Installing() {
  const offer = installOffer.value;
  return (
    <details class="box">
      <summary>Install it, and read with no connection</summary>
      {canKeep ? (
        <>
          <p>
            Your armies and the rules can stay readable with no connection.{" "}
            {!isInstalled && "For an icon, choose Install or Add to Home Screen in the browser's menu. "}
            Both need HTTPS, or localhost.
          </p>
          <div class="choices">
            <button
              type="button"
              disabled={stocking.value !== "no"}
              onClick={() => stockUp().catch(complain)}
            >
              <Icon name={stocking.value === "done" ? "check" : "download"} />
              {STATES[stocking.value]}
            </button>
            {offer && (
              <button type="button" onClick={() => offer.prompt()}>
                Install
              </button>
            )}
          </div>
        </>
      ) : (
        <p>
          That needs HTTPS, which this address does not have: the host must put Wartable behind a TLS proxy.
          Taps made with no connection are still kept and sent later, but the page cannot be reloaded until it
          is back.
        </p>
      )}
    </details>
  );
}
