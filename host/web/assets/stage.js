// Draws one scene with its caption and legend, and says what the pointer is on. It knows nothing of turns or replays.

import { currentColours, seatOf } from "./colours.js";
import { blank, element, keepFresh, setText, swatch } from "./dom.js";

/**
 * These are the JSON forms of the types in `arena_game_api::scene`.
 * @typedef {import("./colours.js").Colour} Colour
 * @typedef {{kind: "label", text: string, size: number, align: "left" | "centre" | "right", room: number | null}} Label
 * @typedef {{kind: "rect", width: number, height: number, corner: number} | {kind: "circle", radius: number}
 *   | {kind: "path", points: [number, number][], closed: boolean} | Label} Form
 * @typedef {{form: Form, fill: Colour | null, stroke: [Colour, number] | null, opacity: number, tip: string}} Look
 * @typedef {{x: number, y: number, angle: number, piece: number | null, look: Look}} Shape
 * @typedef {{x: number, y: number, side: number, columns: number, palette: Colour[], cells: ArrayLike<number>}} Cells
 * @typedef {{width: number, height: number, grid: Cells | null, shapes: Shape[], caption: string, notes: string[],
 *   legend: [Colour, string][]}} Scene
 */

/** How much of a seat's colour is left while another seat is singled out. */
const DIMMED = 0.2;

/** Fills in the names that a game's text stands for. @param {string} text @param {string[]} names */
export const withNames = (text, names) => text.replace(/\{(\d+)\}/g, (mark, seat) => names[Number(seat)] ?? mark);

/** @param {Form} form */
function outline(form) {
  const path = new Path2D();
  if (form.kind === "rect") path.roundRect(0, 0, form.width, form.height, Math.max(0, form.corner));
  if (form.kind === "circle") path.arc(0, 0, Math.max(0, form.radius), 0, 2 * Math.PI);
  if (form.kind === "path") {
    for (const [x, y] of form.points) path.lineTo(x, y);
    if (form.closed) path.closePath();
  }
  return path;
}

/** Where each piece's first shape is. @param {Shape[]} shapes */
function places(shapes) {
  return new Map(shapes.toReversed().map((shape) => [shape.piece, shape]));
}

/** `shapes`, with each piece part of the way from where it was `before`. @param {Shape[]} before @param {Shape[]} shapes @param {number} part */
export function glide(before, shapes, part) {
  const [starts, ends] = [places(before), places(shapes)];
  return shapes.map((shape) => {
    const [from, to] = [starts.get(shape.piece), ends.get(shape.piece)];
    if (shape.piece === null || !from || !to) return shape;
    return { ...shape, x: shape.x + (from.x - to.x) * (1 - part), y: shape.y + (from.y - to.y) * (1 - part) };
  });
}

export class Stage {
  /** By seat. They may change between scenes. @type {string[]} */
  names = [];
  /** Called with a seat whose colour is clicked. @type {(seat: number) => void} */
  onPick = () => {};
  #canvas = element("canvas", "");
  #tip = element("div", "tip");
  #caption = element("p", "caption");
  #legend = element("ul", "legend");
  #legendShown = "";
  /** The grid, at a pixel a cell. */
  #bitmap = element("canvas", "");
  /** @type {Scene | null} */
  #scene = null;
  /** @type {number | null} */
  #spotlight = null;
  /** @type {{x: number, y: number} | null} */
  #pointer = null;

  /** @param {HTMLElement} container */
  constructor(container) {
    const canvas = this.#canvas;
    canvas.role = "img";
    container.append(element("div", "picture", canvas, this.#tip), this.#caption, this.#legend);
    keepFresh(canvas, () => this.#draw());
    /** @param {PointerEvent} event */
    const point = (event) => {
      this.#pointer = { x: event.offsetX, y: event.offsetY };
      return this.#showTip();
    };
    canvas.addEventListener("pointermove", point);
    canvas.addEventListener("pointerdown", (event) => {
      const seat = point(event);
      if (seat !== null) this.onPick(seat);
    });
    canvas.addEventListener("pointerleave", (event) => {
      // A finger leaves as soon as it has tapped, and its tip should stay.
      if (event.pointerType !== "touch") this.#pointer = null;
      this.#showTip();
    });
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    this.#canvas.style.setProperty("--aspect", String(Math.min(4, Math.max(0.5, scene.width / scene.height))));
    this.#draw();
  }

  /** Dims every other seat's colour, or none. @param {number | null} seat */
  singleOut(seat) {
    this.#spotlight = seat;
    this.#draw();
  }

  /** From the scene's units to CSS pixels. @param {Scene} scene */
  #fit({ width, height }) {
    const { clientWidth, clientHeight } = this.#canvas;
    const scale = Math.min(clientWidth / width, clientHeight / height);
    return new DOMMatrix()
      .translate((clientWidth - scale * width) / 2, (clientHeight - scale * height) / 2)
      .scale(scale);
  }

  /** @param {Colour | undefined} colour */
  #strength(colour) {
    return this.#spotlight === null || (seatOf(colour) ?? this.#spotlight) === this.#spotlight ? 1 : DIMMED;
  }

  #draw() {
    const scene = this.#scene;
    if (!scene) return;
    const { pen } = blank(this.#canvas);
    const colours = currentColours();
    const fit = this.#fit(scene);
    pen.setTransform(pen.getTransform().multiply(fit));
    pen.rect(0, 0, scene.width, scene.height);
    pen.clip();
    pen.fillStyle = colours("ground");
    pen.fill();
    if (scene.grid) this.#drawGrid(pen, scene.grid, colours);
    pen.lineJoin = pen.lineCap = "round";
    pen.textBaseline = "middle";
    for (const shape of scene.shapes) this.#drawShape(pen, shape, colours, fit.a);

    const caption = withNames(scene.caption, this.names);
    setText(this.#caption, caption);
    this.#canvas.ariaLabel = caption || "The board";
    const legend = scene.legend.map(([colour, meaning]) => [colours(colour), withNames(meaning, this.names)]);
    if (this.#legendShown !== String(legend)) {
      this.#legendShown = String(legend);
      this.#legend.replaceChildren(...legend.map(([colour, meaning]) => element("li", "", swatch(colour), meaning)));
    }
    this.#showTip();
  }

  /** @param {CanvasRenderingContext2D} pen @param {Cells} grid @param {(colour: Colour) => string} colours */
  #drawGrid(pen, { x, y, side, columns, palette, cells }, colours) {
    const bytes = palette.flatMap((colour) => {
      const rgb = parseInt(colours(colour).slice(1), 16);
      return [rgb >> 16, rgb >> 8, rgb, 255 * this.#strength(colour)];
    });
    const inks = new Uint32Array(Uint8Array.from(bytes).buffer);
    const image = new ImageData(columns, cells.length / columns);
    const pixels = new Uint32Array(image.data.buffer);
    for (let cell = 0; cell < cells.length; cell++) pixels[cell] = inks[cells[cell]];
    Object.assign(this.#bitmap, { width: image.width, height: image.height });
    this.#bitmap.getContext("2d")?.putImageData(image, 0, 0);
    pen.imageSmoothingEnabled = side * pen.getTransform().a < 1;
    pen.drawImage(this.#bitmap, x, y, side * image.width, side * image.height);
  }

  /** @param {CanvasRenderingContext2D} pen @param {Shape} shape @param {(colour: Colour) => string} colours @param {number} scale */
  #drawShape(pen, { x, y, angle, look: { form, fill, stroke, opacity } }, colours, scale) {
    const inside = fill ?? (stroke && form.kind !== "label" ? null : "ink");
    pen.save();
    pen.translate(x, y);
    pen.rotate((angle * Math.PI) / 180);
    pen.globalAlpha = Math.min(1, opacity / 100) * this.#strength(fill ?? stroke?.[0]);
    if (inside) pen.fillStyle = colours(inside);
    if (stroke) Object.assign(pen, { strokeStyle: colours(stroke[0]), lineWidth: stroke[1] });
    if (form.kind === "label") {
      // Text is set in pixels, since browsers limit and round the size of a font.
      pen.scale(1 / scale, 1 / scale);
      pen.lineWidth *= scale;
      pen.font = `600 ${(form.size * scale).toFixed(1)}px system-ui, sans-serif`;
      pen.textAlign = form.align === "centre" ? "center" : form.align;
      let text = withNames(form.text, this.names);
      const excess = form.room === null ? 0 : pen.measureText(text).width / (form.room * scale);
      if (excess > 1) text = `${[...text].slice(0, Math.max(0, [...text].length / excess - 1)).join("")}…`;
      if (stroke) pen.strokeText(text, 0, 0);
      pen.fillText(text, 0, 0);
    } else {
      const path = outline(form);
      if (inside) pen.fill(path);
      if (stroke) pen.stroke(path);
    }
    pen.restore();
  }

  /** The topmost filled shape or cell at a point that has a tip or an owner. @param {Scene} scene @param {DOMPoint} at */
  #subjectAt({ shapes, grid }, at) {
    const pen = /** @type {CanvasRenderingContext2D} */ (this.#bitmap.getContext("2d"));
    const shape = shapes.findLast(({ x, y, angle, look }) => {
      if (!look.tip && seatOf(look.fill) === null) return false;
      const within = new DOMMatrix().rotate(-angle).translate(-x, -y).transformPoint(at);
      return pen.isPointInPath(outline(look.form), within.x, within.y);
    });
    if (shape) return { seat: seatOf(shape.look.fill), tip: shape.look.tip };
    if (!grid) return { seat: null, tip: "" };
    const [column, row] = [at.x - grid.x, at.y - grid.y].map((offset) => Math.floor(offset / grid.side));
    const cell = column >= 0 && column < grid.columns ? grid.cells[row * grid.columns + column] : -1;
    return { seat: seatOf(grid.palette[cell]), tip: "" };
  }

  /** Returns the seat that is pointed at, if any. */
  #showTip() {
    const [scene, pointer, box] = [this.#scene, this.#pointer, this.#tip];
    box.hidden = true;
    if (!scene || !pointer) return null;
    const { seat, tip } = this.#subjectAt(scene, this.#fit(scene).inverse().transformPoint(pointer));
    const owner = seat !== null && seat < this.names.length ? seat : null;
    setText(box, tip ? withNames(tip, this.names) : owner === null ? "" : this.names[owner]);
    box.hidden = !box.textContent;
    const left = Math.min(pointer.x + 12, this.#canvas.clientWidth - box.offsetWidth);
    box.style.translate = `${Math.max(0, left)}px ${pointer.y + (pointer.y > 50 ? -10 - box.offsetHeight : 20)}px`;
    return owner;
  }
}
