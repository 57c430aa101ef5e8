// Follows the room: asks for each frame in turn, and shows it with the replay viewer's stage and scoreboard.

import { seatColour } from "../../web/assets/colours.js";
import { element, find, setText, swatch } from "../../web/assets/dom.js";
import { Scoreboard } from "../../web/assets/scoreboard.js";
import { Stage, glide } from "../../web/assets/stage.js";
import { Moderator } from "./moderator.js";

/**
 * The JSON form of `Frame` in `projector.rs`.
 * @typedef {{edition: number, game: number, round: number, tick: number, paused: boolean, closed: boolean,
 *   title: string, map: string, maps: string[], positions: import("../../web/assets/scoreboard.js").Position[],
 *   chat: [string, string][], scene: import("../../web/assets/stage.js").Scene}} Frame
 */

/** These are in milliseconds. The room answers within ten seconds even if nothing happens. */
const LONGEST_GLIDE = 300;
const LONGEST_SILENCE = 15_000;
const RETRY_AFTER = 1000;

class Projector {
  #stage = new Stage(find("stage", HTMLElement));
  #scoreboard = new Scoreboard(find("scoreboard", HTMLElement));
  #moderator = new Moderator();
  #chatShown = "";
  #animation = 0;
  /** @type {Frame | null} */
  #frame = null;

  constructor() {
    setText(find("address", HTMLElement), location.origin);
    this.#scoreboard.onPoint = (seat) => this.#stage.singleOut(seat);
  }

  async follow() {
    for (;;) {
      const query = this.#frame ? `?seen=${this.#frame.edition}` : "";
      const frame = await fetch(`frame${query}`, { signal: AbortSignal.timeout(LONGEST_SILENCE) })
        .then((reply) => (reply.ok ? reply.json() : null))
        .catch(() => null);
      if (frame) {
        this.#show(frame);
      } else {
        if (!this.#frame?.closed) this.#announce("The room does not answer. Trying again…");
        await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
      }
    }
  }

  /** @param {Frame} frame */
  #show(frame) {
    setText(find("title", HTMLElement), frame.title);
    setText(find("round", HTMLElement), frame.round.toLocaleString("en"));
    this.#announce(frame.closed ? "The room has closed" : frame.paused ? "Paused" : "");
    this.#stage.names = frame.positions.map(({ name }) => name);
    this.#scoreboard.show(frame.positions, null);
    this.#moderator.show(frame);
    this.#showChat(frame.chat);
    this.#showScene(frame);
    this.#frame = frame;
  }

  /** @param {string} text */
  #announce(text) {
    const status = find("status", HTMLElement);
    setText(status, text);
    status.hidden = !text;
  }

  /** @param {Frame} frame */
  #showScene({ scene, game, round, tick }) {
    cancelAnimationFrame(this.#animation);
    const follows = this.#frame?.game === game && this.#frame.round + 1 === round;
    const before = follows && !matchMedia("(prefers-reduced-motion)").matches ? this.#frame?.scene : null;
    const start = performance.now();
    const draw = () => {
      const part = Math.min(1, (performance.now() - start) / Math.min(tick, LONGEST_GLIDE));
      this.#stage.show(before ? { ...scene, shapes: glide(before.shapes, scene.shapes, part) } : scene);
      if (before && part < 1) this.#animation = requestAnimationFrame(draw);
    };
    draw();
  }

  /** @param {Frame["chat"]} chat */
  #showChat(chat) {
    if (this.#chatShown === JSON.stringify(chat)) return;
    this.#chatShown = JSON.stringify(chat);
    const lines = chat.map(([name, words]) => {
      const seat = this.#stage.names.indexOf(name);
      const dot = swatch(seat < 0 ? "transparent" : seatColour(seat));
      return element("li", "", dot, element("bdi", "", name), ": ", element("bdi", "", words));
    });
    find("chat", HTMLElement).replaceChildren(...lines);
  }
}

new Projector().follow();
