// Sets off a server callback by writing to its input store, and again until it is answered.
// Sending edits twice is safe: the server knows them by their tab and serial number.
(() => {
  const RESEND_MS = 60000;
  const UNAVAILABLE = [502, 503, 504];
  const UNREACHABLE = "The server cannot be reached. Your saved work is safe. Trying again…";
  const FAILED = "The server could not do that. Its log has more.";

  const setProps = (id, props) => window.dash_clientside.set_props(id, props);
  const newId = () =>
    [...crypto.getRandomValues(new Uint8Array(12))].map((b) => b.toString(16).padStart(2, "0")).join("");
  const tab = newId();
  const open = new Map(); // serial -> a request that has no reply yet
  let serial = 0;

  const warn = (words) => setProps("connection", { children: words, className: "message warning" });

  function send(request) {
    clearTimeout(request.timer);
    request.timer = setTimeout(send, RESEND_MS, request);
    setProps(request.store, { data: { ...request.data, attempt: ++request.attempts } });
  }

  // `then` gets the reply, or nothing if the server refused or failed.
  function ask(store, data, then) {
    const request = { store, data: { ...data, tab, serial: ++serial }, then, attempts: 0 };
    open.set(serial, request);
    send(request);
    return request;
  }

  function abandon(request) {
    clearTimeout(request.timer);
    open.delete(request.data.serial);
  }

  function receive(reply) {
    const request = open.get(reply.serial);
    if (!request) return;
    if (document.getElementById("connection").textContent) warn(null);
    abandon(request);
    request.then(reply);
  }

  // Dash's callback_resolved hook.
  async function resolved(callback, { error }) {
    const request = error && [...open.values()].find(({ store }) => store === callback.inputs[0].id);
    if (!request) return;
    if (error.status === 401) return window.location.reload(); // to the sign-in page
    if (error.status && !UNAVAILABLE.includes(error.status)) {
      abandon(request);
      request.then();
      // A 403 is a proxy that the server was not told of: it says which setting is missing.
      return warn(error.status === 403 ? await error.clone().text() : FAILED);
    }
    if (request.attempts >= 3) warn(UNREACHABLE);
    clearTimeout(request.timer);
    request.timer = setTimeout(send, Math.min(2000, 250 * request.attempts), request);
  }

  window.scenarist = Object.assign(window.scenarist ?? {}, { ask, abandon, resolved, newId });
  window.dash_clientside ??= {};
  window.dash_clientside.scenarist = { ...window.dash_clientside.scenarist, receive };
})();
