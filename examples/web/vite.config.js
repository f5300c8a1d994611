import { readFileSync } from "node:fs";

const NOTICES = ["inlay-chess/LICENSE-MIT", "cm-chessboard/LICENSE", "inlay-chess/THIRD-PARTY-NOTICES"];

/** What is published carries the licences of what it is made of. */
const notices = {
  name: "notices",
  generateBundle() {
    const texts = NOTICES.map((file) => `==== ${file}\n\n${readFileSync(new URL(`node_modules/${file}`, import.meta.url))}`);
    this.emitFile({ type: "asset", fileName: "licences.txt", source: texts.join("\n\n") });
  },
};

export default {
  // So that it works from any folder of a site.
  base: "./",
  plugins: [notices],
  // Here the package is a link to the checkout, and not a copy.
  server: { fs: { allow: [".", "../../bindings/js"] } },
};
