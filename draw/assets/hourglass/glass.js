// Draws one hourglass.

import { find } from "./dom.js";

export const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** A bulb of the glass in page.html: a cone from the neck, then straight up to the plate. */
const BULB = { neck: 2, shoulder: 32, plate: 48, neckWidth: 3, width: 28, fullLevel: 42 };

/** Half the width of a bulb at a distance from the middle of the glass. @param {number} y */
function halfWidth(y) {
  const opened = Math.min((y - BULB.neck) / (BULB.shoulder - BULB.neck), 1);
  return BULB.neckWidth + (BULB.width - BULB.neckWidth) * opened;
}

/** The area of a bulb from its neck up to `y`. @param {number} y */
function areaUpTo(y) {
  const cone = Math.min(y, BULB.shoulder);
  return (BULB.neckWidth + halfWidth(cone)) * (cone - BULB.neck) + 2 * BULB.width * (y - cone);
}

/** The inverse of `areaUpTo`, by bisection. @param {number} area */
function levelOf(area) {
  let [low, high] = [BULB.neck, BULB.plate];
  while (high - low > 0.01) {
    const middle = (low + high) / 2;
    if (areaUpTo(middle) < area) low = middle;
    else high = middle;
  }
  return low;
}

/**
 * The outline of the sand in the upper (-1) or lower (1) bulb.
 * @param {-1 | 1} side
 * @param {number} share Of all the sand.
 * @param {boolean} atNeck Whether it lies against the neck, or else on the plate.
 */
function sandPath(side, share, atNeck) {
  if (share <= 0) return "";
  const area = share * areaUpTo(BULB.fullLevel);
  const from = atNeck ? BULB.neck : levelOf(areaUpTo(BULB.plate) - area);
  const to = atNeck ? levelOf(area) : BULB.plate;
  const levels = [from, Math.min(Math.max(BULB.shoulder, from), to), to];
  const right = levels.map((y) => `${halfWidth(y)} ${side * y}`);
  const left = levels.map((y) => `${-halfWidth(y)} ${side * y}`).reverse();
  return `M${[...right, ...left].join("L")}z`;
}

/**
 * @param {HTMLElement} figure
 * @param {number} share Of the sand, on top.
 * @param {number} turning Share done of a turn.
 * @param {boolean} flowing
 */
export function drawGlass(figure, share, turning, flowing) {
  // Past the horizontal, the sand falls to the other end of each bulb.
  const upright = turning < 0.5;
  const angle = calm.matches ? 180 * Number(!upright) : 90 * (1 - Math.cos(Math.PI * turning));
  find(".body", figure).setAttribute("transform", `rotate(${angle})`);
  find(".upper", figure).setAttribute("d", sandPath(-1, share, upright));
  find(".lower", figure).setAttribute("d", sandPath(1, 1 - share, !upright));
  find(".stream", figure).style.display = flowing && share > 0 ? "" : "none";
}
