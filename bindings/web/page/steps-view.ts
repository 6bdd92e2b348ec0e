// The Steps view: the library's work stack, played forwards and back.

import type { App, View } from "./app";
import { resized } from "./board-form";
import { button, find, keepOrReplace, make } from "./elements";
import { type Cell, type Fields, type Moment, Paint, withBoard } from "./library";
import { boardScene, gridScene, type Scene } from "./scenes";
import { StackPanes } from "./stack-panes";
import { plainNumbers } from "./typing";
import { words } from "./words";

const MAX_SIDE = 64;
const TO_THE_END = 2 ** 32 - 1;
/** A whole solving is played in about this many milliseconds, unless a step would take too long. */
const PLAY_TIME = 30_000;
const LONGEST_STEP = 650;
const SHORTEST_STEP = 20;

function momentOf(fields: Fields, steps: number, isShared: boolean): Moment {
  return JSON.parse(withBoard(fields, (board) => board.moment(steps, isShared)));
}

/** The first step of the other way of working by which as many tiles are laid. */
function sameProgress(fields: Fields, step: number, isToBeShared: boolean): number {
  const laid = momentOf(fields, step, !isToBeShared).laid.length;
  let [low, high] = [Math.min(step, 1), momentOf(fields, TO_THE_END, isToBeShared).steps];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (momentOf(fields, middle, isToBeShared).laid.length < laid) low = middle + 1;
    else high = middle;
  }
  return low;
}

function sceneOf(app: App, [rows, cols]: Cell, hole: Cell | null, moment: Moment): Scene {
  const edges = Float64Array.of(0, 0, rows, cols);
  const ids = withBoard(app.state, (board) => board.marks("id", edges));
  const colours = withBoard(app.state, (board) => board.paints(edges));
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

export function stepsView(app: App): View {
  const slider = find<HTMLInputElement>("step");
  const together = find<HTMLInputElement>("together");
  const speed = find<HTMLSelectElement>("speed");
  const panes = new StackPanes(app.choices);
  let timer = 0;
  /** The step that playing last went to. Any other was set by something else, which ends play. */
  let playedTo = "";

  const showPlaying = (isPlaying: boolean) => {
    find("play").ariaPressed = `${isPlaying}`;
    // A screen reader could not keep up.
    find("narration").ariaLive = isPlaying ? "off" : "polite";
  };
  const pause = () => {
    clearInterval(timer);
    timer = 0;
    showPlaying(false);
  };
  const jumpTo = (step: number) => {
    pause();
    app.change({ step: `${Math.max(0, Math.min(step, +slider.max))}` });
  };
  const advance = () => {
    if (app.state.view !== "steps") return pause();
    playedTo = `${slider.value === slider.max ? 1 : +slider.value + 1}`;
    app.change({ step: playedTo });
    if (slider.value === slider.max) pause();
  };
  find("rewind").addEventListener("click", () => jumpTo(0));
  find("back").addEventListener("click", () => jumpTo(+slider.value - 1));
  find("forward").addEventListener("click", () => jumpTo(+slider.value + 1));
  find("finish").addEventListener("click", () => jumpTo(+slider.max));
  slider.addEventListener("input", () => jumpTo(+slider.value));
  together.addEventListener("change", () => {
    const step = `${sameProgress(app.state, +slider.value, together.checked)}`;
    playedTo = step;
    app.change({ together: `${+together.checked}`, step });
  });
  const play = () => {
    const usual = Math.max(SHORTEST_STEP, Math.min(PLAY_TIME / +slider.max, LONGEST_STEP));
    clearInterval(timer);
    timer = setInterval(advance, +speed.value || usual);
  };
  speed.addEventListener("change", () => timer && play());
  const shrink = () => {
    const { size, hole } = resized(app.state, [16, 16]);
    app.proposeAfresh({ size: size ?? "16", hole: hole || "0,0" });
  };
  addEventListener("hashchange", pause);
  find("play").addEventListener("click", () => {
    if (timer) return pause();
    play();
    showPlaying(true);
    advance();
  });

  return (facts) => {
    const { state } = app;
    const { size, hole, refusal } = facts;
    const isTooLarge = !!size && Math.max(...size) > MAX_SIDE;
    const problem = [make("p", "problem", words().tooManySteps), button(words().shrink, shrink)];
    keepOrReplace("steps-problem", isTooLarge ? problem : []);
    find("player").hidden = isTooLarge || !!refusal;
    if (state.step !== playedTo || isTooLarge) pause();
    if (!size || isTooLarge || refusal) return app.showBoard(boardScene(state, facts, null));

    const parts = momentOf(state, 1, false).stacks[0]?.pending ?? [];
    const canShare = parts.filter((work) => "origin" in work).length > 1;
    const isShared = canShare && state.together === "1";
    const moment = momentOf(state, +state.step, isShared);
    const last = momentOf(state, TO_THE_END, isShared).steps;
    slider.max = `${last}`;
    slider.value = `${moment.steps}`;
    together.checked = isShared;
    together.disabled = !canShare;
    find("together-note").textContent = canShare ? "" : words().cannotShare;
    find("step-count").textContent = words().stepCount(moment.steps, last);
    find("narration").textContent = narration(moment, last);

    const [rows, cols] = size;
    const isTextbook =
      rows === cols && !(rows & (rows - 1)) && !Number(plainNumbers(state.variant));
    const hasRanges = state.numbering !== "row-major";
    find("call").hidden = !isTextbook;
    find("ids").hidden = !hasRanges;
    panes.show(moment.stacks, { isTextbook, hasRanges });
    app.showBoard(sceneOf(app, size, hole, moment));
  };
}

function narration({ steps, stacks, isCentreWaiting }: Moment, last: number): string {
  const work = stacks[0]?.inHand;
  if (steps === last) return last ? words().finished : words().nothingToLay;
  if (stacks.length > 1) return isCentreWaiting ? words().centreWaits : words().sharing;
  if (!work) return words().beginning;
  return "cells" in work ? words().laying(work.id) : words().splitting(work.size, work.origin);
}
