// The keyboard's shortcuts. A control names its own key, in `aria-keyshortcuts`.

let usingKeys = false;

/** Whether the latest input was a key, in which case the focus follows the game. */
export const isUsingKeys = () => usingKeys;

window.addEventListener("pointerdown", () => (usingKeys = false));
window.addEventListener("keydown", (event) => {
  usingKeys = true;
  const field = event.target instanceof Element && event.target.matches("select, textarea, input:not([type=checkbox])");
  if (field || document.querySelector("dialog[open]") || event.ctrlKey || event.metaKey || event.altKey) return;
  // A digit makes a choice that cannot be seen coming again, so a key held down gives just one.
  if (event.repeat && /\d/.test(event.key)) return;
  const named = document.querySelectorAll(`[aria-keyshortcuts="${CSS.escape(event.key.toUpperCase())}"]`);
  const shortcut = [...named].find((control) => !control.closest("[hidden]"));
  if (!(shortcut instanceof HTMLElement)) return;
  event.preventDefault();
  shortcut.click();
});
