// The playhead, and the buttons, keys and address that move it.

import { currentColours } from "./colours.js";
import { blank, find, keepFresh, setText } from "./dom.js";

/** In frames a second. */
const SPEEDS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000];
/** A match starts at the slowest speed that shows it in so many seconds. */
const SCREEN_TIME = 80;

export class Player {
  /** Between two frames, pieces are on their way to the later one. */
  #position = 0;
  /** The animation frame that is awaited, while playing. @type {number | null} */
  #ticking = null;
  #film;
  #onMove;
  #play = find("play", HTMLButtonElement);
  #scrub = find("scrub", HTMLInputElement);
  #speed = find("speed", HTMLSelectElement);
  #view = find("view", HTMLSelectElement);
  #link = find("turn", HTMLAnchorElement);

  /** @param {import("./film.js").Film} film @param {() => void} onMove */
  constructor(film, onMove) {
    this.#film = film;
    this.#onMove = onMove;
    this.#scrub.max = String(film.lastFrame);
    this.#speed.append(...SPEEDS.map((speed) => new Option(`${speed * film.stride} a second`, String(speed))));
    this.#speed.value = String(SPEEDS.find((speed) => film.lastFrame / speed <= SCREEN_TIME) ?? SPEEDS.at(-1));
    this.#view.append(new Option("See everything"));
    if (film.hasFog) this.#view.append(...film.names.map((name) => new Option(`As ${name} sees it`)));
    this.#view.hidden = !film.hasFog;
    find("next-fault", HTMLElement).hidden = film.faultyFrames.length === 0;
    const marks = find("fault-marks", HTMLCanvasElement);
    keepFresh(marks, () => this.#markFaults(marks));
    this.#listen();
  }

  get frame() {
    return Math.ceil(this.#position);
  }

  /** How far pieces have come from the frame before, up to 1. */
  get progress() {
    return Number(this.#speed.value) > 20 ? 1 : 1 - (this.frame - this.#position);
  }

  /** 0 for everything, or a seat plus 1. */
  get view() {
    return this.#view.selectedIndex;
  }

  /** Goes where the address says, or else plays from the start. */
  start() {
    const address = new URLSearchParams(location.hash.slice(1));
    const seat = Number(address.get("view") ?? NaN);
    this.#view.selectedIndex = seat >= 0 && seat + 1 < this.#view.length ? seat + 1 : 0;
    this.seek(this.#film.frameOf(Number(address.get("turn")) || 0));
    if (!address.has("turn") && !matchMedia("(prefers-reduced-motion)").matches) this.#toggle();
  }

  /** Pauses at a frame. @param {number} frame */
  seek(frame) {
    if (this.#ticking !== null) cancelAnimationFrame(this.#ticking);
    this.#ticking = null;
    this.#play.ariaLabel = "Play";
    this.#moveTo(frame);
  }

  #toggle() {
    if (this.#ticking !== null) return this.seek(this.frame);
    if (this.frame === this.#film.lastFrame) this.#position = 0;
    this.#play.ariaLabel = "Pause";
    let then = performance.now();
    const tick = () => {
      // A hidden tab gets no ticks, and should not skip ahead when it returns.
      const seconds = Math.min(0.25, (performance.now() - then) / 1000);
      then = performance.now();
      const position = this.#position + seconds * Number(this.#speed.value);
      if (position >= this.#film.lastFrame) return this.seek(position);
      this.#ticking = requestAnimationFrame(tick);
      this.#moveTo(position);
    };
    this.#ticking = requestAnimationFrame(tick);
  }

  /** @param {number} position */
  #moveTo(position) {
    const { turns, lastFrame } = this.#film;
    this.#position = Math.max(0, Math.min(lastFrame, position));
    const turn = turns[this.frame];
    this.#scrub.value = String(this.frame);
    this.#scrub.ariaValueText = `Turn ${turn} of ${turns[lastFrame]}`;
    setText(this.#link, this.#scrub.ariaValueText);
    this.#link.href = `#turn=${turn}${this.view ? `&view=${this.view - 1}` : ""}`;
    this.#onMove();
  }

  #listen() {
    const { lastFrame, faultyFrames } = this.#film;
    /** @param {number} by */
    const hasten = (by) =>
      (this.#speed.selectedIndex = Math.max(0, Math.min(SPEEDS.length - 1, this.#speed.selectedIndex + by)));
    const nextView = () => {
      this.#view.selectedIndex = (this.view + 1) % this.#view.length;
      this.#moveTo(this.#position);
    };
    const nextFault = () =>
      this.seek(faultyFrames.find((frame) => frame > this.frame) ?? faultyFrames[0] ?? this.frame);
    /** @type {{button?: string, keys: string[], act: (frames: number) => void}[]} */
    const commands = [
      { button: "play", keys: [" ", "k"], act: () => this.#toggle() },
      { button: "first", keys: ["Home"], act: () => this.seek(0) },
      { button: "last", keys: ["End"], act: () => this.seek(lastFrame) },
      { button: "back", keys: ["ArrowLeft"], act: (frames) => this.seek(this.frame - frames) },
      { button: "forward", keys: ["ArrowRight"], act: (frames) => this.seek(this.frame + frames) },
      { button: "next-fault", keys: ["f", "F"], act: nextFault },
      { keys: ["-"], act: () => hasten(-1) },
      { keys: ["+", "="], act: () => hasten(1) },
      { keys: ["v", "V"], act: nextView },
    ];
    for (const { button, act } of commands) {
      if (button) find(button, HTMLElement).addEventListener("click", (event) => act(event.shiftKey ? 10 : 1));
    }
    addEventListener("keydown", (event) => {
      const { key, target } = event;
      const command = commands.find(({ keys }) => keys.includes(key));
      // Whatever has the focus keeps the keys that it has a use for.
      const owners =
        key === " " ? "button, select, textarea, input:not([type=range])" : "select, textarea, input:not([type=range])";
      if (!command || event.ctrlKey || event.metaKey || event.altKey) return;
      if (target instanceof Element && target.matches(owners)) return;
      event.preventDefault();
      command.act(event.shiftKey ? 10 : 1);
    });
    addEventListener("hashchange", () => this.start());
    this.#scrub.addEventListener("input", () => this.seek(this.#scrub.valueAsNumber));
    this.#view.addEventListener("change", () => this.#moveTo(this.#position));
  }

  /** @param {HTMLCanvasElement} canvas */
  #markFaults(canvas) {
    const { pen, width, height } = blank(canvas);
    pen.fillStyle = currentColours()("bad");
    for (const frame of this.#film.faultyFrames)
      pen.fillRect((frame / this.#film.lastFrame) * (width - 2), 0, 2, height);
  }
}
