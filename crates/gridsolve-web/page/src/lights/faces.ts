// How a light looks, and how it is read out.

import type { Face } from "../grid/grid.ts";
import type { Cell, Price } from "./level.ts";

const HUES = 6;

export function lightFace(cell: Cell, colours: number): Face {
  if (cell === null) return { look: "hole", text: "", label: "hole" };
  if (colours === 2) return { look: cell ? "lit" : "unlit", text: "", label: cell ? "on" : "off" };
  const look = `dial ${cell ? `hue-${(cell - 1) % HUES}` : "unlit"}`;
  return { look, text: String(cell), label: `colour ${cell}`, turn: cell / colours };
}

/** It follows a button's number, so it never opens with a digit. */
export function times(count: number): string {
  const words = ["", "once", "twice", "three times", "four times", "five times"];
  return words[count] ?? `a total of ${count} times`;
}

export function withPresses(face: Face, presses: number): Face {
  if (presses === 0) return face;
  const label = `${face.label}, press ${times(presses)}`;
  return { ...face, look: `${face.look} marked`, badge: String(presses), label };
}

export function priceInWords({ cost, limit }: Price): string {
  if (limit === 0) return ", locked";
  return `${cost === null ? "" : `, costs ${cost}`}${limit === null ? "" : `, limit ${limit}`}`;
}

export function withPrice(face: Face, price: Price | undefined): Face {
  if (!price || (price.cost === null && price.limit === null)) return face;
  const label = face.label + priceInWords(price);
  if (price.limit === 0) return { ...face, look: `${face.look} locked`, tag: "✕", label };
  const tag = [price.cost, price.limit && `≤${price.limit}`].filter(Boolean).join(" ");
  return { ...face, tag, label };
}

export function withWeight(face: Face, weight: number, colours: number): Face {
  if (weight === 0) return face;
  const [badge, said] = colours === 2 ? ["◆", "marked"] : [`×${weight}`, `weight ${weight}`];
  return { ...face, look: `${face.look} weighted`, badge, label: `${face.label}, ${said}` };
}
