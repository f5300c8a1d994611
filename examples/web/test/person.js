// Uses the page as a person would, with a mouse or a finger.

const DEVICES = {
  mouse: { width: 1280, height: 760 },
  touch: { width: 390, height: 664, hasTouch: true, deviceScaleFactor: 2 },
};

export class Person {
  static async arrive(browser, device) {
    const person = new Person();
    person.isTouch = device === "touch";
    person.errors = [];
    person.page = await browser.newPage();
    person.page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 120_000));
    person.page.on("pageerror", (error) => person.errors.push(error));
    await person.page.setViewport(DEVICES[device]);
    return person;
  }

  /** Opens the page with only `saved` in its storage. */
  async visit(address, saved = {}) {
    await this.page.goto(`${address}licences.txt`);
    await this.page.evaluate((saved) => {
      localStorage.clear();
      for (const [key, value] of Object.entries(saved)) localStorage.setItem(`inlay.${key}`, JSON.stringify(value));
    }, saved);
    await this.page.goto(address);
  }

  /** Waits until something in sight has text that matches. */
  async sees(selector, pattern = /^/) {
    const matches = (selector, source) =>
      [...document.querySelectorAll(selector)].some((one) => one.checkVisibility({ visibilityProperty: true }) && new RegExp(source).test(one.value || one.textContent));
    await this.page.waitForFunction(matches, { polling: 50 }, selector, pattern.source).catch(async (cause) => {
      throw new Error(`${selector} doesn't show ${pattern}, but ${JSON.stringify(await this.texts(selector))}`, { cause });
    });
  }

  texts(selector) {
    return this.page.$$eval(selector, (all) => all.filter((one) => one.checkVisibility()).map((one) => one.textContent));
  }

  moves() {
    return this.texts("#moves .move");
  }

  /** A new game begins only a moment after its dialog has closed. */
  async seesNoMoves() {
    await this.page.waitForFunction(() => !document.querySelector("#moves .move"), { polling: 50 });
  }

  async press(selector) {
    await this.sees(`${selector}:not(:disabled)`);
    await this.#pressAt(await this.#centre(selector));
  }

  async type(selector, text) {
    await this.page.$eval(selector, (field, text) => (field.value = text), text);
  }

  async paste(text) {
    const paste = (text) => dispatchEvent(Object.assign(new Event("paste"), { clipboardData: { getData: () => text } }));
    await this.page.evaluate(paste, text);
  }

  async drop(bytes) {
    const drop = (bytes) => dispatchEvent(Object.assign(new Event("drop"), { dataTransfer: { files: [new File([new Uint8Array(bytes)], "file")] } }));
    await this.page.evaluate(drop, [...bytes]);
  }

  /** A slow click with the mouse, which follows the button if that moves. */
  async holdUntil(selector, wait) {
    const { mouse } = this.page;
    await mouse.move(...(await this.#centre(selector)));
    await mouse.down();
    await wait();
    await mouse.move(...(await this.#centre(selector)));
    await mouse.up();
  }

  /** Presses one square, and then the other. */
  async tapMove(from, to) {
    for (const square of [from, to]) await this.#pressAt(await this.#centre(`rect[data-square=${square}]`));
  }

  async drag(from, to) {
    const [start, end] = [await this.#centre(`rect[data-square=${from}]`), await this.#centre(`rect[data-square=${to}]`)];
    const { mouse, touchscreen } = this.page;
    if (this.isTouch) await touchscreen.touchStart(...start);
    else await mouse.move(...start).then(() => mouse.down());
    for (const share of [0.5, 0.8, 1]) {
      const point = start.map((value, axis) => Math.round(value + share * (end[axis] - value)));
      await (this.isTouch ? touchscreen.touchMove(...point) : mouse.move(...point));
    }
    await (this.isTouch ? touchscreen.touchEnd() : mouse.up());
  }

  /** With SCREENSHOTS set to a folder, saves a picture there. */
  async photograph(name) {
    if (!process.env.SCREENSHOTS) return;
    await new Promise((resume) => setTimeout(resume, 400));
    await this.page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
  }

  #centre(selector) {
    return this.page.$eval(selector, (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return [Math.round(x + width / 2), Math.round(y + height / 2)];
    });
  }

  #pressAt(point) {
    return this.isTouch ? this.page.touchscreen.tap(...point) : this.page.mouse.click(...point);
  }
}
