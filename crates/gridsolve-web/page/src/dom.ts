// Finding and making elements. Text only ever goes in as text.

const FIGURES = new Intl.NumberFormat("en");

/** The element below `root` whose `data-part` is `name`. */
export function part<E extends HTMLElement = HTMLElement>(root: ParentNode, name: string): E {
  const found = root.querySelector<E>(`[data-part="${name}"]`);
  if (!found) throw new Error(`the page has no ${name}`);
  return found;
}

export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function onClick(root: ParentNode, actions: Record<string, () => unknown>): void {
  for (const [name, action] of Object.entries(actions)) {
    part(root, name).addEventListener("click", () => action());
  }
}

/** A disabled button would lose the keyboard's focus, so this only marks it. */
export function setUsable(button: HTMLElement, isUsable: boolean): void {
  button.setAttribute("aria-disabled", String(!isUsable));
}

export function field(form: HTMLFormElement, name: string): HTMLInputElement {
  return form.elements.namedItem(name) as HTMLInputElement;
}

/** Whether keys are for a field of text. */
export function takesText(target: EventTarget | null): boolean {
  const fields = "textarea, input:not([type=radio], [type=checkbox])";
  return target instanceof Element && target.matches(fields);
}

/** Outside the dialogue a field takes only a paste that could be its value. Any other is a puzzle or a link. */
export function takesPaste(target: EventTarget | null, text: string): boolean {
  if (!takesText(target)) return false;
  const input = target as HTMLInputElement;
  const value = input.type === "number" ? /^\d{1,2}$/ : /^[-+\d,: ]*$/;
  return input.closest("dialog") !== null || value.test(text.trim());
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, at) => at);
}

export function figure(number: number): string {
  return FIGURES.format(number);
}
