// A typed field changes as the mouse goes down somewhere else. If the layout shifted then, the mouse
// would come up on another element, and that click would be lost. So the change waits for the click.

let pressed: EventTarget | null = null;
let waiting: (() => unknown) | undefined;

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

/** Acts at once, unless the mouse is down on something other than the field that changed. */
export function afterClick(changed: EventTarget | null, act: () => unknown): void {
  if (pressed && pressed !== changed) waiting = act;
  else act();
}
