// The moderator's controls, which appear when the page is opened with the token.

import { find, setText } from "../../web/assets/dom.js";

/** In milliseconds. */
const TICKS = [50, 100, 200, 500, 1000, 2000, 5000];

/** Moves the token out of the address bar, which is on the projector too, and keeps it for this tab. */
function takeToken() {
  const given = new URLSearchParams(location.hash.slice(1)).get("token");
  if (given) {
    sessionStorage.setItem("token", given);
    history.replaceState(null, "", location.pathname);
  }
  return sessionStorage.getItem("token");
}

/** @param {HTMLSelectElement} select @param {[string, string][]} options Labels and values. @param {string} value */
function offer(select, options, value) {
  // Rebuilding a list would close it under the pointer.
  const shown = JSON.stringify([options, value]);
  if (select.dataset.shown === shown) return;
  select.dataset.shown = shown;
  select.replaceChildren(
    ...options.map(([label, option]) => new Option(label, option, option === value, option === value)),
  );
}

export class Moderator {
  #panel = find("moderator", HTMLElement);
  #pause = find("pause", HTMLButtonElement);
  #map = find("map", HTMLSelectElement);
  #tick = find("tick", HTMLSelectElement);
  #refusal = find("refusal", HTMLElement);
  #isPaused = false;

  constructor() {
    const reveal = () => (this.#panel.hidden = !takeToken());
    reveal();
    addEventListener("hashchange", reveal);
    const mayClear = () => confirm("Start a new game? Everyone has to register again.");
    this.#pause.addEventListener("click", () => this.#send(this.#isPaused ? "resume" : "pause"));
    find("restart", HTMLButtonElement).addEventListener("click", () => mayClear() && this.#send("restart"));
    this.#tick.addEventListener("change", () => this.#send("tick", Number(this.#tick.value)));
    this.#map.addEventListener("change", () => {
      const chosen = this.#map.value;
      // It shows the room's map, until the room says that has changed.
      for (const option of this.#map.options) option.selected = option.defaultSelected;
      if (mayClear()) this.#send("changemap", chosen);
    });
  }

  /** @param {{paused: boolean, tick: number, map: string, maps: string[]}} frame */
  show({ paused, tick, map, maps }) {
    this.#isPaused = paused;
    setText(this.#pause, paused ? "Resume" : "Pause");
    const ticks = [...new Set([...TICKS, tick])].sort((a, b) => a - b);
    offer(
      this.#map,
      maps.map((name) => [name, name]),
      map,
    );
    offer(
      this.#tick,
      ticks.map((millis) => [`${millis} ms`, String(millis)]),
      String(tick),
    );
  }

  /** @param {string} path @param {string | number} [value] */
  async #send(path, value) {
    try {
      const headers = { authorization: `Bearer ${takeToken()}`, "content-type": "application/json" };
      const reply = await fetch(path, { method: "POST", headers, body: JSON.stringify(value) });
      const stale = "The room does not know this token. Open the link that it printed at its start.";
      setText(this.#refusal, reply.ok ? "" : reply.status === 401 ? stale : (await reply.json()).error);
    } catch {
      setText(this.#refusal, "The room did not answer.");
    }
  }
}
