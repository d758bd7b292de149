// When a form's entry takes effect.
//
// A typed field changes as the mouse goes down somewhere else. If the layout shifted then, the mouse
// would come up on another element, and that click would be lost. So the change waits for the click.

let pressed: EventTarget | null = null;
let waiting: (() => void) | undefined;

function release(): void {
  const act = waiting;
  pressed = null;
  waiting = undefined;
  act?.();
}

addEventListener(
  "mousedown",
  ({ target }) => {
    // A list opens at once, and no click need follow.
    pressed = target instanceof HTMLSelectElement ? null : target;
  },
  true,
);
addEventListener("click", release, true);
addEventListener("mouseup", () => setTimeout(release), true);

export function onEntry(form: HTMLFormElement, act: (input: HTMLInputElement) => void): void {
  form.addEventListener("change", ({ target }) => {
    const input = target as HTMLInputElement;
    if (pressed && pressed !== input) waiting = () => act(input);
    else act(input);
  });
}
