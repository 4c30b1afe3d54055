/** @import { Topic } from "./game.js" */

const newsSeconds = 6;
let newsTimer = 0;

/** @param {string} selector */
export const find = (selector) => /** @type {HTMLInputElement} */ (document.querySelector(selector));

/** Each topic has its own line, so none hides another. Only news goes away by itself. @param {string} text @param {Topic} topic */
export function say(text, topic = "news") {
  find(`#${topic}`).textContent = text;
  if (topic !== "news") return;
  clearTimeout(newsTimer);
  newsTimer = window.setTimeout(() => find("#news").replaceChildren(), 1000 * newsSeconds);
}

/** @param {Error} error */
export const showError = (error) => say(error.message, "error");

for (const line of [find("#late"), find("#error")]) line.onclick = () => line.replaceChildren();
