// Finding and making elements. Text is only ever set as text, never parsed as markup.

import { Cancelled } from "./background";
import { Trap } from "./library";
import { words } from "./words";

export function find<T extends HTMLElement = HTMLElement>(id: string): T {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element as T;
}

export function make(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

export function button(text: string, act: () => void): HTMLElement {
  const element = make("button", "", text);
  element.addEventListener("click", act);
  return element;
}

/** The library's own words, which are English in either language. */
export function detail(text: string): HTMLElement {
  const element = make("span", "detail", text);
  element.lang = "en";
  return element;
}

/** Says in `place` why some work failed. */
export function showFailure(place: HTMLElement, error: unknown): void {
  if (error instanceof Cancelled) return;
  const heading = error instanceof Trap ? words().trapped : words().refused;
  place.replaceChildren(make("p", "problem", heading, detail((error as Error).message)));
}
