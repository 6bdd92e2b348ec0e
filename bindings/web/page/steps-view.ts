// The Steps view: the library's work stack, played forwards and back.

import type { App, View } from "./app";
import { resized } from "./board-form";
import { button, find, make } from "./elements";
import { type Facts, type Moment, Paint, type Quadrant, type Tile, withBoard } from "./library";
import { boardScene, gridScene, type Scene } from "./scenes";
import { words } from "./words";

const MAX_SIDE = 64;
const TO_THE_END = 2 ** 32 - 1;
/** A whole solving is played in about this many milliseconds, unless a step would take too long. */
const [PLAY_TIME, LONGEST_STEP, SHORTEST_STEP] = [30_000, 650, 20];

function momentOf({ state }: App, steps: number): Moment {
  return JSON.parse(withBoard(state, (board) => board.moment(steps, state.together === "1")));
}

function sceneOf(app: App, { rows, cols, hole }: Facts, moment: Moment): Scene {
  const edges = Float64Array.of(0, 0, rows, cols);
  const [ids, colours] = withBoard(
    app.state,
    (board) => [board.ids(edges), board.paints(edges)] as const,
  );
  const laid = new Set(moment.laid);
  const isLaid = (place: number) => laid.has(Number(ids[place]));
  const paints = colours.map((paint, place) =>
    paint === Paint.hole || isLaid(place) ? paint : Paint.bare,
  );
  const labelOf = (place: number) => (isLaid(place) ? `${ids[place]}` : "");
  const scene = gridScene({ size: [rows, cols], paints, labelOf }, hole, app.choices);
  const quadrants = moment.stacks.flatMap(({ pending }) =>
    pending.filter((work) => "origin" in work),
  );
  const partOf = (row: number, col: number) =>
    quadrants.findIndex(({ origin: [top, left], size: [height, width] }) => {
      return row >= top && row < top + height && col >= left && col < left + width;
    });
  return {
    ...scene,
    draw(pen) {
      scene.draw(pen);
      pen.partLines((row, col) =>
        paints[row * cols + col] === Paint.bare ? partOf(row, col) : null,
      );
      for (const { inHand } of moment.stacks) {
        if (inHand && "origin" in inHand) pen.highlight(inHand.origin, inHand.size);
        else if (inHand) pen.highlightCells(inHand.cells);
      }
    },
  };
}

/** A square of a 2^k board is a call of the textbook's function; any other part is only a place. */
function entry(app: App, work: Tile | Quadrant, isTextbook: boolean): HTMLElement {
  if ("cells" in work) {
    const swatch = make("i", "swatch");
    swatch.style.background = app.choices.paints[work.paint] ?? "";
    return make("li", "", make("span", "", swatch, words().tile), make("b", "", work.id));
  }
  const { ids, origin, size, taken } = work;
  const isShared = app.state.together === "1";
  const call =
    isTextbook && taken ? `(${[...origin, ...taken, size[0]].join(isShared ? "," : ", ")})` : null;
  const range = ids[0] === ids[1] ? `${ids[0]}` : ids.join("–");
  return make("li", "", make("code", "", call ?? words().part(size, origin)), make("b", "", range));
}

export function stepsView(app: App): View {
  const [slider, together] = [find<HTMLInputElement>("step"), find<HTMLInputElement>("together")];
  const play = find("play");
  let timer = 0;
  const pause = () => {
    clearInterval(timer);
    timer = 0;
    play.ariaPressed = "false";
    find("narration").ariaLive = "polite";
  };
  const goTo = (step: number) =>
    app.change({ step: `${Math.max(0, Math.min(step, +slider.max))}` });
  const jump = (step: () => number) => () => {
    pause();
    goTo(step());
  };
  find("rewind").addEventListener(
    "click",
    jump(() => 0),
  );
  find("back").addEventListener(
    "click",
    jump(() => +slider.value - 1),
  );
  find("forward").addEventListener(
    "click",
    jump(() => +slider.value + 1),
  );
  find("finish").addEventListener(
    "click",
    jump(() => +slider.max),
  );
  slider.addEventListener(
    "input",
    jump(() => +slider.value),
  );
  together.addEventListener("change", () => app.change({ together: `${+together.checked}` }));
  play.addEventListener("click", () => {
    if (timer) return pause();
    const advance = () => {
      if (app.state.view === "steps") goTo(+slider.value + 1);
      if (app.state.view !== "steps" || slider.value === slider.max) pause();
    };
    goTo(slider.value === slider.max ? 0 : +slider.value + 1);
    const interval = Math.max(SHORTEST_STEP, Math.min(PLAY_TIME / +slider.max, LONGEST_STEP));
    timer = setInterval(advance, interval);
    play.ariaPressed = "true";
    // A screen reader could not keep up.
    find("narration").ariaLive = "off";
  });

  return (facts) => {
    const isTooLarge = Math.max(facts.rows, facts.cols) > MAX_SIDE;
    const shrink = button(words().shrink, () => app.change(resized(app.state, [16, 16])));
    const refusal = [make("p", "problem", words().tooManySteps), shrink];
    find("steps-problem").replaceChildren(...(isTooLarge ? refusal : []));
    find("player").hidden = isTooLarge || !!facts.refusal;
    if (find("player").hidden) {
      pause();
      app.map.show(boardScene(app.state, facts));
      return;
    }
    const [moment, last] = [momentOf(app, +app.state.step), momentOf(app, TO_THE_END).steps];
    const { rows, cols } = facts;
    const isTextbook = rows === cols && !(rows & (rows - 1)) && !Number(app.state.variant);
    slider.max = `${last}`;
    slider.value = `${moment.steps}`;
    together.checked = app.state.together === "1";
    find("step-count").textContent = words().stepCount(moment.steps, last);
    find("narration").textContent = narration(moment, last);
    find("call").hidden = !isTextbook;
    const stacks = moment.stacks.map(({ inHand, pending }) => {
      const hand = make(
        "ol",
        "in-hand",
        inHand ? entry(app, inHand, isTextbook) : make("li", "empty"),
      );
      hand.ariaLabel = words().inHand;
      return make(
        "div",
        "",
        hand,
        make("ol", "pending", ...pending.map((work) => entry(app, work, isTextbook))),
      );
    });
    find("stacks").replaceChildren(...stacks);
    app.map.show(sceneOf(app, facts, moment));
  };
}

function narration({ steps, stacks }: Moment, last: number): string {
  const work = stacks[0]?.inHand;
  if (steps === last) return words().finished;
  if (stacks.length > 1) return words().sharing;
  if (!work) return words().beginning;
  return "cells" in work ? words().laying(work.id) : words().splitting(work.size, work.origin);
}
