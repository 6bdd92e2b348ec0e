// The Check view: a verdict on a program's output, which is drawn with its fault marked.

import type { App, View } from "./app";
import { Background, Cancelled } from "./background";
import { button, detail, find, make, showFailure } from "./elements";
import type { Difference, Report } from "./library";
import { gridScene, type Scene } from "./scenes";
import { TextBox } from "./text-box";
import { words } from "./words";

const EXAMPLE = { size: "8", hole: "1,2", variant: "0", numbering: "preorder" };

export function checkView(app: App): View {
  const [loose, strict] = [find<HTMLInputElement>("loose"), find<HTMLInputElement>("strict")];
  const [verdict, comparison] = [find("verdict"), find("comparison")];
  const background = new Background(find("check-busy"));
  let [takesRemedy, scene] = [false, null as Scene | null];

  const afresh = () => {
    takesRemedy = false;
    app.change({ view: "check" });
  };
  const [answer, expected] = [
    new TextBox("answer", afresh),
    new TextBox("expected", () => app.change({})),
  ];
  loose.addEventListener("change", afresh);
  strict.addEventListener("change", afresh);
  find("example").addEventListener("click", async () => {
    const { blob } = await background.run("text", EXAMPLE, "padded", 1000);
    // One cell goes to the wrong tile.
    answer.type((await blob?.text())?.replace("  14  14", "  14  18") ?? "");
  });

  addEventListener("paste", (event) => {
    const isInField =
      event.target instanceof HTMLElement && event.target.matches("input, textarea");
    const text = event.clipboardData?.getData("text");
    if (app.state.view === "check" && !isInField && text) answer.type(text);
  });
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    const isExpected = event.target instanceof Node && find("compare").contains(event.target);
    app.change({ view: "check" });
    (isExpected ? expected : answer).hold(file);
  });

  function showVerdict({ valid, text, fault, remedy, undrawn }: Report): void {
    const heading = fault ? (words().faults[fault.kind] ?? words().invalid) : words().valid;
    const card = make(
      "div",
      valid ? "card valid" : "card invalid",
      make("strong", "", heading),
      detail(text),
    );
    if (scene && fault?.cells[0]) {
      card.append(button(words().showFault, () => app.map.visit(fault.cells[0])));
    }
    if (remedy.length) {
      const changes = remedy.map(({ name }) => words().remedies[name] ?? name);
      const toggle = button(takesRemedy ? words().undo : words().takeRemedy, () => {
        takesRemedy = !takesRemedy;
        app.change({});
      });
      const flags = make("code", "", remedy.map(({ flag }) => flag).join(" "));
      const sentence = takesRemedy ? words().readAs(changes) : words().wouldPass(changes);
      card.append(make("p", "", sentence, " ", flags), toggle);
    }
    if (undrawn) card.append(detail(undrawn));
    verdict.replaceChildren(card);
  }

  function showDifference(difference: Difference | null): void {
    const heading = difference ? (words().aspects[difference.aspect] ?? "") : words().same;
    const card = make(
      "div",
      difference ? "card invalid" : "card valid",
      make("strong", "", heading),
    );
    if (difference) card.append(detail(difference.text));
    if (scene && difference?.cell)
      card.append(button(words().showCell, () => app.map.visit(difference.cell)));
    comparison.replaceChildren(card);
  }

  function showScene(next: Scene | null): void {
    scene = next;
    if (app.state.view === "check") app.map.show(scene);
  }

  async function check(ours: Blob, theirs: Blob | null): Promise<void> {
    const reading = { isLoose: loose.checked, isStrict: strict.checked, takesRemedy };
    let place = verdict;
    try {
      const { report, paints, labels, starts } = await background.run(
        "check",
        app.state,
        ours,
        reading,
      );
      const labelOf = (at: number) => labels.slice(starts[at], (starts[at + 1] ?? 1) - 1);
      const target = report.fault?.cells[0] ?? report.hole;
      showScene(
        report.drawn && gridScene({ size: report.drawn, paints, labelOf }, target, app.choices),
      );
      showVerdict(report);
      place = comparison;
      if (theirs) showDifference(await background.run("compare", ours, theirs));
    } catch (error) {
      if (place === verdict && !(error instanceof Cancelled)) showScene(null);
      showFailure(place, error);
    }
  }

  // A verdict that is cancelled must not leave an older one standing.
  find("check-cancel").addEventListener("click", () => {
    verdict.replaceChildren(make("p", "", words().cancelled), button(words().again, afresh));
    showScene(null);
  });

  return () => {
    const ours = answer.contents;
    answer.show();
    expected.show();
    find("board-form").hidden = !strict.checked;
    find("invitation").hidden = ours !== null;
    comparison.replaceChildren();
    showScene(ours && scene);
    if (ours) return void check(ours, expected.contents);
    background.cancel();
    verdict.replaceChildren();
  };
}
