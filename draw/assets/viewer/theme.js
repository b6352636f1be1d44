// What the painter needs to know of the puzzle. The viewer and the workbench each fill it in.

export const theme = {
  /** Whether the pictures are seen from above, where ghosts hide nothing and may be darker. */
  isFlat: false,
  /** @type {Map<number, import("./model.js").Paint>} by the numbers of the cells' colours */
  cellColours: new Map(),
};

export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
