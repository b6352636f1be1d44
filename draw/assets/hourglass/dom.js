// Small helpers for the elements of the page.

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [parent]
 */
export function find(selector, parent = document) {
  return /** @type {T} */ (parent.querySelector(selector));
}

/** Writes only a change, so that a screen reader does not repeat it. */
export function setText(/** @type {HTMLElement} */ element, /** @type {string} */ text) {
  if (element.textContent !== text) element.textContent = text;
}
