// What the page uses of cm-chessboard, which has no types of its own.

declare module "cm-chessboard/src/Chessboard.js" {
  export interface MoveInputEvent {
    type: "moveInputStarted" | "movingOverSquare" | "validateMoveInput" | "moveInputCanceled" | "moveInputFinished";
    squareFrom: string;
    squareTo: string;
  }

  export class Chessboard {
    constructor(element: HTMLElement, props: object);
    setPosition(fen: string, animated: boolean): Promise<void>;
    setOrientation(color: "w" | "b"): Promise<void>;
    getOrientation(): "w" | "b";
    enableMoveInput(handler: (event: MoveInputEvent) => boolean): void;
    cancelMoveInput(): void;
  }
}
