// Reads what `src/film` writes: any frame's scene and scores, in any order.

/**
 * @typedef {import("./stage.js").Scene} Scene
 * @typedef {import("./stage.js").Look} Look
 * @typedef {{lengths: number[], counts: number[], gaps: number[], deltas: number[]}} Changes
 * @typedef {{spent: number[], budget: number[], faults: Record<number, string>, stories: Record<number, string>,
 *   log: Record<number, string>}} Conduct
 * @typedef {{backdrops: Scene[], looks: Look[], texts: string[],
 *   reels: {setting: Changes, cells: Changes, shapes: Changes}[]}} Pictures
 * @typedef {{names: string[], turns: number[], stride: number, pictures: Pictures, scores: Changes, ranks: Changes,
 *   won: boolean[], conduct: Conduct[]}} Footage
 */

const NUMBERS_PER_SHAPE = 7;

/** A list of numbers that can be wound to any frame. */
class Track {
  #changes;
  #now;
  #frame = -1;
  /** How many changes have been made. */
  #made = 0;

  /** @param {Changes} changes */
  constructor(changes) {
    this.#changes = changes;
    this.#now = new Float64Array(changes.lengths.reduce((a, b) => Math.max(a, b)));
  }

  /** The list holds until the next call. @param {number} frame */
  at(frame) {
    const { lengths, counts } = this.#changes;
    while (this.#frame < frame) this.#apply(this.#made, (this.#made += counts[++this.#frame]), 1);
    while (this.#frame > frame) {
      const end = this.#made;
      this.#apply((this.#made -= counts[this.#frame--]), end, -1);
    }
    return this.#now.subarray(0, lengths[frame]);
  }

  /** @param {number} start @param {number} end @param {number} sign */
  #apply(start, end, sign) {
    const [{ gaps, deltas }, now] = [this.#changes, this.#now];
    for (let change = start, index = 0; change < end; change++) now[(index += gaps[change])] += sign * deltas[change];
  }
}

/** Puts a shape's measures back into its look. @param {Look} look @param {number} a @param {number} b @returns {Look} */
function measured(look, a, b) {
  const { form } = look;
  if (form.kind === "rect") return { ...look, form: { ...form, width: a, height: b } };
  if (form.kind === "circle") return { ...look, form: { ...form, radius: a } };
  return form.kind === "label" && b ? { ...look, form: { ...form, text: String(a) } } : look;
}

export class Film {
  #pictures;
  #reels;
  #ranks;

  /** @param {string} packed */
  static async unpack(packed) {
    const text = atob(packed);
    const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
    const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Film(await new Response(json).json());
  }

  /** @param {Footage} footage */
  constructor({ names, turns, stride, pictures, scores, ranks, won, conduct }) {
    this.names = names;
    /** By frame: the last turn that it shows. */
    this.turns = turns;
    this.lastFrame = turns.length - 1;
    this.stride = stride;
    this.won = won;
    this.conduct = conduct;
    this.hasFog = pictures.reels.length > 1;
    /** The frames in which any bot has a fault, in order. */
    this.faultyFrames = turns.map((_, frame) => frame).filter((frame) => conduct.some(({ faults }) => frame in faults));
    /** By seat, then by frame. */
    this.scores = names.map(() => new Float64Array(turns.length));
    const track = new Track(scores);
    turns.forEach((_, frame) => track.at(frame).forEach((score, seat) => (this.scores[seat][frame] = score)));
    this.#ranks = new Track(ranks);
    this.#pictures = pictures;
    this.#reels = pictures.reels.map((reel) => [reel.setting, reel.cells, reel.shapes].map((part) => new Track(part)));
  }

  /** The first frame that shows the outcome of a turn. @param {number} turn */
  frameOf(turn) {
    const frame = this.turns.findIndex((last) => last >= turn);
    return frame < 0 ? this.lastFrame : frame;
  }

  /** By seat. @param {number} frame */
  ranks(frame) {
    return [...this.#ranks.at(frame)];
  }

  /** Its cells hold until the next call. @param {number} frame @param {number} view 0 for all, or a seat plus 1. @returns {Scene} */
  scene(frame, view) {
    const { backdrops, looks, texts } = this.#pictures;
    const [setting, cells, numbers] = this.#reels[view].map((track) => track.at(frame));
    const backdrop = backdrops[setting[0]];
    const [caption, ...notes] = Array.from(setting.subarray(1), (text) => texts[text]);
    const shapes = Array.from({ length: numbers.length / NUMBERS_PER_SHAPE }, (_, index) => {
      const [look, x, y, angle, piece, a, b] = numbers.subarray(index * NUMBERS_PER_SHAPE);
      return { x, y, angle, piece: piece < 0 ? null : piece, look: measured(looks[look], a, b) };
    });
    return { ...backdrop, grid: backdrop.grid && { ...backdrop.grid, cells }, shapes, caption, notes };
  }
}
