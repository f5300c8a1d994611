// Finding and making elements. Text is only ever added as text.

type Attributes = Record<string, string | number>;
export type Child = Node | string;

export const $ = <T extends Element = HTMLButtonElement>(id: string): T => document.getElementById(id) as Element as T;

function fill<T extends Element>(element: T, attributes: Attributes, children: Child[]): T {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export const html = (tag: string, attributes: Attributes = {}, ...children: Child[]): HTMLElement =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function button(attributes: Attributes, onclick: () => void, ...children: Child[]): HTMLElement {
  return Object.assign(html("button", { type: "button", ...attributes }, ...children), { onclick });
}

/** Like replaceChildren, but what is unchanged stays. A click is lost if its button is replaced while it is pressed. */
export function update(parent: Node, children: Node[]): void {
  children.forEach((child, index) => {
    const old = parent.childNodes[index];
    if (!old) return parent.appendChild(child);
    if (!old.cloneNode().isEqualNode(child.cloneNode())) return old.replaceWith(child);
    if (old instanceof HTMLElement) old.onclick = (child as HTMLElement).onclick;
    update(old, [...child.childNodes]);
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/** The picture of the piece with a letter of FEN. */
export function picture(letter: string): SVGElement {
  const href = `#${letter === letter.toUpperCase() ? "w" : "b"}${letter.toLowerCase()}`;
  return svg("svg", { viewBox: "0 0 100 100" }, svg("use", { href }));
}

let toastTimer = 0;

/** Says something for a few seconds. */
export function toast(text: string): void {
  Object.assign($("toast"), { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").hidden = true), 2500 + 40 * text.length);
}

/** Whether a dialog is closed with its yes. */
export function ask(id: string): Promise<boolean> {
  const dialog = $<HTMLDialogElement>(id);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => (dialog.onclose = () => answer(dialog.returnValue === "yes")));
}

export const causeOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Covers the board with what has gone wrong, until the person asks for another try. */
export function askToRetry(title: string, error: unknown): Promise<void> {
  $("trouble-title").textContent = title;
  $("trouble-cause").textContent = `Check your connection, and try again. (${causeOf(error)})`;
  $("trouble").hidden = $("retry").hidden = false;
  $("retry").onclick = () => ($("trouble").hidden = true);
  // A game and a review may both be waiting.
  return new Promise((retry) => $("retry").addEventListener("click", () => retry(), { once: true }));
}
