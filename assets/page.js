// Queues the analyst's changes and clicks for the callbacks of callbacks/register.py, and shows
// the page that they return. Edits go one request at a time, so they keep their order. A page is
// held back while the analyst is ahead of it, so it never undoes a tick or takes away typed text.
(() => {
  const scenarist = (window.scenarist ??= {});
  const setProps = (id, props) => window.dash_clientside.set_props(id, props);

  let page = { shown: { fingerprints: {} }, waiting: [] }; // the latest reply
  let request; // the one under way
  let displayed; // the path of the page in sight
  let failed; // a path that the server could not draw, which is not asked for over and over
  const commands = [];
  const downloads = [];
  const held = new Map(); // part -> content that has arrived and is not yet shown
  const touched = new Map(); // part -> the values reported for its controls since it was drawn
  const stale = new Set(); // parts to be sent even if unchanged, to reset a refused control
  const standIns = new Set(); // parts that show only that their job is under way
  let lastClick; // a command whose result is not yet in sight
  let typing; // a field with text that has not been entered
  let calmAt = 0;
  let timer;

  // The props of the components under a node that have the given one.
  function having(prop, node) {
    if (Array.isArray(node)) return node.flatMap((child) => having(prop, child));
    if (!node?.props) return [];
    const inside = having(prop, node.props.children);
    return prop in node.props ? [node.props, ...inside] : inside;
  }

  function enqueue(command) {
    if (!commands.length && !request?.data.commands) showNotice(null);
    commands.push(command);
  }

  // `before` is what the list stands for while it has never been set.
  const ticked = (before, now) => ({
    on: now.filter((each) => !before.includes(each)),
    off: before.filter((each) => !now.includes(each)),
    before,
  });

  function collectChanges() {
    for (const part of Object.keys(page.shown.fingerprints)) {
      for (const control of having("data-binding", window.dash_component_api.getLayout(part))) {
        const { path, shown, factor, typed } = JSON.parse(control["data-binding"]);
        const [[property, name]] = Object.entries(control.id);
        const value = control[property] ?? null;
        const written = JSON.stringify(value);
        const before = touched.get(part)?.[name] ?? JSON.stringify(shown);
        if (written === before) continue;
        touched.set(part, { ...touched.get(part), [name]: written });
        stale.add(part);
        if (!typed && document.getElementById(part).contains(typing ?? null)) typing = undefined; // a search
        lastClick = undefined;
        if (Array.isArray(value)) enqueue({ ticks: path, ...ticked(JSON.parse(before), value) });
        else enqueue({ changes: [[path, typed && value === "" ? null : factor === 1 ? value : value / factor]] });
      }
    }
  }

  function ask(store, data) {
    // Only a visit or a poll can be under way here, and each may be overtaken.
    if (request) scenarist.abandon(request);
    const fingerprints = { ...page.shown.fingerprints };
    for (const part of stale) fingerprints[part] = "";
    stale.clear();
    page.shown.fingerprints = fingerprints;
    setProps("shown", { data: { ...page.shown } });
    request = scenarist.ask(store, data, receivePage);
  }

  function receivePage(reply) {
    request = undefined;
    if (!reply) {
      failed = window.location.pathname;
      Object.assign(page, { busy: false, waiting: [] });
      return advance();
    }
    collectChanges();
    const edited = "revision" in reply;
    if (!edited && (commands.length || reply.shown.path !== window.location.pathname)) return advance();
    // Commands given on the old page may follow this tab's own edits, but nobody else's.
    if (commands.length) reply.shown.revision = reply.revision;
    page = reply;
    failed = undefined;
    for (const [part, content] of Object.entries(reply.parts)) held.set(part, content);
    deliver(reply);
    if (reply.go_to) setProps("url", { pathname: reply.go_to }); // which calls advance
    else advance();
  }

  function deliver({ notice, save }) {
    if (notice) showNotice(notice);
    if (save) Object.assign(document.createElement("a"), { href: save, download: "" }).click();
  }

  function showNotice(children) {
    if (children || document.getElementById("notice").firstChild) setProps("notice", { children });
  }

  function show() {
    const moved = displayed !== page.shown.path;
    if (moved) scenarist.leaving();
    for (const [part, content] of held) {
      const element = document.getElementById(part);
      // What a job is about to replace stays in its place, dimmed, and can still be used.
      const awaited = page.waiting.includes(part);
      const kept = awaited && !moved && !standIns.has(part) && element.firstChild && !element.querySelector(".message.bad");
      element.classList.toggle("outdated", Boolean(kept));
      if (kept || (!moved && element.contains(typing ?? null))) continue;
      const children = JSON.parse(content);
      if (!moved) scenarist.redrawing(element, having("data-fold", children));
      standIns[awaited ? "add" : "delete"](part);
      held.delete(part);
      touched.delete(part);
      setProps(part, { children });
    }
    lastClick = undefined;
    document.title = page.title;
    if (!moved) return;
    displayed = page.shown.path;
    // Only a head start: if it fails, the first chart asks again.
    setTimeout(() => window.scenarist_widgets.loadPlotly().catch(() => {}), 300);
  }

  function download(intent) {
    if (downloads[0].request) scenarist.abandon(downloads[0].request);
    const { path, name } = downloads[0];
    downloads[0].request = scenarist.ask("download", { path, name, intent }, (reply) => {
      if (reply?.busy) return download("poll");
      downloads.shift();
      if (downloads.length) download("start");
      deliver(reply ?? {});
      advance();
    });
  }

  // Takes the next step, whatever has just happened.
  function advance() {
    collectChanges();
    const path = window.location.pathname;
    const editing = () => request?.data.commands;
    // A download waits for the edits before it, and then goes its own way.
    while (!editing() && commands[0]?.download) {
      const wanted = { path: page.shown.path, name: commands.shift().download };
      if (downloads.some(({ path, name }) => path === wanted.path && name === wanted.name)) continue;
      if (downloads.push(wanted) === 1) download("start");
    }
    let early = false;
    if (editing()) {
      // Its reply comes first.
    } else if (commands.length) {
      const end = commands.findIndex((command) => command.download);
      const store = page.shown.revision === null ? "home-edits" : "study-edits";
      ask(store, { commands: commands.splice(0, end < 0 ? commands.length : end) });
    } else if (path !== page.shown.path) {
      if (path !== failed && request?.data.path !== path) {
        if (!page.notice || !held.size) showNotice(null);
        ask("visit", { path });
      }
    } else {
      if (request?.store === "visit") request = scenarist.abandon(request);
      early = displayed === path && performance.now() < calmAt;
      if (early) later(calmAt - performance.now());
      else show();
      if (page.busy && !request) ask("poll", {});
    }
    document.body.dataset.busy = Boolean(request || early || downloads.length);
  }

  function later(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(advance, milliseconds);
  }

  // `count` is 2 for the second click of a double click, which may land on another button. Only
  // what is meant to be pressed over and over takes it, or is taken twice before its result shows.
  function run(command, count = 1) {
    const written = JSON.stringify(command);
    document.body.dataset.busy = true;
    // After any control that this click has made report its text.
    setTimeout(() => {
      collectChanges();
      if (command.cancel_download) downloads.length && download("cancel");
      else if (command.repeats || (count < 2 && written !== lastClick)) {
        enqueue(command);
        lastClick = written;
      }
      advance();
    });
  }

  const on = (name, listener) => document.addEventListener(name, listener, true);
  let pressed = false; // whether the first click of a run of them gave a command
  on("click", (event) => {
    const button = event.target.closest("[data-command]");
    if (event.detail < 2) pressed = Boolean(button);
    if (button) return run(JSON.parse(button.dataset.command), event.detail);
    if (event.detail < 2 || !pressed) return;
    // It has landed on a link, a fold or a switch that has come in the button's place.
    event.preventDefault();
    event.stopPropagation();
  });
  // Nothing moves between a press and its release, or before a control has reported its value.
  on("pointerdown", () => (calmAt = performance.now() + 500));
  on("pointerup", () => {
    calmAt = performance.now() + 20;
    if (held.size) later(20);
  });
  on("input", ({ target }) => (typing = target.matches("[type=text], input:not([type])") ? target : typing));
  function stopTyping() {
    typing = undefined;
    if (held.size) later(20);
  }
  on("focusout", stopTyping);
  on("keydown", ({ key }) => key === "Enter" && stopTyping());

  // Edits that wait behind another, or that the server has not been reached for.
  const unsaved = () => commands.some(({ download }) => !download) || (request?.data.commands && request.attempts > 1);

  Object.assign(scenarist, { run, unsaved, uploadUrl: () => page.upload_url, revision: () => page.shown.revision });
  window.dash_clientside ??= {};
  window.dash_clientside.scenarist = { ...window.dash_clientside.scenarist, advance };
})();
