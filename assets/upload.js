// Uploads files in chunks, so that any size works and a dropped chunk costs only itself.
(() => {
  const CHUNK_BYTES = 8 * 1024 * 1024;
  const ATTEMPTS = 8;

  class Refused extends Error {}

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  async function call(url, options) {
    for (let attempt = 1; ; attempt++) {
      try {
        const response = await fetch(url, options);
        if (response.status === 401) window.location.reload(); // to the sign-in page
        if (response.ok) return await response.json();
        const answer = await response.json().catch(() => ({}));
        if (answer.error) throw new Refused(answer.error);
        throw new Error(`The server answered ${response.status}.`);
      } catch (error) {
        if (error instanceof Refused || options.signal.aborted || attempt === ATTEMPTS) throw error;
        await new Promise((resume) => setTimeout(resume, Math.min(8000, 200 * 2 ** attempt)));
      }
    }
  }

  async function sendFile(url, file, signal, advance) {
    let offset = 0;
    do {
      const body = file.slice(offset, offset + CHUNK_BYTES);
      const address = `${url}?offset=${offset}&total=${file.size}`;
      offset = (await call(address, { method: "PUT", body, signal })).received;
      advance(offset);
    } while (offset < file.size);
  }

  async function upload(zone, entries) {
    const files = entries.filter(({ name }) => !/(^|\/)\./.test(name));
    if (!files.length) return;
    const url = window.scenarist.uploadUrl();
    const stop = new AbortController();
    const label = element("span", { role: "status" });
    const bar = element("progress", { ariaLabel: "Upload", value: 0 });
    bar.max = files.reduce((sum, { file }) => sum + file.size, 1);
    const close = element("button", { className: "button secondary" }, "Cancel");
    const toast = element("div", { className: "progress upload" }, label, bar, close);
    close.onclick = () => (stop.abort(), toast.remove());
    document.querySelector(".toasts").append(toast);
    const sent = [];
    let current = "";
    try {
      for (const { file, name } of files) {
        const before = sent.reduce((sum, { size }) => sum + size, 0);
        current = `${name}: `;
        label.textContent = `Uploading ${name}`;
        const id = window.scenarist.newId();
        sent.push({ upload: id, name, size: file.size });
        await sendFile(`${url}/${id}`, file, stop.signal, (done) => (bar.value = before + done));
      }
      current = "";
      label.textContent = "Saving";
      close.disabled = true; // too late to cancel
      const body = JSON.stringify({ file_set: zone.dataset.fileSet, files: sent });
      const answer = await call(url, { method: "POST", body, signal: stop.signal });
      if (window.scenarist.uploadUrl() === url) window.scenarist.run({ uploaded: answer });
      toast.remove();
    } catch (error) {
      const unsure = !current && !(error instanceof Refused);
      const cut = unsure ? "The server's reply was lost. Add again any file that is not listed." : "The upload was cut off. Try again.";
      const cause = error instanceof Refused ? error.message : cut;
      Object.assign(toast, { className: "message bad", role: "alert" });
      label.textContent = current + cause;
      Object.assign(close, { textContent: "Close", disabled: false });
      bar.remove();
      if (unsure) return window.scenarist.run({ uploaded: { studies: [], problems: [] } });
      // What this misses, the server clears away later.
      for (const { upload } of sent) await fetch(`${url}/${upload}`, { method: "DELETE" }).catch(() => {});
    }
  }

  async function filesUnder(entry) {
    if (entry.isFile) {
      const file = await new Promise((done, fail) => entry.file(done, fail));
      return [{ file, name: entry.fullPath.replace(/^\//, "") }];
    }
    const reader = entry.createReader();
    const found = [];
    // A folder is listed in batches, until an empty one.
    for (;;) {
      const batch = await new Promise((done, fail) => reader.readEntries(done, fail));
      if (!batch.length) return found;
      for (const child of batch) found.push(...(await filesUnder(child)));
    }
  }

  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-choose]");
    if (!button) return;
    const zone = button.closest("[data-file-set]");
    const webkitdirectory = button.dataset.choose === "folder";
    const input = element("input", { type: "file", multiple: true, webkitdirectory });
    input.onchange = () =>
      upload(zone, [...input.files].map((file) => ({ file, name: file.webkitRelativePath || file.name })));
    input.click();
  });

  window.addEventListener("beforeunload", (event) => {
    if (document.querySelector(".progress.upload") || window.scenarist.unsaved()) event.preventDefault();
  });

  // A drop anywhere on the page goes to its drop zone, and never makes the browser open the file.
  const zoneFor = (event) =>
    event.target.closest?.("[data-file-set]") || document.querySelector("[data-file-set]");
  const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
  const highlight = (zone) =>
    document.querySelectorAll("[data-file-set]").forEach((z) => z.classList.toggle("over", z === zone));

  document.addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    highlight(zoneFor(event));
  });
  document.addEventListener("dragleave", () => highlight(null));
  document.addEventListener("drop", async (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    highlight(null);
    const zone = zoneFor(event);
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    const dropped = items.map((item) => {
      const entry = item.webkitGetAsEntry();
      const file = item.getAsFile();
      return entry ? filesUnder(entry) : [{ file, name: file.name }];
    });
    if (zone) upload(zone, (await Promise.all(dropped)).flat());
  });
})();
