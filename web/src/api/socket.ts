import { BASE } from "./client";
import { KEY } from "./key";
import type { News } from "./types";

// The server sends a pulse every 15 seconds, so a longer silence is a dead connection.
const SILENCE_MS = 35_000;
const FIRST_RETRY_MS = 300;
const LAST_RETRY_MS = 4000;

interface Hooks {
  onOpen: () => void;
  onNews: (news: News) => void;
  /** Called after each failed attempt too. */
  onLost: () => void;
}

/** Listens to a match, reconnecting for ever, until the returned function is called. */
export function listen(match: string, { onOpen, onNews, onLost }: Hooks) {
  const address = `${location.origin.replace("http", "ws")}${BASE}/matches/${encodeURIComponent(match)}/live`;
  let socket: WebSocket | undefined;
  let timer = 0;
  let delay = FIRST_RETRY_MS;

  const after = (ms: number, act: () => void) => {
    clearTimeout(timer);
    timer = setTimeout(act, ms);
  };
  const hangUp = () => {
    clearTimeout(timer);
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = undefined;
  };
  const lose = () => {
    hangUp();
    after(delay, connect);
    delay = Math.min(delay * 2, LAST_RETRY_MS);
    onLost();
  };
  const connect = () => {
    hangUp();
    socket = new WebSocket(address, ["wartable", KEY]);
    socket.onopen = onOpen;
    socket.onclose = lose;
    socket.onmessage = ({ data }) => {
      const news: News = JSON.parse(data);
      if (news.type === "pulse") delay = FIRST_RETRY_MS;
      after(SILENCE_MS, lose);
      onNews(news);
    };
    after(SILENCE_MS, lose);
  };
  // A phone that has slept may hold a socket that only looks open.
  const onReturn = () => document.hidden || connect();

  const listening = new AbortController();
  addEventListener("online", connect, listening);
  addEventListener("offline", lose, listening);
  document.addEventListener("visibilitychange", onReturn, listening);
  connect();
  return () => {
    listening.abort();
    hangUp();
  };
}
