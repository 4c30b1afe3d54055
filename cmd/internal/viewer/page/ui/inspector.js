import { find, make, rows } from "./dom.js";

/** @import { Fields, Report, Value } from "../protocol.js" */

/**
 * Shows a report: an actor's record, why a tile is as it is, or the world's records.
 * @param {Report} report
 * @param {(line: string) => void} run
 */
export function showReport(report, run) {
  find("inspector", HTMLElement).hidden = report.title === "";
  find("report-title", HTMLElement).textContent = report.title;
  find("report-subtitle", HTMLElement).textContent = report.subtitle;
  find("report", HTMLElement).replaceChildren(...section(report.fields ?? {}));
  // The report is renewed in play, and a button that is replaced under the pointer would lose its click.
  const actions = find("actions", HTMLElement);
  const lines = JSON.stringify(report.actions);
  if (actions.dataset.lines === lines) return;
  actions.dataset.lines = lines;
  actions.replaceChildren(...(report.actions ?? []).map(({ label, line }) => Object.assign(make("button", "", label), { title: line, onclick: () => run(line) })));
}

/** @type {(value: Value) => value is Fields} */
const isFields = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * Plain values make a list, and each object below it a section. One of a list is headed by its name.
 * @param {Fields} fields
 * @returns {HTMLElement[]}
 */
function section(fields) {
  /** @type {[string, string][]} */
  const pairs = [];
  const sections = [];
  for (const [key, value] of Object.entries(fields)) {
    const items = [value].flat().filter((item) => item !== null && item !== "");
    if (!items.every(isFields)) pairs.push([key, items.map(text).join(", ")]);
    for (const item of items.filter(isFields)) {
      const { name, ...rest } = item;
      const named = Array.isArray(value) && typeof name === "string" && name !== "";
      if (Object.keys(item).length > 0) sections.push(make("h3", "", named ? name : key), ...section(named ? rest : item));
    }
  }
  return [make("dl", "", ...rows(pairs)), ...sections];
}

/** @param {Value} value */
function text(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return typeof value === "number" ? String(Number(value.toFixed(3))) : String(value);
}
