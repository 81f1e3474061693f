// Making elements, and putting numbers into words.

export const byId = (id) => document.getElementById(id);

/** Make an element. A string child is always text, never markup. */
export function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

export const button = (properties, ...label) => element("button", { type: "button", ...properties }, ...label);
export const link = (onclick, ...label) => button({ className: "link", onclick }, ...label);
export const key = (name) => element("kbd", { ariaHidden: "true" }, name);
export const percent = (share) => `${Math.round(100 * share)}%`;
export const thousands = new Intl.NumberFormat("en").format;
export const counted = (number, noun) => `${thousands(number)} ${noun}${number === 1 ? "" : "s"}`;
export const announce = (...message) => byId("status").replaceChildren(...message);

/** Writing the same text again would make a screen reader repeat it. */
export function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** Show a notice, or with no text hide it. */
export function notify(id, text) {
  byId(id).hidden = !text;
  write(byId(id).querySelector("span") ?? byId(id), text || "");
}

export function download(name, blob) {
  element("a", { href: URL.createObjectURL(blob), download: name }).click();
}

const DOUBLE_TAP_MS = 400;
let lastTap = -Infinity;

/** Guard an action that brings up new words, so that a double click does not decide those too. */
export const once = (action) => (event) => {
  event.preventDefault();
  if (event.detail) {
    if (event.detail > 1 || event.timeStamp - lastTap < DOUBLE_TAP_MS) return;
    lastTap = event.timeStamp;
  }
  action();
};
