// One word after another: those of a check, those struck out, and then the most worth tagging.

import { showCard } from "./card.js";
import { drawGrowth } from "./charts.js";
import { isOpen, stateOf, states } from "./decisions.js";
import { announce, byId, notify } from "./dom.js";
import { cardKeys } from "./keys.js";
import { byCount, entryOf, fit } from "./lexicon.js";
import { inOrder } from "./list.js";
import { go, views } from "./router.js";

let current;
let paused = false;

const wordsThat = (test) => [...states].filter(([word, state]) => test(state) && entryOf.has(word)).map(([word]) => entryOf.get(word));

/** Return the words of a check that are still to be asked about. */
export const unchecked = () => wordsThat((state) => state.asking);

function nextWord() {
  const isNew = (entry) => entry && isOpen(entry.word) && !stateOf(entry.word).skipped;
  return (paused ? undefined : unchecked()[0])
    ?? wordsThat((state) => state.struck)[0]
    ?? fit.questions.map((word) => entryOf.get(word)).find(isNew)
    ?? (fit.rows.length ? inOrder("") : byCount).find(isNew);
}

function ask(entry) {
  current = entry;
  const checking = entry && stateOf(entry.word).asking;
  notify("checking", checking && `Checking your lexicon: ${unchecked().length} to go.`);
  byId("finished").hidden = Boolean(entry);
  showCard(entry, byId("ask").querySelector(".stage"), () => {
    if (checking && !unchecked().length) {
      current = undefined;
      announce("The check is done.");
      return go("accuracy");
    }
    ask(nextWord());
    views.ask.focus();
  });
}

export function resumeCheck() {
  paused = false;
  go("ask", {});
}

byId("pause-check").onclick = () => {
  paused = true;
  go("accuracy");
  current = undefined;
};

const drawChart = () => drawGrowth(byId("ask").querySelector(".growth"));

views.ask = {
  show({ word, again }) {
    const stands = word && (again || (isOpen(word) && !(paused && stateOf(word).asking)));
    ask(stands ? entryOf.get(word) : nextWord());
    drawChart();
  },
  place: () => ({ word: current?.word }),
  // Moving the focus to the card has a screen reader say the new word.
  focus() {
    byId("card").blur();
    byId("card").focus({ preventScroll: true });
  },
  changed: drawChart,
  keys: cardKeys,
};
