// The language that the page speaks.

import { chinese } from "./chinese";
import { english, type Words } from "./english";

let current: Words | null = null;

export function words(): Words {
  return current ?? english;
}

/** An empty `language` is the first of the browser's that the page has. */
export function speak(language: string): void {
  const asked = language || navigator.languages.find((tag) => /^(en|zh)\b/.test(tag));
  const next = asked?.startsWith("zh") ? chinese : english;
  if (next === current) return;
  current = next;
  document.documentElement.lang = next.tag;
  const texts: Record<string, string> = next.text;
  for (const element of document.querySelectorAll<HTMLElement>("[data-text]")) {
    element.textContent = texts[element.dataset.text ?? ""] ?? "";
  }
  for (const element of document.querySelectorAll<HTMLElement>("[data-label]")) {
    element.ariaLabel = texts[element.dataset.label ?? ""] ?? "";
    if (element instanceof HTMLButtonElement) element.title = element.ariaLabel;
  }
}
