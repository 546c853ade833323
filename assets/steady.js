// What a redrawn page keeps: the control under the pointer stays there, the focus stays in its
// field, and folds stay as the analyst left them.
(() => {
  const on = (name, listener) => document.addEventListener(name, listener, true);
  const main = () => document.getElementById("main");
  const CONTROLS = "[data-command], input, summary, [role=figure]";

  // Something to know a control by once it has been built afresh.
  function trace(element) {
    const slot = element?.matches(CONTROLS) && element.closest(".slot");
    if (!slot) return undefined;
    const name = ({ id, dataset, ariaLabel, textContent }) =>
      id.startsWith("{") ? id.replace(/-\d+"}$/, "") : (dataset.command ?? ariaLabel ?? textContent);
    const alike = (each) => each.tagName === element.tagName && each.textContent === element.textContent;
    const peers = () => [...slot.querySelectorAll(CONTROLS)].filter(alike);
    const [wanted, place, count] = [name(element), peers().indexOf(element), peers().length];
    // "+15" names its boundary, which it then moves: among as many like it, its place tells.
    return () => {
      const now = peers();
      return now.find((each) => name(each) === wanted && wanted) ?? (now.length === count ? now[place] : undefined);
    };
  }

  let anchor; // the control last pressed, while the pointer rests on it
  function hold() {
    const element = anchor?.find();
    if (!element?.getClientRects().length) return;
    const drift = () => element.getBoundingClientRect().top - anchor.top;
    if (Math.abs(drift()) < 1) return;
    // Where the page cannot scroll that far, it is given the room.
    main().style.marginTop = "";
    const wanted = window.scrollY + drift();
    main().style.marginTop = wanted < 0 ? `${-wanted}px` : "";
    document.body.style.minHeight = `${Math.max(0, wanted) + window.innerHeight}px`;
    window.scrollTo(window.scrollX, wanted);
    anchor.scrolled = window.scrollY;
  }
  const watcher = new MutationObserver(hold);
  const sizes = new ResizeObserver(hold);

  on("pointerdown", ({ target, clientX, clientY }) => {
    const element = target.closest(CONTROLS) ?? target.closest("label")?.control;
    const find = trace(element);
    anchor = find && { find, top: element.getBoundingClientRect().top, clientX, clientY, scrolled: window.scrollY };
    watcher.observe(main(), { childList: true, subtree: true });
    sizes.observe(main());
    // A short page would otherwise be scrolled back as it shrinks.
    document.documentElement.style.overflowAnchor = anchor ? "none" : "";
  });
  function letGo() {
    anchor = undefined;
    document.documentElement.style.overflowAnchor = "";
  }
  on("pointermove", ({ clientY }) => anchor && Math.abs(clientY - anchor.clientY) > 60 && letGo());
  for (const name of ["wheel", "touchmove", "keydown"]) on(name, letGo);
  on("scroll", ({ target }) => {
    const end = document.documentElement.scrollHeight - window.innerHeight;
    if (anchor && target === document && window.scrollY !== anchor.scrolled && window.scrollY < end - 1) letGo();
  });

  const folds = new Map();
  const foldName = (slot, title) => `${slot} ${title.replace(/\d+/g, "")}`; // a count may change
  on("click", ({ target }) => {
    const fold = target.closest("summary")?.parentElement;
    if (fold?.dataset.fold) folds.set(foldName(fold.closest(".slot")?.id, fold.dataset.fold), !fold.open);
  });

  // Call before `element` is given new content, whose folds are `drawn`.
  function redrawing(element, drawn) {
    const shown = [...element.querySelectorAll("[data-fold]")];
    shown.forEach(({ open, dataset }, place) => {
      // One whose title tells its contents is still the same fold under another title.
      const renamed = shown.length === drawn.length && !drawn.some((fold) => fold["data-fold"] === dataset.fold);
      if (open) folds.set(foldName(element.id, renamed ? drawn[place]["data-fold"] : dataset.fold), true);
    });
    for (const fold of drawn) fold.open = folds.get(foldName(element.id, fold["data-fold"])) ?? fold.open;
    const focused = document.activeElement;
    const find = element.contains(focused) && trace(focused);
    if (!find) return;
    const [start, end] = [focused.selectionStart, focused.selectionEnd];
    const watch = new MutationObserver(() => {
      const successor = document.activeElement === document.body && find();
      if (!successor) return;
      successor.focus({ preventScroll: true });
      if (typeof start === "number") successor.setSelectionRange(start, end);
    });
    watch.observe(element, { childList: true, subtree: true });
    setTimeout(() => watch.disconnect(), 1000);
  }

  function toTop() {
    letGo();
    main().style.marginTop = document.body.style.minHeight = "";
    window.scrollTo(0, 0);
  }
  on("click", ({ target }) => target.closest("[data-to-top]") && toTop());

  function leaving() {
    folds.clear();
    toTop();
  }

  window.scenarist = Object.assign(window.scenarist ?? {}, { redrawing, leaving });
})();
