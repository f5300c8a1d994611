// Draws a position, in the chess letters of the reader's own fonts.

/** @type {Record<string, [glyph: string, name: string]>} */
const PIECES = {
  k: ["♚", "king"],
  q: ["♛", "queen"],
  r: ["♜", "rook"],
  b: ["♝", "bishop"],
  n: ["♞", "knight"],
  // The selector keeps the pawn from becoming an emoji.
  p: ["♟\ufe0e", "pawn"],
};

/**
 * @param {HTMLElement} board
 * @param {import("./inlay.js").Position} position
 * @param {{flipped: boolean, chosen?: string, lastMove?: string}} view
 */
export function drawBoard(board, position, { flipped, chosen, lastMove }) {
  while (board.children.length < 64) board.append(document.createElement("button"));
  const checkedKing = position.inCheck && (position.turn === "white" ? "K" : "k");
  board.querySelectorAll("button").forEach((button, place) => {
    const index = place ^ (flipped ? 7 : 56);
    const [file, rank] = ["abcdefgh"[index % 8], String(1 + (index >> 3))];
    const [square, letter] = [file + rank, position.squares[index]];
    const [glyph, name] = PIECES[letter.toLowerCase()] ?? [];
    const isWhite = letter !== letter.toLowerCase();

    button.textContent = glyph ?? "";
    button.ariaLabel = name ? `${square}, ${isWhite ? "white" : "black"} ${name}` : square;
    button.dataset.square = square;
    button.dataset.edge = (place >= 56 ? file : "") + (place % 8 === 0 ? rank : "");
    const marks = {
      dark: (index + (index >> 3)) % 2 === 0,
      white: isWhite,
      last: lastMove?.includes(square),
      check: letter === checkedKing,
      chosen: square === chosen,
      target: position.legalMoves.some((move) => move.startsWith(chosen + square)),
    };
    for (const [mark, holds] of Object.entries(marks)) button.classList.toggle(mark, Boolean(holds));
  });
}
