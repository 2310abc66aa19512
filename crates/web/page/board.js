// Boards and trees to click on. The server says which cells each move touches; no rule is known here.

/** @import { LiveBoard, Move } from "./api.js" */
import { element, replaceButtons, svg } from "./dom.js";

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Element} part */
function middle(part) {
  const { x, y, width, height } = part.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * The nearest of `parts` in a direction, where straight ahead counts as nearer.
 * @param {SVGElement[]} parts
 * @param {SVGElement} from
 * @param {[number, number]} direction
 */
function neighbour(parts, from, [right, down]) {
  const start = middle(from);
  const ahead = parts.flatMap((part) => {
    const [x, y] = [middle(part).x - start.x, middle(part).y - start.y];
    const along = x * right + y * down;
    return along > 4 ? [{ part, distance: along + 3 * Math.abs(x * down - y * right) }] : [];
  });
  return ahead.sort((a, b) => a.distance - b.distance)[0]?.part;
}

/**
 * Redraws `place`, and makes its cells or nodes buttons: one stop for Tab, with arrows between them.
 * @param {HTMLElement} place
 * @param {"cell" | "node"} kind
 * @param {() => void} draw
 * @param {(key: string) => void} choose
 */
export function withButtons(place, kind, draw, choose) {
  const hadFocus = place.contains(document.activeElement);
  const lastStop = place.querySelector("[tabindex='0']")?.getAttribute(`data-${kind}`);
  draw();
  const parts = [...place.querySelectorAll(`[data-${kind}]`)].filter((part) => part instanceof SVGElement);
  /** @param {SVGElement | undefined} stop */
  const makeStop = (stop) => parts.forEach((part) => (part.tabIndex = part === stop ? 0 : -1));
  for (const part of parts) {
    part.role = "button";
    part.onclick = () => {
      makeStop(part);
      choose(part.dataset[kind] ?? "");
    };
    part.onkeydown = (event) => {
      const arrow = ARROWS[event.key];
      if (event.altKey || event.metaKey || !(arrow || event.key === "Enter" || event.key === " ")) return;
      event.preventDefault();
      const next = arrow ? (neighbour(parts, part, arrow) ?? part) : part;
      makeStop(next);
      next.focus();
      if (!arrow) choose(part.dataset[kind] ?? "");
    };
  }
  const stop = parts.find((part) => part.dataset[kind] === lastStop) ?? parts[0];
  makeStop(stop);
  if (hadFocus) stop?.focus({ preventScroll: true });
  return parts;
}

/**
 * Draws a board. A cell that no move touches is marked as disabled.
 * @param {HTMLElement} place
 * @param {LiveBoard} board
 * @param {(cell: string) => void} choose
 */
export function showCells(place, board, choose) {
  const picture = svg(board.svg);
  const width = Number(picture.getAttribute("width"));
  // It may grow to fill its place, but shrinks only so far before it scrolls.
  place.style.setProperty("--most", `${Math.max(1.9 * width, 380)}px`);
  place.style.setProperty("--least", `${0.6 * width}px`);
  const cells = withButtons(place, "cell", () => place.replaceChildren(picture), choose);
  const live = new Set(board.moves.flatMap((move) => move.cells));
  cells.forEach((cell) => (cell.ariaDisabled = String(!live.has(cell.dataset.cell ?? ""))));
  return cells;
}

/**
 * Draws a board and lists its moves. Each chosen cell narrows the list, and the last move left is played.
 * @param {{place: HTMLElement, list: HTMLElement}} where
 * @param {LiveBoard} board
 * @param {(moves: string[]) => void} play Gets the game so far, with the new move.
 * @param {Set<string>} chosen The cells chosen so far, which a caller keeps if it redraws one position.
 * @returns {(cell: string) => void} Chooses a cell.
 */
export function showBoard({ place, list }, board, play, chosen = new Set()) {
  const fitting = () => board.moves.filter((move) => [...chosen].every((cell) => move.cells.includes(cell)));
  /** @param {Move} move */
  const moveButton = ({ move, worth }) => {
    const properties = { value: move, className: worth?.result ?? "", ariaLabel: worth ? `${move}: ${worth.long}` : move };
    const onclick = () => play([...board.played, move]);
    return element("button", { ...properties, onclick }, move, ...(worth ? [element("b", {}, worth.short)] : []));
  };
  const showChoice = () => {
    cells.forEach((cell) => (cell.ariaPressed = chosen.has(cell.dataset.cell ?? "") ? "true" : null));
    replaceButtons(list, fitting().map(moveButton));
  };
  /** @param {string} cell */
  const choose = (cell) => {
    if (!board.moves.some((move) => move.cells.includes(cell))) return;
    if (chosen.delete(cell)) return showChoice();
    if (!fitting().some((move) => move.cells.includes(cell))) chosen.clear();
    chosen.add(cell);
    const [only, ...others] = fitting();
    if (!only || others.length > 0) return showChoice();
    chosen.clear();
    play([...board.played, only.move]);
  };
  const cells = showCells(place, board, choose);
  showChoice();
  return choose;
}
