// Moving between views. Each keeps its place, and the browser's Back returns to it.

import { byId } from "./dom.js";

/** By name: { show(place), place(), keys, changed(), focus() }, of which only `show` is needed. */
export const views = {};
const lastPlaces = {};
let name;

export const view = () => views[name];
export const here = () => ({ name, place: { ...view().place?.(), scroll: byId(name).scrollTop } });

export function arrive(route) {
  if (name) lastPlaces[name] = here().place;
  ({ name } = route);
  const place = route.place ?? lastPlaces[name] ?? {};
  for (const tab of document.querySelectorAll("nav a")) {
    byId(tab.hash.slice(1)).hidden = tab.hash !== `#${name}`;
    tab.ariaCurrent = tab.hash === `#${name}` ? "page" : null;
  }
  view().show(place);
  byId(name).scrollTop = place.scroll ?? 0;
  view().focus?.();
  history.replaceState(here(), "", `#${name}`);
}

/** Open a view at a place, or else where it was left. */
export function go(target, place) {
  history.replaceState(here(), "");
  history.pushState(null, "");
  arrive({ name: target, place });
}

export function startAt(first) {
  const named = () => (Object.hasOwn(views, location.hash.slice(1)) ? location.hash.slice(1) : first);
  for (const anchor of document.querySelectorAll("a[href^='#']")) {
    anchor.onclick = (event) => {
      event.preventDefault();
      const target = anchor.hash.slice(1);
      if (target === name) view().focus?.();
      else go(target);
    };
  }
  window.onpopstate = ({ state }) => arrive(state ?? { name: named() });
  arrive({ name: named() });
}
