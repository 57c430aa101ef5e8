// The replay page: joins the film, the player and the panels.

import { Chart } from "./chart.js";
import { find, setText } from "./dom.js";
import { Film } from "./film.js";
import { Inspector, spending } from "./inspector.js";
import { Player } from "./player.js";
import { Scoreboard } from "./scoreboard.js";
import { Stage, glide, withNames } from "./stage.js";

/** @param {Film} film */
function verdict({ names, won }) {
  const winners = names.filter((_, seat) => won[seat]);
  if (winners.length === 0) return names.length > 1 ? "Nobody wins" : "Final score";
  return winners.length === 1 ? `${winners[0]} wins` : `${winners.length} bots share the win`;
}

/** @param {Film} film */
function watch(film) {
  const { names, lastFrame } = film;
  const player = new Player(film, show);
  const seek = player.seek.bind(player);
  const stage = new Stage(find("stage", HTMLElement));
  const scoreboard = new Scoreboard(find("scoreboard", HTMLElement));
  const scoreChart = new Chart(find("score-chart", HTMLCanvasElement), lastFrame, (n) => n.toLocaleString("en"), seek);
  const inspector = new Inspector(film, seek);
  let picked = 0;
  /** What the panels show, since they need no redrawing while pieces glide. */
  let shown = "";

  function show() {
    const { frame, view, progress } = player;
    const before = progress < 1 && film.scene(frame - 1, view);
    const scene = film.scene(frame, view);
    stage.show(before ? { ...scene, shapes: glide(before.shapes, scene.shapes, progress) } : scene);
    if (shown === (shown = String([frame, view, picked]))) return;
    const positions = film.ranks(frame).map((rank, seat) => ({
      name: names[seat],
      rank,
      score: film.scores[seat][frame],
      note: withNames(scene.notes[seat] ?? "", names),
      fuel: spending(film.conduct[seat], frame),
      fault: film.conduct[seat].faults[frame],
    }));
    scoreChart.moveCursor(frame);
    inspector.show(picked, frame);
    scoreboard.show(positions, picked);
    setText(find("verdict", HTMLElement), frame === lastFrame ? verdict(film) : "Scores");
  }

  function plotScores() {
    const thin = names.length > 8 ? 0.6 : 1.25;
    const lines = film.scores.map((values, seat) => ({
      values,
      colour: { seat },
      weight: seat === picked ? 2.25 : thin,
    }));
    scoreChart.plot(lines.sort((a, b) => a.weight - b.weight));
  }

  stage.names = names;
  stage.onPick = scoreboard.onPick = (seat) => {
    picked = seat;
    plotScores();
    show();
  };
  scoreboard.onPoint = (seat) => stage.singleOut(seat);
  const textContent = `This match is so large that the viewer steps ${film.stride} turns at a time.`;
  Object.assign(find("stride", HTMLElement), { hidden: film.stride === 1, textContent });
  plotScores();
  player.start();
}

Film.unpack(find("film", HTMLElement).textContent ?? "")
  .then(watch)
  .catch((error) => {
    const textContent = `This replay cannot be shown (${error}). The file may be cut short, or the browser older than 2024.`;
    Object.assign(find("problem", HTMLElement), { hidden: false, textContent });
    console.error(error);
  })
  .finally(() => find("viewer", HTMLElement).removeAttribute("aria-busy"));
