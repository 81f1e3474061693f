// Starting the page, and the frame round its views.

import "./accuracy.js";
import "./ask.js";
import "./groups.js";
import "./list.js";
import "./overviews.js";
import { addMissing } from "./card.js";
import { redo, states, undo } from "./decisions.js";
import { announce, byId, counted, element, notify, once, thousands, write } from "./dom.js";
import { loadSeed, offerFiles } from "./files.js";
import { listenToKeys } from "./keys.js";
import { contents, entryOf } from "./lexicon.js";
import { ready } from "./local-storage.js";
import { chip } from "./marks.js";
import { go, startAt, view } from "./router.js";
import { store } from "./store.js";

function drawTotals() {
  let [decided, tokens, disputed] = [0, 0, 0];
  for (const [word, { verdict, tags, rivals }] of states) {
    if (verdict) decided += 1;
    if (tags) tokens += entryOf.get(word)?.count ?? 0;
    if (rivals.length && entryOf.has(word)) disputed += 1;
  }
  write(byId("progress"), counted(decided, "decision"));
  write(byId("coverage"), `${(100 * tokens / contents.tokens).toFixed(1)}% of the text is known`);
  notify("disputed", disputed > 0 && `Reviewers disagree on ${counted(disputed, "word")}.`);
}

function drawGuides() {
  const line = ([tag, meaning]) => [element("dt", {}, chip(tag)), element("dd", { dir: "auto" }, meaning)];
  for (const guide of document.querySelectorAll(".guide")) guide.append(...contents.tags.flatMap(line));
}

await ready();
offerFiles();
loadSeed();
await store.start();
drawGuides();
drawTotals();
startAt(contents.live || matchMedia("(max-width: 56rem)").matches ? "ask" : "words");
listenToKeys();

addEventListener("changed", ({ detail }) => {
  drawTotals();
  view().changed?.(detail);
});
document.onsubmit = (event) => event.target.method === "dialog" || event.preventDefault();
for (const dialog of document.querySelectorAll("dialog")) dialog.onclose = () => view().focus?.();
byId("undo").onclick = undo;
byId("redo").onclick = redo;
byId("add").onclick = once(addMissing);
byId("open-help").onclick = () => byId("help").showModal();
byId("settle").onclick = () => go("words", { filters: { decision: "disputed" }, opened: true });
if (contents.leftOut) announce(`This page leaves out the ${thousands(contents.leftOut)} guesses least useful to check.`);
document.body.dataset.ready = "yes";
