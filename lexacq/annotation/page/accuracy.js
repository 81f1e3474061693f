// How good the guesses are, in one answer.

import { resumeCheck, unchecked } from "./ask.js";
import { drawGrowth, drawLines } from "./charts.js";
import { states } from "./decisions.js";
import { announce, byId, element, once, percent, thousands, write } from "./dom.js";
import { contents, fit } from "./lexicon.js";
import { views } from "./router.js";
import { isBehind, received, request } from "./server-store.js";

const strong = (text) => element("strong", {}, text);

/** Return the answer, and what it rests on. */
function answer() {
  const { quality, guarantee, guesses } = fit;
  if (contents.live && isBehind()) return [["Working it out…"], ""];
  if (!guesses) return [["There are no guesses, so there is no accuracy to give."], ""];
  const right = `of the ${thousands(guesses)} guesses have exactly the right tags.`;
  if (guarantee && !unchecked().length) {
    const least = `${Math.floor(100 * guarantee.accuracy)}%`;
    const drawn = guarantee.verified ? "that were drawn at random" : "of the seed, if they were drawn at random";
    const basis = `This is guaranteed, with ${percent(1 - guarantee.delta)} confidence, by ${thousands(guarantee.sample)} words ${drawn}. The true share is likely to be well above it.`;
    return [["At least ", strong(least), ` ${right}`], basis];
  }
  if (!quality) {
    return [["The accuracy is not known."], "This lexicon came without its run record, the .run.json file that lexacq build writes beside it."];
  }
  const range = `This is an estimate from the known words, and may well be anywhere from ${percent(quality.low)} to ${percent(quality.high)}.`;
  const checked = !unchecked().length && [...states.values()].some(({ drawn }) => drawn);
  const basis = checked ? `${range} The random sample guarantees nothing yet: tag more words, and check again.` : range;
  return [["About ", strong(percent(quality.accuracy)), ` ${right}`], basis];
}

function drawFirstStage() {
  const { stage } = fit;
  byId("first-stage").hidden = !stage || !fit.guesses;
  if (!stage) return;
  write(byId("choice"), stage.text);
  const series = (label, column) => ({
    label,
    points: stage.curve.map((point) => [point[0], point[column]]),
    marked: [stage.chosen[0], stage.chosen[column]],
  });
  drawLines(byId("curve"), [series("bound", 2), series("error on the known words", 1)], { axis: "groups", scale: Math.log });
}

function show() {
  const [verdict, basis] = answer();
  byId("verdict").replaceChildren(...verdict);
  write(byId("basis"), basis);
  drawGrowth(byId("accuracy").querySelector(".growth"));
  drawFirstStage();
  if (!contents.live) return;
  const left = unchecked().length;
  write(byId("check"), left ? `Carry on checking: ${left} to go` : "Check my lexicon");
  byId("check").disabled = !fit.guesses;
  byId("check-size").hidden = left > 0;
}

async function check() {
  try {
    if (!unchecked().length) received(await (await request("draw", { words: Number(byId("check-size").value) })).json());
    resumeCheck();
  } catch (error) {
    announce(element("span", { className: "warn" }, error.message));
  }
}

if (contents.live) byId("check").onclick = once(check);
views.accuracy = { show, changed: show };
