// A Worker that does one job at a time, and is cancelled by ending it.

import module from "../generated/module_bg.wasm";
import { Trap } from "./library";
import type { Jobs, Reply } from "./worker";

const SOURCE = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

export class Cancelled extends Error {}

export class Background {
  #worker: Worker | null = null;
  #abandon: ((reason: Cancelled) => void) | null = null;

  /** `busy` is shown while a job runs, and its button cancels the job. */
  constructor(private readonly busy: HTMLElement) {
    busy.querySelector("button")?.addEventListener("click", () => this.cancel());
  }

  /** Cancels the job before it, if that is still running. */
  async run<Name extends keyof Jobs>(
    name: Name,
    ...given: Parameters<Jobs[Name]>
  ): Promise<Awaited<ReturnType<Jobs[Name]>>> {
    this.cancel();
    if (!this.#worker) {
      this.#worker = new Worker(SOURCE);
      await this.#ask(this.#worker, ["start", module]);
    }
    return (await this.#ask(this.#worker, [name, ...given])) as Awaited<ReturnType<Jobs[Name]>>;
  }

  cancel(): void {
    if (!this.#abandon) return;
    this.#abandon(new Cancelled());
    this.#worker?.terminate();
    this.#worker = null;
    this.#rest();
  }

  #rest(): void {
    this.#abandon = null;
    this.busy.hidden = true;
  }

  #ask(worker: Worker, message: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.#abandon = reject;
      this.busy.hidden = false;
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        this.#rest();
        if ("value" in data) resolve(data.value);
        else reject(data.isTrap ? new Trap(data.error) : new Error(data.error));
      };
      worker.onerror = (event) => {
        reject(new Trap(event.message));
        this.cancel();
      };
      worker.postMessage(message);
    });
  }
}
