import assert from "node:assert/strict";
import { after, afterEach, before, describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import { BROWSERS, serve } from "../../../bindings/js/test/browsers.js";
import { Person } from "./person.js";

const site = await serve(fileURLToPath(new URL("../dist", import.meta.url)));
after(site.close);

const LEGAL_MATE = '[White "<b>Légal</b>"]\n[FEN "rn1qkbnr/ppp2p1p/3p2p1/4p3/2B1P1b1/2N2N2/PPPP1PPP/R1BQK2R w KQkq - 0 5"]\n\n5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0';
const playing = (fen) => ({ game: { pgn: `[FEN "${fen}"]\n\n*`, against: { side: "white", level: "Beginner" } } });

const SCENARIOS = {
  async "a beginner drags a move, gets a reply after a moment and no spoiler, and then a hint"(person, photograph) {
    await person.visit(site.address);
    await person.sees("#status", /Your move/);
    await person.sees("#top-player", /Beginner/);
    await person.drag("e2", "e5");
    assert.deepEqual(await person.moves(), []);
    const started = Date.now();
    await person.drag("e2", "e4");
    await person.sees("#moves .second");
    assert.ok(Date.now() - started >= 500);
    assert.equal((await person.moves())[0], "e4");
    assert.deepEqual(await person.texts("#score, #gauge, #over *"), []);
    await person.press("#hint");
    await person.sees("#over .hinted");
    await person.press("#hint");
    await person.sees("#over .arrow");
    await photograph("play");
    const isInSight = (all) => all.every((one) => one.getBoundingClientRect().bottom <= innerHeight && one.getBoundingClientRect().right <= innerWidth);
    assert.ok(await person.page.$$eval("#frame, #status, header button, .tools button", isInSight));
    assert.equal(await person.page.evaluate(() => scrollY), 0);
    await person.press("#take-back");
    assert.deepEqual(await person.moves(), []);
  },

  async "a reload keeps the game, side and level, and a new game asks first and leaves a way back"(person, photograph) {
    await person.visit(site.address);
    await person.press("#new-game");
    await person.press("label:has([value=Improver])");
    await person.press("label:has([value=black])");
    await person.press("#new-start");
    await person.sees("#moves .move");
    await person.tapMove("g8", "f6");
    await person.sees("#moves .number", /2/);
    const moves = await person.moves();
    assert.equal(moves[1], "Nf6");
    await person.page.reload();
    await person.sees("#top-player .white ~ strong", /Improver/);
    assert.deepEqual(await person.moves(), moves);

    await person.press("#new-game");
    await person.sees("#new-warning");
    await photograph("new-game");
    await person.press("#new-cancel");
    assert.deepEqual(await person.moves(), moves);
    await person.press("#new-game");
    await person.press("label:has([value=white])");
    await person.press("#new-start");
    await person.sees("#bottom-player .white");
    assert.deepEqual(await person.moves(), []);
    await person.press("#open");
    await photograph("open");
    await person.press("#games .resume");
    await person.sees("#bottom-player .black");
    assert.deepEqual(await person.moves(), moves);
    await person.press("#resign");
    await person.press("#resign-yes");
    await person.sees("#result", /You lost[^]*resignation/);
  },

  async "a promotion is chosen by picture, and the finished game has its result, PGN and review"(person, photograph) {
    await person.visit(site.address, playing("6bn/5Ppk/6pp/8/8/8/8/K7 w - - 0 1"));
    await person.sees("#status", /Your move/);
    await person.tapMove("f7", "f8");
    await person.sees("#promotion svg");
    await photograph("promotion");
    await person.press("#promotion [aria-label=Knight]");
    await person.sees("#result", /You won[^]*1–0 · White won by checkmate/);
    await photograph("result");
    await person.press("#share");
    await person.sees("#pgn", /\[Result "1-0"\][^]*1\. f8=N# 1-0/);
    await photograph("export");
    await person.press("#share-dialog .close");
    await person.press("#result-review");
    await person.sees("#summary", /100%/);
  },

  async "a FEN is analysed, and the king castles onto its rook by two taps or a drag"(person, photograph) {
    await person.visit(site.address);
    await person.press("#open");
    await person.type("#pasted", "8/8/8/8/8/8/8/7K w");
    await person.press("#open-text");
    await person.sees("#open-fault", /FEN.*Black has no king/);
    await person.type("#pasted", ' "r3k2r/pppq1ppp/2npbn2/2b1p3/2B1P3/2NPBN2/PPPQ1PPP/R3K2R w KQkq - 0 8"\n');
    await person.press("#open-text");
    await person.sees("#lines .line:nth-child(3)", /^[+−]?\d\.\d\d8\./);
    await person.tapMove("e1", "h1");
    await person.sees("#moves", /O-O/);
    await person.drag("e8", "a8");
    await person.sees("#board [data-piece=br][data-square=d8]");
    assert.deepEqual(await person.moves(), ["O-O", "O-O-O"]);
    await person.press("#back");
    await person.drag("a7", "a6");
    await person.sees("#side-moves", /8….a6/);
    assert.deepEqual(await person.moves(), ["O-O", "O-O-O"]);
    await person.sees("#over .arrow");
    await photograph("analyse");
    await person.press("#tab-play");
    await person.tapMove("c2", "c4");
    await person.press("#tab-analyse");
    await person.sees("#moves", /c4/);
  },

  async "a PGN is reviewed, with its names as text"(person, photograph) {
    await person.visit(site.address);
    await person.press("#open");
    await person.type("#pasted", "1. e4 e5 2. Ke3");
    await person.press("#open-text");
    await person.sees("#open-fault", /PGN.*Ke3/);
    await person.press("#open-dialog .close");
    await person.paste(`1. d4 d5 *\n\n${LEGAL_MATE}`);
    await person.press("#games li:nth-child(2) .game");
    await person.sees("#summary", /<b>Légal<\/b>\d+%/);
    await photograph("summary");
    await person.press("#next-mistake");
    await person.sees("#verdict", /Best/);
    await person.press("#last");
    for (let plies = 0; plies < 3; plies++) await person.press("#back");
    await person.sees("#verdict", /Bxd1\?\? Blunder.*mate in 2.*Best5….\w+.*Reply6\..Bxf7/);
    await photograph("review");
    await person.page.reload();
    await person.sees("#verdict", /Bxd1\?\? Blunder/);
  },

  async "a failed load of the module or the worker gets a message, and another try"(person, photograph) {
    for (const file of [/\.wasm$/, /worker/]) {
      site.fails = (path) => file.test(path);
      await person.visit(site.address);
      await person.sees("#trouble", /couldn't be loaded/);
      await photograph("trouble");
      site.fails = () => false;
      await person.press("#retry");
      await person.sees("#status", /Your move/);
    }
    await person.tapMove("d2", "d4");
    await person.sees("#moves .second");
  },
};

/** These need a keyboard or a held button, or are the same on every device. */
const DESKTOP_SCENARIOS = {
  async "damaged storage loses only what is damaged"(person) {
    const study = { pgn: "1. d4 d5 *", ply: 1, isOwn: true };
    for (const [saved, moves] of [
      [{ game: { pgn: "1. e5" }, study, recent: {} }, ["d4", "d5"]],
      [{ game: 7, study: { ...study, ply: "x", review: {} }, recent: [null, 5] }, ["d4", "d5"]],
      [{ study: { ...study, line: { from: 0, moves: ["e2e5"] } } }, ["d4", "d5"]],
      [{ study: [] }, []],
    ]) {
      await person.visit(site.address, { ...saved, tab: "analyse" });
      await person.sees("#lines .line");
      assert.deepEqual(await person.moves(), moves);
      await person.press("#open");
      await person.press("#fresh-board");
      await person.press("#tab-review");
      await person.sees("#verdict", /No game/);
    }
  },

  async "full storage is told of, and the way back to a game stays"(person) {
    await person.visit(site.address);
    await person.sees("#status", /Your move/);
    await person.page.evaluate(() => {
      for (let size = 2 ** 22, key = 0; size > 0; ) {
        try {
          localStorage.setItem(key++, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
    await person.tapMove("e2", "e4");
    await person.sees("#toast", /storage is full/);
    await person.press("#new-game");
    await person.press("#new-start");
    await person.seesNoMoves();
    await person.press("#open");
    await person.press("#games .resume");
    await person.sees("#moves", /e4/);
  },

  async "a typed move may not pass, and Enter starts the chosen game"(person) {
    await person.visit(site.address);
    await person.press("#typed");
    await person.page.keyboard.type("--\n");
    await person.sees("#toast", /can't be played/);
    await person.press("#new-game");
    await person.press("label:has([value=Expert])");
    await person.page.keyboard.press("Enter");
    await person.sees("#top-player", /Expert/);
  },

  async "a click on a move counts although the review goes on meanwhile, and a resigned game can be played on"(person) {
    await person.visit(site.address);
    await person.sees("#status", /Your move/);
    await person.paste('[Termination "Normal"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 1-0');
    await person.holdUntil("#moves .second", () => person.sees("#summary"));
    await person.sees("#verdict", /1….e5/);
    await person.press("#last");
    await person.tapMove("b5", "a4");
    await person.sees("#side-moves", /Ba4/);
  },

  async "positions and games are read as people paste and save them"(person) {
    const fen = "4k3/8/8/8/8/8/4P3/4K3 w - -";
    await person.visit(site.address);
    await person.sees("#status", /Your move/);
    const isOpened = async (pgn) => {
      await person.press("#share");
      await person.sees("#pgn", pgn);
      await person.press("#share-dialog .close");
      await person.paste("8/8/8/8/8/8/k7/7K w - - 0 1");
    };
    for (const [text, pgn] of [
      [`FEN: “${fen} 0 1”`, /4P3/],
      [`${fen} bm Kd2; id "study.1";\r\n`, /4P3/],
      [`[FEN "${fen} 0 1"]`, /4P3/],
      ['[Eröffnung "x"]\n1. Sf3 d5 2. Tg1 *', /Nf3 d5 2. Rg1/],
      ["1. e4 e5 2. Re2 Cf6 *", /Ke2 Nf6/],
    ]) {
      await person.paste(text);
      await isOpened(pgn);
    }
    await person.drop(Buffer.from(`\ufeff${fen} 0 1\r\n`, "utf16le"));
    await person.sees("#board [data-piece=wp]");
    await person.drop(Buffer.from('[White "Müller"]\r\n\r\n1. e4 *', "latin1"));
    await person.sees("#bottom-player", /Müller/);
    await person.paste("https://example.org/game/1");
    await person.sees("#open-fault", /neither a FEN nor a game/);
  },
};

for (const name of Object.keys(BROWSERS)) {
  describe(name, () => {
    let browser, person;
    before(async () => (browser = await BROWSERS[name]()));
    afterEach(() => person?.page.isClosed() || person?.page.close());
    after(() => browser.close());
    for (const device of ["mouse", "touch"]) {
      for (const [title, scenario] of Object.entries({ ...SCENARIOS, ...(device === "mouse" && DESKTOP_SCENARIOS) })) {
        test(`${name}, ${device}: ${title}`, async () => {
          person = await Person.arrive(browser, device);
          await scenario(person, (picture) => person.photograph(`${name}-${device}-${picture}`));
          assert.deepEqual(person.errors, []);
        });
      }
    }
  });
}
