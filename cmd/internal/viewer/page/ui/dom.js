// Text reaches the document only as text nodes, so no name in a level can become markup.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`The page has no #${id}.`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** @param {string} color */
export function swatch(color) {
  const element = make("i", "swatch");
  element.style.background = color;
  return element;
}

/**
 * The terms and values of a description list.
 * @param {[string, string][]} pairs
 */
export const rows = (pairs) => pairs.flatMap(([term, value]) => [make("dt", "", term), make("dd", "", value)]);

/**
 * Shows text in an element, or hides the element if there is none.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function say(element, text) {
  element.hidden = text === "";
  if (element.textContent !== text) element.textContent = text;
}
