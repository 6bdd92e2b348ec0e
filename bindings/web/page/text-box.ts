// A box that takes text by typing, pasting, dropping or choosing a file.

import { button, find, make } from "./elements";
import { words } from "./words";

/** A text area takes seconds to lay out megabytes, so more than this is held beside it. */
const MAX_SHOWN = 100_000;
/** What the library searches or explains. */
const MAX_BYTES = 64 << 20;
const TYPING_PAUSE = 200;

export class TextBox {
  private readonly area: HTMLTextAreaElement;
  /** A file keeps its own bytes, which the library decodes. */
  private held: File | null = null;

  constructor(
    private readonly id: string,
    private readonly onChange: () => void,
  ) {
    this.area = find(id);
    let waiting = 0;
    this.area.addEventListener("input", () => {
      clearTimeout(waiting);
      find(`${id}-problem`).replaceChildren();
      waiting = setTimeout(onChange, TYPING_PAUSE);
    });
    this.area.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text") ?? "";
      if (text.length <= MAX_SHOWN) return;
      event.preventDefault();
      this.type(text);
    });
    const chooser = find<HTMLInputElement>(`${id}-file`);
    find(`${id}-open`).addEventListener("click", () => chooser.click());
    chooser.addEventListener("change", () => {
      if (chooser.files?.[0]) this.hold(chooser.files[0]);
      chooser.value = "";
    });
  }

  get contents(): Blob | null {
    return this.held ?? (this.area.value.trim() ? new Blob([this.area.value]) : null);
  }

  type(text: string): void {
    const isShown = text.length <= MAX_SHOWN;
    if (isShown) this.area.value = text;
    this.hold(isShown ? null : new File([text], words().pasted));
  }

  /** What was typed stays in the area, and comes back when the file is removed. */
  hold(file: File | null): void {
    const isTooLarge = file !== null && file.size > MAX_BYTES;
    const refusal = isTooLarge ? [make("p", "problem", words().fileTooLarge)] : [];
    find(`${this.id}-problem`).replaceChildren(...refusal);
    if (isTooLarge) return;
    this.held = file;
    this.show();
    this.onChange();
  }

  show(): void {
    const [chip, file] = [find(`${this.id}-held`), this.held];
    this.area.hidden = file !== null;
    chip.hidden = file === null;
    if (!file) return;
    const remove = button(words().remove, () => {
      this.hold(null);
      this.area.focus();
    });
    chip.replaceChildren(make("span", "", `${file.name} · ${words().bytes(file.size)}`), remove);
  }
}
