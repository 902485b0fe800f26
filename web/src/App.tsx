import { api } from "./api/client";
import type { GameInfo } from "./api/types";
import { AtTheTable, CompanionOr } from "./companion/routes";
import { LabPage } from "./lab/LabPage";
import { MatchPage } from "./match/MatchPage";
import { ArmiesPage } from "./pages/ArmiesPage";
import { BuilderPage } from "./pages/BuilderPage";
import { HomePage } from "./pages/HomePage";
import { JoinPage } from "./pages/JoinPage";
import { NewMatchPage } from "./pages/NewMatchPage";
import { OddsPage } from "./pages/OddsPage";
import { PastePage } from "./pages/PastePage";
import { RulesPage } from "./pages/RulesPage";
import { route } from "./route";
import { WithGame } from "./ui/game";
import { Loaded } from "./ui/Loaded";
import { Toasts } from "./ui/toasts";

export function App() {
  return (
    <>
      <Loaded load={api.games}>{(games) => <Routes games={games} />}</Loaded>
      <Toasts />
    </>
  );
}

function Routes({ games }: { games: GameInfo[] }) {
  const [page, id = "", detail, scenario] = route.value;
  if (page === "join") return <JoinPage key={id} token={id} />;
  if (page === "match")
    return (
      <CompanionOr key={id} id={id} games={games}>
        <MatchPage id={id} games={games} />
      </CompanionOr>
    );
  const game = games.find((each) => each.id === id);
  if (!game) return <HomePage games={games} />;
  if (page === "table") return <AtTheTable key={id} game={game} army={detail} />;
  return (
    <WithGame key={route.value.join("/")} game={game}>
      {page === "new" && <NewMatchPage mode={detail} wanted={scenario} />}
      {page === "armies" && (detail ? <BuilderPage id={detail} /> : <ArmiesPage />)}
      {page === "paste" && <PastePage />}
      {page === "odds" && <OddsPage query={detail} />}
      {page === "lab" && <LabPage study={detail} />}
      {!["new", "armies", "paste", "odds", "lab"].includes(page ?? "") && <RulesPage />}
    </WithGame>
  );
}
