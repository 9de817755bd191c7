// On an upright phone the prompt lies under the board. This measures all that must share the screen
// with the board, so that the style sheet can give the board the rest.

import { find } from "./dom.js";

const [board, prompt] = [find("board", HTMLElement), find("prompt", HTMLElement)];

export function fitBoard() {
  const around = prompt.getBoundingClientRect().bottom + scrollY - board.offsetHeight;
  document.body.style.setProperty("--around", `${Math.ceil(around)}px`);
}

window.addEventListener("resize", fitBoard);
