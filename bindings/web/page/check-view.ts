// The Check view: a verdict on a program's output, which is drawn with its fault marked.

import type { App, View } from "./app";
import { type Background, Cancelled } from "./background";
import { comparisonCard } from "./comparison";
import { button, failureOf, find, make } from "./elements";
import { Latest } from "./latest";
import {
  type Cell,
  type Difference,
  type Fields,
  factsOf,
  isRefused,
  Paint,
  type Refused,
  type Report,
} from "./library";
import { gridScene, type Scene } from "./scenes";
import { TextBox } from "./text-box";
import { hasBoard, verdictCard } from "./verdict";
import { words } from "./words";
import type { Reading } from "./worker";

const EXAMPLE = { size: "8", hole: "1,2", variant: "0", numbering: "preorder" };

/** Of two files that are dropped together, one with such a name is the expected output. */
const NAME_OF_EXPECTED = /expect|correct|std(?!out)|(?<![a-z])ans(?![a-z])|标准|答案/i;

/** A marked cell of the fault, or else any that is marked. The fault may also name the true hole. */
function targetOf({ fault, hole }: Report, paints: Uint8Array, cols: number): Cell | null {
  if (!fault) return hole;
  const first = paints.indexOf(Paint.fault);
  const marked = fault.cells.find(([row, col]) => paints[row * cols + col] === Paint.fault);
  return (
    marked ?? (first < 0 ? (fault.cells[0] ?? null) : [Math.floor(first / cols), first % cols])
  );
}

interface Checked {
  report: Report | Refused;
  scene: Scene | null;
}

export function checkView(app: App): View {
  const loose = find<HTMLInputElement>("loose");
  const strict = find<HTMLInputElement>("strict");
  const tileMark = find<HTMLSelectElement>("tile-mark");
  const compare = find<HTMLDetailsElement>("compare");
  const checked = new Latest<Checked>(find("check-busy"), app.show);
  const compared = new Latest<Difference>(find("compare-busy"), app.show);
  let takesRemedy = false;
  /** The place on this view's map, and the scene that it is a place on. */
  let place: { at: string; scene: Scene | null } = { at: "", scene: null };

  const afresh = () => {
    takesRemedy = false;
    used = [];
    app.change({ view: "check" });
  };
  const answer = new TextBox("answer", afresh);
  const expected = new TextBox("expected", () => {
    compare.open ||= !expected.isEmpty;
    app.show();
  });
  const required = (["size", "hole"] as const).map((name) => {
    const field = find<HTMLInputElement>(name);
    field.addEventListener("input", () => app.state.view === "check" && app.show());
    return { name, field };
  });
  /** The files of the last drop, if they were more than could be used. */
  let used: string[] = [];
  for (const control of [loose, strict, tileMark]) control.addEventListener("change", afresh);
  find("example").addEventListener("click", async () => {
    const { blob } = await checked.background.run("text", EXAMPLE, "padded", 1000);
    // One cell goes to the wrong tile.
    answer.type((await blob?.text())?.replace("  14  14", "  14  18") ?? "");
  });

  find("swap").addEventListener("click", () => {
    const [checkedFile, expectedFile] = [answer.file, expected.file];
    answer.hold(expectedFile);
    expected.hold(checkedFile);
  });

  addEventListener("paste", ({ target, clipboardData }) => {
    if (app.state.view !== "check") return;
    const field =
      target instanceof HTMLElement ? target.closest("input:not([type]), textarea") : null;
    const isForExpected = field ? field.id === "expected" : compare.open && !answer.isEmpty;
    const box = isForExpected ? expected : answer;
    const text = clipboardData?.getData("text");
    const file = clipboardData?.files[0];
    if (text && !field) box.type(text);
    else if (!text && file) box.hold(file);
  });
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    const [first, second] = files;
    if (!first) return;
    event.preventDefault();
    if (!second) {
      const isForExpected = event.target instanceof Node && compare.contains(event.target);
      return (isForExpected ? expected : answer).hold(first);
    }
    const isSwapped = NAME_OF_EXPECTED.test(first.name) && !NAME_OF_EXPECTED.test(second.name);
    answer.hold(isSwapped ? second : first);
    used = files.length > 2 ? [first.name, second.name] : [];
    expected.hold(isSwapped ? first : second);
  });

  async function check(
    background: Background,
    fields: Fields,
    blob: Blob,
    reading: Reading,
  ): Promise<Checked> {
    const { report, paints, labels, starts } = await background.run("check", fields, blob, reading);
    if (isRefused(report) || !report.drawn || !hasBoard(report, reading.isStrict)) {
      return { report, scene: null };
    }
    const labelOf = (at: number) => labels.slice(starts[at], (starts[at + 1] ?? 1) - 1);
    const target = targetOf(report, paints, report.drawn[1]);
    return {
      report,
      scene: gridScene({ size: report.drawn, paints, labelOf }, target, app.choices),
    };
  }

  /** Nothing is shown while the work runs, so that no older outcome stands beside newer text. */
  function show<T>(id: string, latest: Latest<T>, card: (outcome: T) => HTMLElement): void {
    const { outcome } = latest;
    const again = () => {
      latest.forget();
      app.show();
    };
    if (outcome instanceof Cancelled) {
      find(id).replaceChildren(make("p", "", words().cancelled), button(words().again, again));
    } else if (outcome instanceof Error) {
      find(id).replaceChildren(failureOf(outcome));
    } else {
      find(id).replaceChildren(...(outcome ? [card(outcome)] : []));
    }
  }

  return () => {
    const ours = answer.contents;
    const theirs = expected.contents;
    const isStrict = strict.checked;
    const reading = { tileMark: tileMark.value, isLoose: loose.checked, isStrict, takesRemedy };
    // The verdict is about the size and the hole as the form has them, or else there is none.
    const fields = { ...app.typed, variant: "0", numbering: "preorder" };
    const wanted = isStrict ? factsOf(fields) : null;
    const isTyping = isStrict && required.some(({ name, field }) => field.value !== fields[name]);
    const canCheck = ours && !wanted?.refusal && !isTyping;
    checked.follow(
      [ours, JSON.stringify([reading, wanted, isTyping])],
      canCheck ? (background) => check(background, fields, ours.blob, reading) : null,
    );
    compared.follow(
      [ours, theirs],
      ours && theirs
        ? (background) =>
            background.run("compare", ours.blob, theirs.blob, ours.isFile && theirs.isFile)
        : null,
    );

    const { report = null, scene = null } = checked.value ?? {};
    const visit = scene ? (cell: Cell) => app.map.visit(cell) : null;
    const toggleRemedy = () => {
      takesRemedy = !takesRemedy;
      app.show();
    };
    show("verdict", checked, (outcome) => {
      return verdictCard(outcome.report, {
        wanted,
        isShaded: answer.isShown,
        takesRemedy,
        toggleRemedy,
        visitFault: scene ? () => app.map.visit(scene.target) : null,
      });
    });
    show("comparison", compared, (difference) => comparisonCard(difference, visit));
    answer.show(report && !isRefused(report) && hasBoard(report, isStrict) ? report : null);
    expected.show(null);
    find("dropped").textContent = used.length ? words().onlyTwoFiles(used) : "";
    const [checkedFile, expectedFile] = [answer.file, expected.file];
    find("roles").hidden = !checkedFile || !expectedFile;
    find("roles-text").textContent = words().roles(
      checkedFile?.name ?? "",
      expectedFile?.name ?? "",
    );
    find("board-form").hidden = !isStrict;
    find("invitation").hidden = !answer.isEmpty;

    if (scene && scene !== place.scene) place = { at: "", scene };
    app.map.show(scene, {
      at: place.at,
      onMove: (at) => {
        place.at = at;
      },
    });
  };
}
