// Fields whose text takes effect when they are left, without losing the click that left them.

import { find, make } from "./elements";

/** What a press on a button has put off until its click. */
let putOff: (() => void) | null = null;
let isPressed = false;

function release(): void {
  const commit = putOff;
  isPressed = false;
  putOff = null;
  commit?.();
}

// A message that came between the press and the click would move the button from under the pointer.
addEventListener(
  "mousedown",
  ({ target }) => {
    isPressed = target instanceof Element && !!target.closest("button, summary, .tick");
  },
  true,
);
addEventListener("click", release, true);
addEventListener("mouseup", () => setTimeout(release), true);

const fields: Field[] = [];

export function isABoardField(target: EventTarget | null): boolean {
  return fields.some(({ element }) => element === target);
}

/** Drops what was typed but has not taken effect. Returns whether there was any. */
export function discardTyping(): boolean {
  const typedIn = fields.filter(({ element, shown }) => shown !== null && element.value !== shown);
  for (const { element, shown } of typedIn) element.value = shown ?? "";
  return typedIn.length > 0;
}

export class Field {
  readonly element: HTMLInputElement;
  /** The text that has taken effect. */
  shown: string | null = null;

  constructor(
    private readonly id: string,
    onCommit: (text: string) => void,
  ) {
    this.element = find(id);
    fields.push(this);
    this.element.addEventListener("change", () => {
      const commit = () => {
        this.shown = this.element.value;
        onCommit(this.element.value);
      };
      if (isPressed) putOff = commit;
      else commit();
    });
  }

  /** What is being typed is not yet in the state, so it stays unless the state's text changes. */
  show(text: string, problem = ""): void {
    if (text !== this.shown) this.element.value = text;
    this.shown = text;
    this.element.ariaInvalid = `${!!problem}`;
    showProblem(`${this.id}-problem`, problem);
  }
}

/** A screen reader repeats whatever is set again, so the same words are left alone. */
export function showProblem(id: string, problem: string): void {
  if (find(id).textContent === problem) return;
  find(id).replaceChildren(...(problem ? [make("p", "problem", problem)] : []));
  if (problem) find(id).scrollIntoView({ block: "nearest" });
}
