// Finding and making elements. Text is only ever set as text, never parsed as markup.

import { Trap, UNREADABLE } from "./library";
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

/** Leaves the children alone if they read the same. A button that is replaced loses its click. */
export function keepOrReplace(id: string, children: HTMLElement[]): void {
  const text = children.map((child) => child.textContent).join("");
  if (find(id).textContent !== text) find(id).replaceChildren(...children);
}

export function detail(text: string): HTMLElement {
  return make("span", "detail", text);
}

/** For a failure that the page does not expect, and so has no words of its own for. */
export function failureOf(error: unknown): HTMLElement {
  if ((error as Error).message === UNREADABLE) return make("p", "problem", words().cannotOpen);
  const heading = error instanceof Trap ? words().trapped : words().refused;
  const message = detail((error as Error).message);
  message.lang = "en";
  return make("p", "problem", heading, message);
}
