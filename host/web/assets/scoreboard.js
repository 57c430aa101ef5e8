// The list of seats, best first. It knows nothing of replays.

import { seatColour } from "./colours.js";
import { element, setText, swatch } from "./dom.js";

/**
 * @typedef {{spent: number, budget: number}} Spending
 * @typedef {{name: string, rank: number, score: number, note: string, fuel?: Spending, fault?: string}} Position
 */

const FUEL_PER_NANOSECOND = 10;

/** Fuel as virtual time, to three figures. @param {number} fuel */
export function fuelAsTime(fuel) {
  const nanos = Number((fuel / FUEL_PER_NANOSECOND).toPrecision(3));
  const step = [1e3, 1e6, 1e9].filter((size) => nanos >= size).length;
  return `${Number((nanos / 1000 ** step).toPrecision(3))} ${["ns", "µs", "ms", "s"][step]}`;
}

/** @param {number} seat */
function scoreRow(seat) {
  const [rank, name, score, note, fuel] = ["rank", "name", "score", "note", "fuel"].map((part) =>
    element("span", part),
  );
  const button = element("button", "", rank, swatch(seatColour(seat)), name, fuel, score, note);
  button.dataset.seat = String(seat);
  return { item: element("li", "", button), button, rank, name, score, note, fuel };
}

export class Scoreboard {
  /** @type {(seat: number) => void} */
  onPick = () => {};
  /** @type {(seat: number | null) => void} */
  onPoint = () => {};
  #list;
  /** @type {ReturnType<typeof scoreRow>[]} */
  #rows = [];

  /** @param {HTMLElement} list */
  constructor(list) {
    this.#list = list;
    list.addEventListener("pointerleave", () => this.onPoint(null));
  }

  /** @param {Position[]} positions By seat. @param {number | null} picked */
  show(positions, picked) {
    for (const row of this.#rows.splice(positions.length)) row.item.remove();
    positions.forEach(({ name, rank, score, note, fuel, fault }, seat) => {
      const row = (this.#rows[seat] ??= this.#addRow(seat));
      setText(row.rank, String(rank));
      setText(row.name, name);
      setText(row.score, score.toLocaleString("en"));
      setText(row.note, note);
      setText(row.fuel, fault ?? (fuel ? fuelAsTime(fuel.spent) : ""));
      row.fuel.classList.toggle("fault", Boolean(fault));
      row.fuel.style.setProperty("--used", fuel ? `${Math.round((100 * fuel.spent) / fuel.budget)}%` : "0%");
      row.button.ariaPressed = String(seat === picked);
    });
    this.#sort(
      [...positions.keys()].sort(
        (a, b) => positions[a].rank - positions[b].rank || positions[b].score - positions[a].score,
      ),
    );
  }

  /** @param {number} seat */
  #addRow(seat) {
    const row = scoreRow(seat);
    // A row may have moved by the time that the button comes up.
    row.button.addEventListener("pointerdown", () => this.onPick(seat));
    row.button.addEventListener("click", (event) => event.detail === 0 && this.onPick(seat));
    row.button.addEventListener("pointerenter", (event) => event.pointerType === "mouse" && this.onPoint(seat));
    return row;
  }

  /** @param {number[]} seats */
  #sort(seats) {
    const focused = document.activeElement;
    seats.forEach((seat, place) => {
      const [{ item }, there] = [this.#rows[seat], this.#list.children[place]];
      if (item !== there) this.#list.insertBefore(item, there ?? null);
    });
    if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
  }
}
