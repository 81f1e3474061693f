// Decisions sent to `lexacq annotate`, and the guesses that come back.
// Each waits in the browser's storage until the server says that it is on the disk.

import { complete, revived } from "./decisions-file.js";
import { forget, knownAs, learn, stateOf } from "./decisions.js";
import { byId, counted, notify, write } from "./dom.js";
import { contents, fit } from "./lexicon.js";
import * as storage from "./local-storage.js";
import { isVerdict } from "./merging.js";

const RETRY_MS = 1000;
const MOST_SENT = 1000;
const UNSENT = `lexacq/2/log/${contents.logIdentity}/unsent/`;
// The log does not say which file a decision was loaded from, and a disagreement may rest on that.
const DISPUTED = `lexacq/2/log/${contents.logIdentity}/disputed/`;
// A later run has a new key, which its page leaves here for the windows of earlier runs.
const ADDRESS = `lexacq/2/log/${contents.logIdentity}/address`;

const unsent = new Map();
const troubles = { sending: "", listening: "" };
const seen = { run: "", version: -1, fit: -1, decisions: 0 };
let address = location.pathname;
let sending = false;
let logged = 0; // how many decisions this run of the server had, at its last receipt

const pause = () => new Promise((resume) => setTimeout(resume, RETRY_MS));

/** Ask the server, and throw an Error with its words if it refuses. */
export async function request(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(address + path, body && post).catch(() => undefined);
  if (response?.ok) return response;
  if (response && response.status !== 403) throw new Error(await response.text());
  address = storage.get(ADDRESS) ?? address;
  throw new Error("lexacq annotate is not running. Start it again with the same command.");
}

function showSaving() {
  const trouble = troubles.sending || troubles.listening;
  const kept = unsent.size ? `This page keeps ${counted(unsent.size, "unsent decision")} until then.` : "You can go on meanwhile.";
  notify("trouble", trouble && `${trouble} ${kept}`);
  write(byId("saved"), unsent.size ? (trouble ? "Not saved" : "Saving…") : "Saved");
  byId("saved").className = `quiet ${unsent.size ? (trouble ? "warn" : "") : "good"}`;
}

async function send() {
  if (sending) return;
  sending = true;
  while (unsent.size) {
    const batch = [...unsent].slice(0, MOST_SENT);
    try {
      logged = await (await request("decisions", batch.map(([, one]) => complete(one)))).json();
      troubles.sending = "";
      for (const [key] of batch) {
        unsent.delete(key);
        storage.remove(key);
      }
    } catch (error) {
      troubles.sending = error.message;
    }
    showSaving();
    dispatchEvent(new CustomEvent("changed", { detail: {} }));
    if (troubles.sending) await pause();
  }
  sending = false;
}

/** The log takes the `replaced` verdicts too, which shows a build that someone saw them. */
export function keep(decisions, replaced = []) {
  for (const { word } of decisions.filter((one) => isVerdict(one) && !one.source)) storage.remove(DISPUTED + word);
  for (const { word, source } of decisions) {
    if (source && stateOf(word).rivals.length) storage.set(DISPUTED + word, storage.packed(stateOf(word).history));
  }
  for (const one of [...replaced, ...decisions]) {
    const key = storage.keyFor(UNSENT, one);
    unsent.set(key, one);
    storage.set(key, storage.packed(one));
  }
  showSaving();
  send();
}

/** Whether the guesses have yet to learn from some decision. */
export const isBehind = () => !troubles.listening && byId("unfitted").hidden && (unsent.size > 0 || seen.fit < Math.max(seen.decisions, logged));

export const retract = () => false;
export const downloaded = () => {};
export const alike = ({ word }) =>
  request(`alike?${new URLSearchParams({ word })}`).then((response) => response.json(), () => []);

/** Take in the log's decisions. Those that were loaded here stay known by their own file. */
export const received = (decisions) =>
  learn(decisions.map((one) => ({ ...complete(one), holders: [0] })).filter((one) => !knownAs(one)?.source));

/** Wait for news from the server, and take it in. */
async function hear() {
  try {
    const news = await (await request(`news?${new URLSearchParams(seen)}`)).json();
    if (news.identity !== contents.identity) throw new Error("The text or the seed has changed. Reload this page.");
    if (news.seen.run !== seen.run) logged = 0;
    Object.assign(seen, news.seen);
    troubles.listening = "";
    received(news.decisions);
    notify("unfitted", news.problem);
    Object.assign(fit, news.fit, { questions: news.questions });
  } catch (error) {
    troubles.listening = error.message;
    seen.version = -1;
  }
  showSaving();
  dispatchEvent(new CustomEvent("changed", { detail: {} }));
}

async function listen() {
  for (;;) {
    if (troubles.listening) await pause();
    await hear();
  }
}

export async function start() {
  storage.set(ADDRESS, address);
  const left = storage.under(UNSENT).map(([, text]) => revived(JSON.parse(text)));
  learn(left);
  keep(left);
  await hear();
  for (const [word, text] of storage.under(DISPUTED)) {
    const history = JSON.parse(text).map(revived);
    if (history.length !== stateOf(word).history.length) continue;
    forget(history);
    learn(history);
  }
  listen();
  window.onbeforeunload = (event) => {
    if (unsent.size) event.preventDefault();
  };
}
