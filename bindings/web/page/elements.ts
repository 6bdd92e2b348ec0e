// Finding and making elements. Text is only ever set as text, never parsed as markup.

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

export function detail(text: string): HTMLElement {
  return make("span", "detail", text);
}

/** For a failure that the page does not expect, and so has no words of its own for. */
export function failureOf(error: unknown): HTMLElement {
  const heading = error instanceof Trap ? words().trapped : words().refused;
  const message = detail((error as Error).message);
  message.lang = "en";
  return make("p", "problem", heading, message);
}
