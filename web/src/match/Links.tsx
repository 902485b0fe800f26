import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { Invitee } from "../api/types";
import { LinkBox } from "../ui/LinkBox";

const KINDS: Record<Invitee, [string, string]> = {
  friend: ["Your friend", "Whoever opens this first takes the other seat."],
  spectators: ["Spectators", "Anyone with this can watch and chat, and sees no secret."],
  own: ["My other device", "This gives your own seat to one more browser, so keep it to yourself."],
};

export function Links({ match, canInvite }: { match: string; canInvite: boolean }) {
  const kinds = (Object.keys(KINDS) as Invitee[]).filter((kind) => canInvite || kind !== "friend");
  const [to, setTo] = useState<Invitee>(canInvite ? "friend" : "spectators");
  return (
    <>
      <fieldset class="link-kinds" aria-label="A link for">
        {kinds.map((kind) => (
          <button type="button" key={kind} aria-pressed={kind === to} onClick={() => setTo(kind)}>
            {KINDS[kind][0]}
          </button>
        ))}
      </fieldset>
      <p>{KINDS[to][1]}</p>
      <LinkBox key={to} make={() => api.linkMatch(match, to)} />
    </>
  );
}
