// A line chart over the frames of a match, with a cursor that can be dragged.

import { currentColours } from "./colours.js";
import { blank, keepFresh } from "./dom.js";

/**
 * A value that is NaN is passed over.
 * @typedef {{values: ArrayLike<number>, colour: import("./colours.js").Colour, weight: number, dashed?: boolean}} Line
 */

const CHART_MARGIN = { top: 16, bottom: 16, side: 2 };

export class Chart {
  #canvas;
  #lastFrame;
  #describe;
  /** @type {Line[]} */
  #lines = [];
  #frame = 0;
  /** The lines as last drawn, so that moving the cursor costs one copy. @type {OffscreenCanvas | null} */
  #drawn = null;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number} lastFrame
   * @param {(value: number) => string} describe
   * @param {(frame: number) => void} seek
   */
  constructor(canvas, lastFrame, describe, seek) {
    this.#canvas = canvas;
    this.#lastFrame = Math.max(1, lastFrame);
    this.#describe = describe;
    keepFresh(canvas, () => this.plot(this.#lines));
    /** @param {PointerEvent} event */
    const drag = (event) => event.buttons && seek(Math.round((event.offsetX / canvas.clientWidth) * lastFrame));
    canvas.addEventListener("pointerdown", drag);
    canvas.addEventListener("pointermove", drag);
  }

  /** @param {Line[]} lines */
  plot(lines) {
    this.#lines = lines;
    this.#drawLines();
    this.#drawn = new OffscreenCanvas(this.#canvas.width, this.#canvas.height);
    this.#drawn.getContext("2d")?.drawImage(this.#canvas, 0, 0);
    this.moveCursor(this.#frame);
  }

  /** @param {number} frame */
  moveCursor(frame) {
    this.#frame = frame;
    const { pen, width, height } = blank(this.#canvas);
    if (this.#drawn) pen.drawImage(this.#drawn, 0, 0, width, height);
    pen.fillStyle = currentColours()("ink");
    pen.fillRect(this.#x(frame, width) - 0.5, CHART_MARGIN.top, 1, height - CHART_MARGIN.top - CHART_MARGIN.bottom);
  }

  /** @param {number} frame @param {number} width */
  #x(frame, width) {
    return CHART_MARGIN.side + (frame / this.#lastFrame) * (width - 2 * CHART_MARGIN.side);
  }

  #drawLines() {
    const { pen, width, height } = blank(this.#canvas);
    const colours = currentColours();
    let [low, high] = [Infinity, -Infinity];
    for (const { values } of this.#lines) {
      for (let frame = 0; frame < values.length; frame++) {
        if (values[frame] < low) low = values[frame];
        if (values[frame] > high) high = values[frame];
      }
    }
    if (low > high) return;
    const [top, bottom] = [CHART_MARGIN.top, height - CHART_MARGIN.bottom];
    pen.fillStyle = colours("faint");
    for (const y of [top, bottom]) pen.fillRect(0, y - 0.5, width, 1);
    Object.assign(pen, { fillStyle: colours("muted"), font: "11px system-ui, sans-serif", lineJoin: "round" });
    if (high > low) pen.fillText(this.#describe(high), 0, top - 5);
    pen.fillText(this.#describe(low), 0, height - 3);

    // A point stands for the frames of one pixel by their greatest value, so that no spike is lost.
    const run = Math.ceil(this.#lastFrame / Math.max(1, width));
    for (const { values, colour, weight, dashed } of this.#lines) {
      pen.beginPath();
      for (let start = 0; start < values.length; start += run) {
        let peak = -Infinity;
        for (let frame = start; frame < start + run; frame++) if (values[frame] > peak) peak = values[frame];
        if (peak >= low)
          pen.lineTo(this.#x(start, width), bottom - ((peak - low) / (high - low || 1)) * (bottom - top));
      }
      pen.setLineDash(dashed ? [4, 3] : []);
      Object.assign(pen, { strokeStyle: colours(colour), lineWidth: weight });
      pen.stroke();
    }
  }
}
