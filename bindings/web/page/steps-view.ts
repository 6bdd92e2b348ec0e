// The Steps view: the library's work stack, played forwards and back.

import type { State } from "./address";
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

/** The last step by which no more than `pops` entries have been taken from the stacks. */
function stepAt(fields: Fields, pops: number, isShared: boolean): number {
  let [low, high] = [0, momentOf(fields, TO_THE_END, isShared).steps];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (momentOf(fields, middle, isShared).pops > pops) high = middle - 1;
    else low = middle;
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
  /** How far the solving is. Four at once, a step holds several pops, so the step cannot say. */
  let progress = { pops: 0, shownAs: "" };
  const shownAs = ({ size, hole, variant, numbering, step, together }: State) =>
    JSON.stringify([size, hole, variant, numbering, step, together]);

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
    playTo(Math.min(+slider.value + 1, +slider.max));
  };
  const playTo = (step: number) => {
    playedTo = `${step}`;
    app.change({ step: playedTo });
    if (slider.value === slider.max) pause();
  };
  find("rewind").addEventListener("click", () => jumpTo(0));
  find("back").addEventListener("click", () => jumpTo(+slider.value - 1));
  find("forward").addEventListener("click", () => jumpTo(+slider.value + 1));
  find("finish").addEventListener("click", () => jumpTo(+slider.max));
  slider.addEventListener("input", () => jumpTo(+slider.value));
  together.addEventListener("change", () => {
    playedTo = `${stepAt(app.state, progress.pops, together.checked)}`;
    const changes = { together: `${+together.checked}`, step: playedTo };
    progress.shownAs = shownAs({ ...app.state, ...changes });
    app.change(changes);
  });
  const play = () => {
    const usual = Math.max(SHORTEST_STEP, Math.min(PLAY_TIME / +slider.max, LONGEST_STEP));
    clearInterval(timer);
    timer = setInterval(advance, +app.state.speed || usual);
  };
  speed.addEventListener("change", () => {
    app.change({ speed: speed.value });
    if (timer) play();
  });
  const shrink = () => {
    const { size, hole } = resized(app.state, [16, 16]);
    app.proposeAfresh({ size: size ?? "16", hole: hole || "0,0" });
  };
  addEventListener("popstate", pause);
  // Leaving a field may stop the play between the press and the click.
  let wasPlayingAtPress = false;
  find("play").addEventListener("pointerdown", () => {
    wasPlayingAtPress = timer !== 0;
  });
  find("play").addEventListener("click", ({ detail }) => {
    if (timer || (detail > 0 && wasPlayingAtPress)) return pause();
    play();
    showPlaying(true);
    playTo(slider.value === slider.max ? 1 : +slider.value + 1);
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
    if (progress.shownAs !== shownAs(state)) {
      progress = { pops: moment.pops, shownAs: shownAs(state) };
    }
    speed.value = state.speed;
    slider.max = `${last}`;
    slider.value = `${moment.steps}`;
    together.checked = isShared;
    together.disabled = !canShare;
    find("together-note").textContent = canShare ? "" : words().cannotShare;
    find("step-count").textContent = words().stepCount(moment.steps, last);
    // Room for the longest count, so that the slider keeps its length.
    find("step-count").style.width = `${2 * `${last}`.length + 2}ch`;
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
