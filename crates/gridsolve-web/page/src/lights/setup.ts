// The form that chooses a level's shape and rules.

import { Entry } from "../desk/entry.ts";
import { element, part, range } from "../dom.ts";
import {
  type Cell,
  countOf,
  filled,
  hexagon,
  type Level,
  PLAIN,
  rectangle,
  reshape,
  widthOf,
} from "./level.ts";

const NAMED_PRESSES = ["plus", "diagonal", "square", "lines"];
/** The most lights, and the most buttons, of a wiring that is shown as ticks. */
const MOST_TICKED = 25;

function shapeOf({ buttons, hex }: Level): string {
  if (buttons) return "wired";
  return hex ? "hex" : "grid";
}

export class Setup {
  readonly entry: Entry;
  #level: Level | undefined;

  constructor(
    private readonly form: HTMLFormElement,
    onChange: (level: Level) => void,
  ) {
    this.entry = new Entry(
      form,
      (input) => this.#level && onChange(this.#changed(this.#level, input)),
    );
  }

  show(level: Level): void {
    this.#level = level;
    const { lights, colours, wrap, press, buttons, target } = level;
    const isNamed = NAMED_PRESSES.includes(press);
    const values = {
      shape: shapeOf(level),
      rows: lights.length,
      cols: widthOf(level),
      side: Math.ceil(lights.length / 2),
      lights: countOf(level),
      buttons: buttons?.length ?? 0,
      colours,
      wrap,
      press: isNamed ? press : "offsets",
      offsets: press,
      goal: Array.isArray(target) ? "pattern" : (target ?? "off"),
    };
    this.entry.show(values);
    const shown = [values.shape, isNamed ? "" : "offsets"];
    for (const label of this.form.querySelectorAll<HTMLElement>("[data-for]")) {
      label.hidden = !shown.includes(label.dataset.for ?? "");
    }
    this.#drawTicks(buttons ?? [], values.lights);
  }

  #drawTicks(buttons: number[][], lights: number): void {
    const table = part(this.form, "ticks");
    const size =
      Math.max(buttons.length, lights) <= MOST_TICKED ? `${buttons.length}x${lights}` : "";
    part(this.form, "untickable").hidden = size !== "";
    if (table.dataset.size !== size) {
      table.dataset.size = size;
      const tick = (button: number, light: number): Node => {
        const label = `Button ${button + 1} moves light ${light + 1}`;
        const box = element("input", {
          type: "checkbox",
          name: "tick",
          value: `${button},${light}`,
          "aria-label": label,
        });
        return element("td", {}, element("label", {}, box));
      };
      const heads = range(lights).map((light) => element("th", { scope: "col" }, `${light + 1}`));
      const row = (button: number): Node =>
        element(
          "tr",
          {},
          element("th", { scope: "row" }, `Button ${button + 1}`),
          ...range(lights).map((light) => tick(button, light)),
        );
      const head = element("tr", {}, element("th", { scope: "col" }, "Light"), ...heads);
      table.replaceChildren(...(size ? [head, ...range(buttons.length).map(row)] : []));
    }
    for (const [at, box] of table.querySelectorAll("input").entries()) {
      box.checked = buttons[Math.floor(at / lights)]?.includes(at % lights) ?? false;
    }
  }

  #changed(level: Level, { name, value, valueAsNumber: number, checked }: HTMLInputElement): Level {
    const lengths = level.lights.map((row) => row.length);
    const buttons = level.buttons ?? [];
    switch (name) {
      case "shape":
        return withShape(level, value);
      case "rows":
        return resized(level, rectangle(number, widthOf(level)));
      case "cols":
        return resized(level, rectangle(lengths.length, number));
      case "side":
        return resized(level, hexagon(number));
      case "colours":
        return resized({ ...level, colours: number }, lengths);
      case "lights":
        return resized(
          listed(
            level,
            buttons.map((moved) => moved.filter((light) => light < number)),
          ),
          [number],
        );
      case "buttons":
        return { ...level, buttons: range(number).map((button) => buttons[button] ?? []) };
      case "wrap":
        return { ...level, wrap: checked };
      case "press":
      case "offsets":
        return { ...level, press: value === "offsets" ? "0,0:0,1:1,0" : value };
      case "goal": {
        const goals = {
          off: null,
          lit: "lit",
          uniform: "uniform",
          pattern: filled(level, 0),
        } as const;
        return { ...level, target: goals[value as keyof typeof goals] };
      }
      default: {
        const [button = 0, light = 0] = value.split(",").map(Number);
        const others = buttons[button]?.filter((other) => other !== light) ?? [];
        const moved = checked ? [...others, light].sort((a, b) => a - b) : others;
        return { ...level, buttons: buttons.with(button, moved) };
      }
    }
  }
}

function mapLayers(level: Level, change: (rows: Cell[][]) => Cell[][]): Level {
  const { lights, target } = level;
  return {
    ...level,
    lights: change(lights),
    target: Array.isArray(target) ? change(target) : target,
  };
}

function resized(level: Level, lengths: number[]): Level {
  return mapLayers(level, (rows) => reshape(rows, lengths, level.colours));
}

function listed(level: Level, buttons: number[][]): Level {
  return mapLayers({ ...level, buttons, isList: true }, (rows) => [
    rows.flat().filter((cell) => cell !== null),
  ]);
}

function withShape({ lights, colours, target, name, meta }: Level, shape: string): Level {
  const blank = mapLayers({ ...PLAIN, lights, colours, target, name, meta }, () => []);
  if (shape === "wired")
    return resized(
      listed(
        blank,
        range(5).map((light) => [light]),
      ),
      [5],
    );
  return resized(
    { ...blank, hex: shape === "hex" },
    shape === "hex" ? hexagon(3) : rectangle(5, 5),
  );
}
