// The Board view: the tiling on the map, as the chosen judge would have it.

import type { App, View } from "./app";
import { find } from "./elements";
import { exportButtons } from "./exports";
import { Field, showProblem } from "./fields";
import { forJudge, judgeOf, readInput } from "./library";
import { boardScene } from "./scenes";
import { sizeText } from "./typing";
import { words } from "./words";

export function boardView(app: App): View {
  const dialect = find<HTMLSelectElement>("dialect");
  dialect.append(...app.choices.dialects.map(({ name }) => new Option(name, name)));
  dialect.addEventListener("change", () => app.change({ dialect: dialect.value }));

  /** An input that names no board. It stays in its field while the board and the judge do. */
  let badInput: { text: string; slip: string; insteadOf: string } | null = null;
  let goodInput = "";
  const input = new Field("judge-input", (text) => {
    const board = readInput(app.state.dialect, text);
    badInput = "slip" in board ? { text, slip: board.slip, insteadOf: goodInput } : null;
    if ("size" in board)
      app.proposeAfresh({ size: sizeText(board.size), hole: board.hole?.join() ?? "" });
    else app.show();
  });
  const showExports = exportButtons(app);

  return (facts) => {
    const judge = judgeOf(app.choices, app.state.dialect);
    const stated = judge && !facts.refusal ? forJudge(app.state, judge.name) : null;
    goodInput = stated?.input ?? "";
    if (!judge || badInput?.insteadOf !== goodInput) badInput = null;
    dialect.value = app.state.dialect;
    find("judge").hidden = !judge;
    find("dialect-summary").textContent = judge ? words().judgeSummary(judge) : "";
    input.show(
      badInput?.text ?? goodInput,
      badInput ? `${words().badInput} ${badInput.slip}`.trim() : "",
    );
    const refusal = judge && stated?.refusal ? words().judgeRefusals[stated.refusal](judge) : "";
    showProblem("dialect-problem", refusal);
    dialect.ariaInvalid = `${!!refusal}`;

    const isTiled = facts.size && !facts.refusal;
    find("summary").textContent =
      facts.size && isTiled ? words().summary(facts.size, BigInt(facts.tiles)) : "";
    const fields = { ...app.state, numbering: stated?.numbering ?? app.state.numbering };
    const labelling = stated?.input ? judge : null;
    const scene = boardScene(fields, facts, labelling);
    app.showBoard(scene);
    showExports({ fields, judge: labelling, scene });
  };
}
