// A worker's messages in Node, which can be read in the middle of a search.

import { type MessagePort, parentPort, receiveMessageOnPort } from "node:worker_threads";
import type { Pump } from "./engine.js";

/** `begin` gets the ways to send and to pump, and gives the function that takes each message. */
export function connect<Message>(begin: (send: (message: unknown) => void, pump: Pump) => (message: Message) => void): void {
  const port = parentPort as MessagePort;
  const pump = () => {
    for (let next; (next = receiveMessageOnPort(port)); ) take(next.message);
  };
  const take = begin((message) => port.postMessage(message), pump);
  port.on("message", take);
}
