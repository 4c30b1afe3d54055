import { App } from "./app.js";
import { find, say } from "./ui/dom.js";

/** @param {unknown} trouble */
function report(trouble) {
  say(find("trouble", HTMLElement), trouble instanceof Error ? trouble.message : String(trouble));
}

addEventListener("error", (event) => report(event.error));
addEventListener("unhandledrejection", (event) => report(event.reason));
find("view", HTMLCanvasElement).addEventListener("webglcontextlost", () => report("The browser has lost its WebGL2 context; reload the page."));

new App(() => report("The connection has closed. If staffa view is still running, reload the page."));
