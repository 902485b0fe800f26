import type { ComponentChildren } from "preact";
import type { GameInfo } from "../api/types";
import { useGame } from "../ui/context";
import { Icon } from "../ui/Icon";

export function Credits({ credits }: { credits: GameInfo["credits"] }) {
  return (
    <>
      {credits.map(({ text, url }) => (
        <p key={url} class="credit">
          <a href={url} target="_blank" rel="noreferrer">
            {text}
          </a>
        </p>
      ))}
    </>
  );
}

export function Page(props: { title: string; back?: string; children: ComponentChildren }) {
  return (
    <main class="page">
      <header class="page-head">
        <a class="icon-button" href={props.back ?? "#/"} aria-label="Back">
          <Icon name="back" />
        </a>
        <h1>{props.title}</h1>
      </header>
      {props.children}
      <Credits credits={useGame().game.credits} />
    </main>
  );
}
