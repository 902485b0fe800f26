import { api } from "../api/client";
import { link } from "../route";
import { Loaded } from "../ui/Loaded";

/** Follows a link, and takes its token out of the address bar and the tab's history. */
export function JoinPage({ token }: { token: string }) {
  const follow = async () => {
    const { match, army } = await api.claim(token);
    location.replace(match ? link("match", match) : army ? link("armies", ...army) : link());
  };
  return <Loaded load={follow}>{() => null}</Loaded>;
}
