// In a text field, Escape takes back what was typed. Either it or Enter also presses the button
// beside the field that is marked with that key.
(() => {
  const isText = (element) => element.matches?.("input[data-binding]:not([aria-haspopup], [type=checkbox])");
  const setText = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set;
  let entered;

  document.addEventListener("focusin", ({ target }) => isText(target) && (entered = target.value));
  document.addEventListener("keydown", ({ target, key, isComposing }) => {
    if (!isText(target) || isComposing || !["Enter", "Escape"].includes(key)) return;
    if (key === "Escape") {
      setText.call(target, entered);
      target.dispatchEvent(new Event("input", { bubbles: true }));
      setTimeout(() => target.blur());
    }
    entered = target.value;
    target.closest(".row, .fields, tr")?.querySelector(`[data-key=${key}]`)?.click();
  });
})();
