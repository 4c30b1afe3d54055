import { Packet } from "./protocol.js";

/** @import { Frame, Request } from "./protocol.js" */

/** The stream to the server, which sends one frame for each "ready". */
export class Link {
  /**
   * @param {(frame: Packet<Frame>) => void} onFrame
   * @param {() => void} onClose
   */
  constructor(onFrame, onClose) {
    const url = new URL("stream", location.href);
    url.protocol = "ws:";
    this.socket = new WebSocket(url);
    this.socket.binaryType = "arraybuffer";
    this.socket.onopen = () => this.send({ kind: "ready" });
    this.socket.onclose = onClose;
    this.socket.onmessage = (message) => {
      onFrame(new Packet(message.data));
      // A slow or hidden tab gets few animation frames, and so asks for little.
      requestAnimationFrame(() => this.send({ kind: "ready" }));
    };
  }

  /** @param {Request} request */
  send(request) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(request));
  }
}
