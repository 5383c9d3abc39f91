// Home, and the folders that open from it.

import type * as said from "../protocol";
import { Choices } from "./choices";
import { classes } from "./host";
import { Tabs } from "./sheet";

export function Menu({ seed, tabs, open_tab, rows, games, tools }: said.Menu) {
  const hasGames = games.length > 0;
  return (
    <>
      <div class={classes("menu", hasGames && "with-games")} key={open_tab}>
        {hasGames && <h3>Today</h3>}
        <Choices kind={hasGames ? "Banners" : "Tools"} choices={rows} />
        {hasGames && <h3>Games</h3>}
        <Choices kind="Tiles" choices={games} />
        {tools.length > 0 && <h3>More</h3>}
        <Choices kind="Tools" choices={tools} />
        {hasGames && (
          <p class="Quiet seed">
            Seed <bdi>{seed}</bdi>
          </p>
        )}
      </div>
      <Tabs names={tabs} open={open_tab} />
    </>
  );
}
