// Keeps one press from making two choices. The rest of a tap, the second half of a double click or a
// second Enter would land on whatever has taken the first control's place. So a control that turns
// up under the finger, or takes the focus, is deaf for a moment. Controls elsewhere answer at once.

/** How long such a control is deaf. Systems allow this long for a double click. */
const HOLD_MS = 500;
/** After this long, a press has nothing to do with what appears. */
const RECENT_MS = 2000;
/** How far a finger strays between two taps, in pixels. */
const STRAY = 16;

const CONTROLS = "button, a, input, select, summary";
const PRESSING_KEYS = ["Enter", " "];

/**
 * The latest press: when it came, how to find what another would land on, and what this one did.
 * @type {{time: number, targets: () => Element[], reached: Element[]} | null}
 */
let latest = null;

/** @param {number} x @param {number} y @returns {Element[]} The controls that a press near here can reach. */
function controlsNear(x, y) {
  const steps = [-STRAY, 0, STRAY];
  const hit = steps.flatMap((across) => steps.map((down) => document.elementFromPoint(x + across, y + down)));
  return hit.flatMap((element) => element?.closest(CONTROLS) ?? []);
}

/** @param {() => Element[]} targets */
function notePress(targets) {
  latest = { time: performance.now(), targets, reached: targets() };
}

/** @param {Element} control */
function release(control) {
  if (!control.hasAttribute("data-held")) return;
  control.removeAttribute("data-held");
  control.removeAttribute("aria-disabled");
}

/** Call it once new controls are in their places. A dialog that opens or closes needs no call. */
export function holdNewControls() {
  if (!latest || performance.now() - latest.time > RECENT_MS) return;
  for (const control of latest.targets()) {
    if (latest.reached.includes(control) || control.ariaDisabled) continue;
    control.setAttribute("data-held", "");
    control.ariaDisabled = "true";
    setTimeout(() => release(control), HOLD_MS);
  }
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

const isHeld = (/** @type {Event} */ { target }) => target instanceof Element && target.closest("[data-held]") !== null;

/** Whether the press under way began on a held control, which may be released before it ends. */
let beganHeld = false;

window.addEventListener("pointerdown", (event) => {
  beganHeld = isHeld(event);
  if (beganHeld) swallow(event);
  else notePress(() => controlsNear(event.clientX, event.clientY));
}, { capture: true });

window.addEventListener("keydown", (event) => {
  beganHeld = false;
  if (!PRESSING_KEYS.includes(event.key)) {
    // Any other key shows that the player has seen what is there.
    latest = null;
    return document.querySelectorAll("[data-held]").forEach(release);
  }
  const isButton = event.target instanceof HTMLButtonElement;
  beganHeld = isButton && (event.repeat || isHeld(event));
  if (beganHeld) swallow(event);
  else notePress(() => [document.activeElement ?? []].flat().filter((element) => element.matches("button")));
}, { capture: true });

window.addEventListener("click", (event) => {
  if (beganHeld || isHeld(event)) swallow(event);
  beganHeld = false;
}, { capture: true });

new MutationObserver(holdNewControls).observe(document.body, { subtree: true, attributeFilter: ["open"] });
