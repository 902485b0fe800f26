import "@fontsource/cinzel/latin-600.css";
import "./styles/base.css";
import "./styles/pages.css";
import "./styles/cards.css";
import "./styles/forms.css";
import "./styles/match/frame.css";
import "./styles/match/overlays.css";
import "./styles/match/decision.css";
import "./styles/match/panels.css";
import "./styles/match/company.css";
import "./styles/match/sizes.css";
import "./styles/board.css";
import { render } from "preact";
import { App } from "./App";

render(<App />, document.getElementById("app") as HTMLElement);
