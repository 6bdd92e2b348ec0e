// The Board view: the tiling on the map, and its text and pictures to take away.

import type { App, View } from "./app";
import { Background } from "./background";
import { find, make, showFailure } from "./elements";
import { boardScene } from "./scenes";
import { words } from "./words";

/** A tab holds a file about three times over while it is made, and a clipboard takes far less. */
const [MAX_DOWNLOAD, MAX_COPY] = [256 << 20, 16 << 20];

interface Made {
  command: string;
  blob: Blob | null;
}

function save(name: string, blob: Blob): string {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return words().saved;
}

async function copy(blob: Blob): Promise<string> {
  await navigator.clipboard.writeText(await blob.text());
  return words().copied;
}

export function boardView(app: App): View {
  const [dialect, result] = [find<HTMLSelectElement>("dialect"), find("file-result")];
  const background = new Background(find("file-busy"));
  dialect.append(...app.choices.dialects.map(({ name }) => new Option(name, name)));
  dialect.addEventListener("change", () => app.change({ dialect: dialect.value }));

  const offer = (
    id: string,
    job: () => Promise<Made>,
    take: (blob: Blob) => Promise<string> | string,
  ) =>
    find(id).addEventListener("click", async () => {
      result.replaceChildren();
      try {
        const { command, blob } = await job();
        const refusal = make(
          "p",
          "problem",
          id.endsWith("text") ? words().tooLarge : words().tooLargeToDraw,
        );
        result.append(blob ? make("p", "", await take(blob)) : refusal, make("code", "", command));
      } catch (error) {
        showFailure(result, error);
      }
    });
  const text = (limit: number) => () => background.run("text", app.state, app.state.dialect, limit);
  const picture = (isSvg: boolean) => () => background.run("picture", app.state, isSvg);
  offer("copy-text", text(MAX_COPY), copy);
  offer("save-text", text(MAX_DOWNLOAD), (blob) => save("board.txt", blob));
  offer("save-png", picture(false), (blob) => save("board.png", blob));
  offer("save-svg", picture(true), (blob) => save("board.svg", blob));

  return (facts) => {
    const { refusal, rows, cols, tiles } = facts;
    const chosen = app.choices.dialects.find(({ name }) => name === app.state.dialect);
    dialect.value = app.state.dialect;
    find("dialect-summary").textContent = chosen?.summary ?? "";
    find<HTMLFieldSetElement>("files").disabled = !!refusal;
    find("summary").textContent = refusal ? "" : words().summary(rows, cols, BigInt(tiles));
    result.replaceChildren();
    app.map.show(boardScene(app.state, facts));
  };
}
