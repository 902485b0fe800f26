import type { ComponentChildren } from "preact";
import { Icon } from "../ui/Icon";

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
    </main>
  );
}
