// The outcome of some background work, which is dropped as soon as what it was for changes.

import { Background } from "./background";

export class Latest<T> {
  readonly background: Background;
  /** `null` while the work runs, or if there is none. */
  outcome: T | Error | null = null;
  private inputs: unknown[] = [];

  constructor(
    busy: HTMLElement,
    private readonly onDone: () => void,
  ) {
    this.background = new Background(busy);
  }

  get value(): T | null {
    return this.outcome instanceof Error ? null : this.outcome;
  }

  /** Starts the work, unless its inputs are the same as last time. */
  follow(inputs: unknown[], work: ((background: Background) => Promise<T>) | null): void {
    if (inputs.every((input, index) => input === this.inputs[index])) return;
    this.inputs = inputs;
    this.outcome = null;
    this.background.cancel();
    const finish = (outcome: T | Error) => {
      if (this.inputs !== inputs) return;
      this.outcome = outcome;
      this.onDone();
    };
    work?.(this.background).then(finish, finish);
  }

  forget(): void {
    this.inputs = [];
  }
}
