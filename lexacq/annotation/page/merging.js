// What a word's rows and decisions come to. It is the rule of lexacq/seeds/precedence.py, and
// tests/cases/merging.json holds both to the same cases.
//
// A row or a decision has `holders`, the numbers of the sources that hold it.

export const AT_RANDOM = "at random";
export const STRUCK = "struck out";
export const NOTHING = "_"; // as the usual tag: the word has none
const VERDICTS = ["accepted", "corrected", "rejected", "withdrawn"];

export const sameTags = (a, b) => a.length === b.length && a.every((tag) => b.includes(tag));
export const isVerdict = ({ decision }) => VERDICTS.includes(decision);
export const exampleKey = ({ example, place }) => `${example}\t${place}`;
export const moment = ({ time }) => (time ? Date.parse(time) : -Infinity);
export const inOrder = (decisions) =>
  decisions.toSorted((a, b) => moment(a) - moment(b) || Number(a.by > b.by) - Number(a.by < b.by));

/** The same decision has the same key, whichever file it came through. */
export const keyOf = (one) =>
  [one.word, moment(one), one.by, one.decision, one.tags.join(" "), one.was.join(" "), one.chosen, exampleKey(one)].join("\t");

const agree = (a, b) => sameTags(a.tags, b.tags) && (a.tags.length > 0 || a.decision === b.decision);

/** Return the verdicts that differ from the latest, unless someone saw and replaced them. */
function unsettled(verdicts) {
  const replaces = (later, one) =>
    later.holders.some((source) => one.holders.includes(source)) && (later.by === one.by || sameTags(later.was, one.tags));
  return verdicts.filter((one, place) => one.decision !== "withdrawn" && !agree(one, verdicts.at(-1))
    && !verdicts.slice(place + 1).some((later) => replaces(later, one)));
}

/** Return the answer that counts, if any, and the others that disagree with it. */
function judge(rows, verdicts) {
  if (!verdicts.length) return [rows.at(-1), rows.filter((row) => !agree(row, rows.at(-1)))];
  const latest = verdicts.at(-1);
  const others = unsettled(verdicts);
  let taken = latest;
  for (const row of rows) {
    if (sameTags(row.tags, taken.tags)) continue;
    const isLater = row.decision !== "carried" && row.holders[0] > Math.max(...latest.holders);
    const [replaced, answered] = ["was", "tags"].map((field) => verdicts.some((one) => sameTags(one[field], row.tags)));
    if (isLater && !replaced) {
      others.push(taken);
      taken = row;
    } else if (isLater || !(replaced || answered)) others.push(row);
  }
  return [taken, others];
}

/** Settle one word, from its rows in the order of their sources, and its decisions in any order. */
export function settle(rows, decisions) {
  const history = inOrder(decisions);
  const found = { examples: new Map(), usual: "", lemma: "", features: "" };
  for (const one of history) {
    if (one.decision === "example") found.examples.set(exampleKey(one), one);
    else if (one.decision !== "skipped") {
      const clears = isVerdict(one) && !one.tags.length;
      if (clears) found.examples = new Map();
      for (const field of ["usual", "lemma", "features"]) found[field] = one[field] || (clears ? "" : found[field]);
    }
  }
  const [taken, others] = judge(rows, history.filter(isVerdict));
  const seen = [...new Set([...found.examples.values()].flatMap((one) => one.tags))];
  const tags = taken?.tags.length || taken?.decision === "rejected" ? taken.tags : seen;
  const usual = [found.usual, ...rows.map((row) => row.usual).reverse()].find((tag) => tag === NOTHING || tags.includes(tag)) ?? "";
  return { ...found, history, taken, others, tags, usual };
}
