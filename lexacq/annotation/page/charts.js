// Line charts of shares, and the one that shows a lexicon grow.

import { coverageCurve } from "./decisions.js";
import { element, percent, thousands } from "./dom.js";
import { fit } from "./lexicon.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [280, 160, 36, 272, 8, 130];
const MOST_POINTS = 200;

function shape(name, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [attribute, value] of Object.entries(attributes)) made.setAttribute(attribute, value);
  made.append(...children);
  return made;
}

/** Draw series of { label, points, marked } into a figure. A point is [number, share]. */
export function drawLines(figure, series, { axis, scale = (number) => number }) {
  const numbers = series.flatMap(({ points }) => points.map(([number]) => number));
  const [least, most] = [Math.min, Math.max].map((end) => numbers.reduce((a, b) => end(a, b)));
  const x = (number) => LEFT + ((RIGHT - LEFT) * (scale(number) - scale(least))) / (scale(most) - scale(least) || 1);
  const y = (share) => BOTTOM - (BOTTOM - TOP) * Math.min(share, 1);
  const text = (left, top, anchor, words) => shape("text", { x: left, y: top, "text-anchor": anchor }, words);
  const line = ({ points, marked = points.at(-1) }, index) => {
    const drawn = points.filter((_, at) => (points.length - 1 - at) % Math.ceil(points.length / MOST_POINTS) === 0);
    return shape("g", { class: `series-${index}` },
      shape("polyline", { points: drawn.map(([number, share]) => `${x(number)},${y(share)}`).join(" ") }),
      shape("circle", { cx: x(marked[0]), cy: y(marked[1]), r: 3 }));
  };
  figure.replaceChildren(
    element("figcaption", {}, ...series.map(({ label }, index) => element("span", { className: `series-${index}` }, `${index ? "┅" : "━"} ${label}`))),
    shape("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${series.map(({ label }) => label).join(", and ")}, against ${axis}` },
      ...[0, 0.25, 0.5, 0.75, 1].flatMap((share) => [
        shape("path", { class: "grid", d: `M${LEFT} ${y(share)}H${RIGHT}` }), text(LEFT - 5, y(share) + 4, "end", percent(share)),
      ]),
      text(LEFT, BOTTOM + 16, "start", thousands(least)),
      text(RIGHT, BOTTOM + 16, "end", most > least ? thousands(most) : ""),
      text((LEFT + RIGHT) / 2, BOTTOM + 16, "middle", axis),
      ...series.map(line)),
  );
}

export function drawGrowth(figure) {
  const known = coverageCurve();
  const series = [{ label: `${percent(known.at(-1)[1])} of the text is known`, points: known }];
  if (fit.quality) series.push({ label: `about ${percent(fit.quality.accuracy)} of guesses are right`, points: fit.history });
  drawLines(figure, series, { axis: "known words" });
}
