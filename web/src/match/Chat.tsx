import { useEffect, useRef, useState } from "preact/hooks";
import { Dialog } from "../ui/Dialog";
import { SeatMark } from "../ui/Icon";
import { stored } from "../ui/stored";
import { messageOf } from "../ui/toasts";
import { useMatch } from "./context";

const LONGEST = 500;
const BUBBLE = "M4 5h16v11H10l-4 4v-4H4z";

/** The number of the last line that has been read, by match. */
const lastRead = stored<Record<string, number>>("chat", {});

export function ChatButton() {
  const { company, table } = useMatch().live;
  const { isChatting } = company;
  const lines = company.chat.value;
  if (table.yours.length === 2 && !lines.length) return null;
  const read = lastRead.value[table.id] ?? 0;
  const unread = lines.filter((line) => line.number > read && !company.isOwn(line)).length;
  return (
    <>
      <button
        type="button"
        class="icon-button chat-button"
        aria-label={unread ? `Chat, ${unread} unread` : "Chat"}
        title="Chat"
        onClick={() => (isChatting.value = true)}
      >
        <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
          <path d={BUBBLE} />
        </svg>
        {unread > 0 && <b>{unread}</b>}
      </button>
      {isChatting.value && <Chat onClose={() => (isChatting.value = false)} />}
    </>
  );
}

function Chat({ onClose }: { onClose: () => void }) {
  const { company, table } = useMatch().live;
  const [text, setText] = useState("");
  const [fault, setFault] = useState("");
  const list = useRef<HTMLDivElement>(null);
  const lines = company.chat.value;
  const last = lines.at(-1)?.number;
  useEffect(() => {
    list.current?.scrollTo(0, list.current.scrollHeight);
    if (last) lastRead.value = { ...lastRead.value, [table.id]: last };
  }, [last, table]);
  const send = async (event: Event) => {
    event.preventDefault();
    if (!text.trim()) return;
    setText("");
    setFault("");
    await company.say(text.trim()).catch((error) => {
      setText(text);
      setFault(messageOf(error));
    });
  };
  return (
    <Dialog title="Chat" onClose={onClose}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it */}
      <div ref={list} class="chat" role="log" aria-label="Messages" tabIndex={0}>
        {lines.map(({ number, seat, text }) => (
          <p key={number}>
            <small>
              {seat !== null && <SeatMark seat={seat} />} {company.nameOf(seat)}
            </small>
            {text}
          </p>
        ))}
        {!lines.length && <p class="muted">Both players and any spectators can read this.</p>}
      </div>
      {fault && <p role="alert">{fault}</p>}
      <form class="row say" onSubmit={send}>
        <input
          type="text"
          class="grow"
          aria-label="Message"
          autoFocus
          maxLength={LONGEST}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <button type="submit" class="primary">
          Send
        </button>
      </form>
    </Dialog>
  );
}
