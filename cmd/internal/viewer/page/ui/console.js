import { find, make } from "./dom.js";

/** @import { Send } from "../protocol.js" */

const MAX_ENTRIES = 200;

/** The console line, with its log, history and completion. */
export class Console {
  input = find("line", HTMLInputElement);
  log = find("log", HTMLElement);
  /** @type {string[]} */
  #history = [];
  #recalled = 0;
  /** Whether the log keeps to its end, which it does until it is scrolled up. */
  #following = true;

  /** @param {Send} send */
  constructor(send) {
    this.send = send;
    let top = 0;
    this.log.onscroll = () => {
      const { scrollTop, scrollHeight, clientHeight } = this.log;
      this.#following = scrollHeight - scrollTop - clientHeight < 4 || (this.#following && scrollTop >= top);
      top = scrollTop;
    };
    new ResizeObserver(() => this.#follow()).observe(this.log);
    this.input.onkeydown = (event) => {
      const line = this.input.value;
      if (event.key === "Enter") this.run(line);
      else if (event.key === "Tab" && line) send({ kind: "complete", line });
      else if (event.key === "ArrowUp") this.#recall(-1);
      else if (event.key === "ArrowDown") this.#recall(1);
      else if (event.key === "Escape") this.#leave();
      else return;
      event.preventDefault();
    };
  }

  /** @param {string} line */
  run(line) {
    if (!line.trim()) return;
    if (line !== this.#history.at(-1)) this.#history.push(line);
    this.#recalled = this.#history.length;
    this.input.value = "";
    this.print("command", line);
    this.send({ kind: "line", line });
  }

  /**
   * @param {"command" | "answer" | "error" | "notice"} kind
   * @param {string} text
   */
  print(kind, text) {
    this.log.append(make("pre", kind, text));
    while (this.log.childElementCount > MAX_ENTRIES) this.log.firstElementChild?.remove();
    this.#following ||= kind === "command";
    this.#follow();
  }

  #follow() {
    if (this.#following) this.log.scrollTop = this.log.scrollHeight;
  }

  /**
   * Types what all the completions share, and lists them if there are several.
   * @param {string[]} lines
   */
  complete(lines) {
    if (lines.length === 0) return;
    let shared = lines[0];
    while (!lines.every((line) => line.startsWith(shared))) shared = shared.slice(0, -1);
    if (shared.length >= this.input.value.length) this.input.value = shared;
    if (lines.length > 1) this.print("answer", lines.join("\n"));
  }

  #leave() {
    this.send({ kind: "interrupt" });
    this.input.blur();
  }

  /** @param {number} by */
  #recall(by) {
    this.#recalled = Math.min(Math.max(this.#recalled + by, 0), this.#history.length);
    this.input.value = this.#history[this.#recalled] ?? "";
  }
}
