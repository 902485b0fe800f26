import { useMatch } from "./context";

/** What must be seen whichever panel is open: a lost connection, a plea, or an empty seat. */
export function Notices({ onInvite }: { onInvite: () => void }) {
  const { live, sides } = useMatch();
  const { plea, outcome } = live.update.value;
  const { yours } = live.table;
  const reply = (agreed: boolean) => () => live.send("reply", { agreed });
  if (live.trouble.value)
    return (
      <aside class="table-notice" aria-label="Connection" aria-live="polite">
        <p class="grow">{live.trouble.value}</p>
      </aside>
    );
  if (plea)
    return (
      <aside class="table-notice" aria-label="Request" aria-live="assertive">
        <p class="grow">
          <small>
            {yours.includes(plea.seat)
              ? `Waiting for ${sides[1 - plea.seat]} to agree`
              : `${sides[plea.seat]} asks`}
          </small>
          {yours.includes(plea.seat) && !plea.ruling
            ? "Take back your last answer, and all that followed it."
            : plea.text}
        </p>
        {yours.length > 0 && (
          <button type="button" onClick={reply(false)}>
            {yours.includes(plea.seat) ? "Withdraw" : "Refuse"}
          </button>
        )}
        {yours.includes(1 - plea.seat) && (
          <button type="button" class="primary" onClick={reply(true)}>
            Agree
          </button>
        )}
      </aside>
    );
  if (!live.company.vacant.value.length || !yours.length || outcome) return null;
  return (
    <aside class="table-notice" aria-label="Empty seat">
      <p class="grow">Your friend has not joined yet.</p>
      <button type="button" class="primary" onClick={onInvite}>
        Invite
      </button>
    </aside>
  );
}
