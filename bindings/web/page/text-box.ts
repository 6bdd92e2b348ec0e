// A box that takes text by typing, pasting, dropping or choosing a file.

import { button, find, make } from "./elements";
import { showProblem } from "./fields";
import type { Report } from "./library";
import { shadeLines } from "./shading";
import { words } from "./words";

/** A text area takes seconds to lay out megabytes, so more than this is held beside it. */
const MAX_SHOWN = 100_000;
/** What the library searches or explains. */
const MAX_BYTES = 64 << 20;
const TYPING_PAUSE = 200;

export interface Contents {
  blob: Blob;
  /** Only a file still has its own encoding and line ends. */
  isFile: boolean;
}

export class TextBox {
  /** `null` if it is empty, is being typed in, or holds something that is refused. */
  contents: Contents | null = null;
  private readonly area: HTMLTextAreaElement;
  /** A file, or pasted text that is too long to show. */
  private held: Blob | null = null;
  private typing = 0;

  constructor(
    private readonly id: string,
    private readonly onChange: () => void,
  ) {
    this.area = find(id);
    this.area.addEventListener("input", () => {
      clearTimeout(this.typing);
      this.typing = setTimeout(() => this.hold(null), TYPING_PAUSE);
      this.contents = null;
      onChange();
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

  get isEmpty(): boolean {
    return !this.held && !this.area.value.trim();
  }

  get file(): File | null {
    return this.held instanceof File ? this.held : null;
  }

  get isShown(): boolean {
    return !this.held;
  }

  type(text: string): void {
    const isShown = text.length <= MAX_SHOWN;
    if (isShown) this.area.value = text;
    this.hold(isShown ? null : new Blob([text]));
  }

  /** What was typed stays in the area, and comes back when the file is removed. */
  hold(held: Blob | null): void {
    clearTimeout(this.typing);
    this.held = held;
    const blob = held ?? new Blob([this.area.value]);
    const isUsable = !this.isEmpty && !this.problem();
    this.contents = isUsable ? { blob, isFile: held instanceof File } : null;
    this.onChange();
  }

  /** `report` is on these contents, and says which of their lines were read. */
  show(report: Report | null): void {
    const { held, area } = this;
    const chip = find(`${this.id}-held`);
    area.hidden = held !== null;
    chip.hidden = held === null;
    showProblem(`${this.id}-problem`, this.problem());
    shadeLines(area, held ? null : report);
    if (!held) return;
    const remove = button(words().remove, () => {
      this.hold(null);
      area.focus();
    });
    const name = held instanceof File ? held.name : words().pasted;
    chip.replaceChildren(make("span", "", `${name} · ${words().bytes(held.size)}`), remove);
  }

  private problem(): string {
    if (this.held?.type.startsWith("image/")) return words().isAPicture;
    return this.held && this.held.size > MAX_BYTES ? words().fileTooLarge : "";
  }
}
