// Starts the page, and keeps the address, the language and the three views in step.

import { choices as choicesAsJson } from "../generated/module.js";
import module from "../generated/module_bg.wasm";
import * as address from "./address";
import type { App, View } from "./app";
import { boardForm } from "./board-form";
import { boardView } from "./board-view";
import { checkView } from "./check-view";
import { detail, find, make, showFailure } from "./elements";
import { type Choices, factsOf, start } from "./library";
import { BoardMap } from "./map";
import { stepsView } from "./steps-view";
import { speak, words } from "./words";

async function main(): Promise<void> {
  await start(module);
  const choices: Choices = JSON.parse(choicesAsJson());
  const app: App = {
    choices,
    map: new BoardMap(choices),
    state: address.read(choices).state,
    change(changes) {
      Object.assign(app.state, changes);
      address.write(app.state);
      find("notice").replaceChildren();
      show();
    },
  };
  const form = boardForm(app);
  const views: Record<string, View> = {
    board: boardView(app),
    steps: stepsView(app),
    check: checkView(app),
  };

  function show(): void {
    const { view, lang } = app.state;
    speak(lang);
    for (const name of Object.keys(views)) {
      find(`${name}-view`).hidden = name !== view;
      find(`${name}-tab`).ariaCurrent = name === view ? "page" : null;
    }
    document.body.dataset.view = view;
    find("board-form").hidden = false;
    find("invitation").hidden = true;
    find("target").title = view === "check" ? words().showFault : words().text.target;
    find("target").ariaLabel = find("target").title;
    const facts = factsOf(app.state);
    form(facts);
    views[view]?.(facts);
  }

  function follow(): void {
    const { state, unknown } = address.read(choices);
    const { at } = state;
    app.state = state;
    show();
    app.map.restore(at);
    const problem = make("p", "problem", words().badAddress, detail(unknown.join(" ")));
    find("notice").replaceChildren(...(unknown.length ? [problem] : []));
  }

  for (const view of Object.keys(views)) {
    find(`${view}-tab`).addEventListener("click", () => app.change({ view }));
  }
  find("language").addEventListener("click", () => app.change({ lang: words().otherLanguage }));
  app.map.onPick = (cell) => app.state.view === "check" || app.change({ hole: cell.join() });
  app.map.onMove = (at) => address.write(Object.assign(app.state, { at }));
  addEventListener("hashchange", follow);
  follow();
}

addEventListener("error", ({ error }) => error && showFailure(find("notice"), error));
addEventListener("unhandledrejection", ({ reason }) => showFailure(find("notice"), reason));
main();
