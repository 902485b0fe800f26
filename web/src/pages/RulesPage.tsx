import { useGame } from "../ui/context";
import { Primer, RulesReference } from "../ui/rules";
import { Page } from "./Page";

export function RulesPage() {
  return (
    <Page title={`${useGame().game.name}: rules`}>
      <div class="prose">
        <Primer />
        <RulesReference />
      </div>
    </Page>
  );
}
