// Starts the page, and shows the view that the state names.

import { choices as choicesAsJson } from "../generated/module.js";
import module from "../generated/module_bg.wasm";
import { App, type View } from "./app";
import { boardForm } from "./board-form";
import { boardView } from "./board-view";
import { checkView } from "./check-view";
import { detail, failureOf, find, make } from "./elements";
import { discardTyping } from "./fields";
import { goToField } from "./go-to";
import { factsOf, start } from "./library";
import { stepsView } from "./steps-view";
import { undoControls } from "./undo";
import { speak, words } from "./words";

async function main(): Promise<void> {
  await start(module);
  const app = new App(JSON.parse(choicesAsJson()), show, follow);
  const showUndo = undoControls(app.history);
  const showForm = boardForm(app);
  const showGoTo = goToField(app);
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
    find("notice").replaceChildren();
    find("board-form").hidden = false;
    find("invitation").hidden = true;
    find("target").title = view === "check" ? words().showFault : words().text.target;
    find("target").ariaLabel = find("target").title;
    const facts = factsOf(app.state);
    showForm(facts);
    views[view]?.(facts);
    showGoTo();
    showUndo();
  }

  function follow(unknown: string[]): void {
    discardTyping();
    show();
    if (!unknown.length) return;
    find("notice").append(make("p", "problem", words().badAddress, detail(unknown.join(" "))));
  }

  for (const view of Object.keys(views)) {
    find(`${view}-tab`).addEventListener("click", () => app.change({ view }));
  }
  find("language").addEventListener("click", () => app.change({ lang: words().otherLanguage }));
  app.history.start();
}

addEventListener("error", ({ error }) => error && find("notice").replaceChildren(failureOf(error)));
addEventListener("unhandledrejection", ({ reason }) =>
  find("notice").replaceChildren(failureOf(reason)),
);
main();
