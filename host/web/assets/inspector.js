// One bot at one turn: its fuel, its fault and its log.

import { Chart } from "./chart.js";
import { seatColour } from "./colours.js";
import { find, setText, swatch } from "./dom.js";
import { fuelAsTime } from "./scoreboard.js";

/** @param {import("./film.js").Conduct} conduct @param {number} frame */
export function spending({ spent, budget }, frame) {
  return spent[frame] >= 0 ? { spent: spent[frame], budget: budget[frame] } : undefined;
}

export class Inspector {
  #film;
  #chart;
  #seat = -1;
  #fuel = find("fuel", HTMLElement);
  #fault = find("fault", HTMLElement);
  #log = find("log", HTMLElement);

  /** @param {import("./film.js").Film} film @param {(frame: number) => void} seek */
  constructor(film, seek) {
    const canvas = find("fuel-chart", HTMLCanvasElement);
    canvas.hidden = film.conduct[0].spent.length === 0;
    this.#film = film;
    // A budget is often thousands of times what is spent, so the scale is logarithmic.
    this.#chart = new Chart(canvas, film.lastFrame, (power) => fuelAsTime(10 ** power), seek);
  }

  /** @param {number} seat @param {number} frame */
  show(seat, frame) {
    const conduct = this.#film.conduct[seat];
    if (seat !== this.#seat) this.#turnTo(seat);
    this.#chart.moveCursor(frame);
    const fuel = spending(conduct, frame);
    const idle = conduct.spent.length ? "No move in this turn." : "This replay does not record fuel by turn.";
    setText(this.#fuel, fuel ? `Spent ${fuelAsTime(fuel.spent)} of a budget of ${fuelAsTime(fuel.budget)}.` : idle);
    this.#fault.hidden = !(frame in conduct.faults);
    setText(this.#fault, [conduct.faults[frame], conduct.stories[frame]].filter(Boolean).join(": "));
    setText(this.#log, conduct.log[frame] ?? "");
  }

  /** @param {number} seat */
  #turnTo(seat) {
    this.#seat = seat;
    const { spent, budget, log } = this.#film.conduct[seat];
    this.#log.hidden = Object.keys(log).length === 0;
    find("inspected", HTMLElement).replaceChildren(swatch(seatColour(seat)), this.#film.names[seat]);
    /** @param {number} fuel */
    const power = (fuel) => (fuel < 0 ? NaN : Math.log10(Math.max(1, fuel)));
    this.#chart.plot([
      { values: budget.map(power), colour: "muted", weight: 1.25, dashed: true },
      { values: spent.map(power), colour: { seat }, weight: 1.5 },
    ]);
  }
}
