// The browser's side of components/widgets.py.
(() => {
  const { createElement: h, useEffect, useRef, useState, Children } = window.React;

  let loading;
  function loadPlotly() {
    loading ??= new Promise((loaded, failed) => {
      const src = document.querySelector("meta[name=plotly-js]").content;
      const script = { src, onload: loaded, onerror: failed };
      document.head.append(Object.assign(document.createElement("script"), script));
    }).catch((error) => {
      loading = undefined;
      throw error;
    });
    return loading;
  }

  // Charts are drawn one at a time, those in sight first, so the page answers in between.
  const waiting = new Map();
  let drawing = false;
  const nextFrame = () => new Promise((resume) => setTimeout(resume));

  function distanceFromView(element) {
    const { top, bottom, width } = element.getBoundingClientRect();
    return width ? Math.max(0, top - window.innerHeight, -bottom) : Infinity;
  }

  async function drawWaiting() {
    if (drawing) return;
    drawing = true;
    try {
      await loadPlotly();
      while (waiting.size) {
        await nextFrame();
        const [element] = [...waiting.keys()].sort((a, b) => distanceFromView(a) - distanceFromView(b));
        if (!element) break;
        // What is out of sight gives way to the analyst's next change.
        if (distanceFromView(element) > 0) {
          await new Promise((resume) => setTimeout(resume, 20));
          if (!waiting.has(element)) continue;
        }
        const figure = JSON.parse(waiting.get(element));
        waiting.delete(element);
        figure.layout.width = element.clientWidth || undefined;
        const first = !element.on;
        await window.Plotly.react(element, figure).catch(window.reportError);
        if (first) element.dispatchEvent(new Event("plotted"));
        element.setAttribute("aria-busy", String(waiting.has(element)));
      }
    } finally {
      drawing = false;
    }
  }

  // The settings that a dragged rectangle gives. An axis along which it hardly moved is left alone.
  function dragged(drag, range) {
    return Object.entries(drag).flatMap(([axis, { paths, stops }]) => {
      const nearest = (at) => stops.reduce((a, b) => (Math.abs(b[0] - at) < Math.abs(a[0] - at) ? b : a));
      const [low, high] = [Math.min(...range[axis]), Math.max(...range[axis])].map(nearest);
      return low === high ? [] : [[paths[0], low[1]], [paths[1], high[1]]];
    });
  }

  function Plot({ figure, config, drag, height, label }) {
    const edges = useRef();
    edges.current = drag;
    const holder = useRef();
    const latest = useRef();
    // As text, so that an unchanged figure is not redrawn and Plotly never alters Dash's copy.
    latest.current = JSON.stringify({ data: figure.data, layout: { ...figure.layout, height }, config });
    const draw = () => {
      holder.current.setAttribute("aria-busy", "true");
      waiting.set(holder.current, latest.current);
      drawWaiting();
    };
    useEffect(draw, [latest.current]);
    useEffect(() => {
      const element = holder.current;
      let width = element.clientWidth;
      const observer = new ResizeObserver(() => {
        if (element.clientWidth && element.clientWidth !== width) draw();
        width = element.clientWidth;
      });
      observer.observe(element);
      element.addEventListener("plotted", () => {
        element.on("plotly_hover", ({ points }) => element.classList.toggle("clickable", !!points[0].customdata));
        element.on("plotly_unhover", () => element.classList.remove("clickable"));
        element.on("plotly_click", ({ points: [{ customdata }], event }) => {
          if (customdata) window.scenarist.run(customdata, event.detail);
        });
        element.on("plotly_selected", (selection) => {
          if (!selection?.range) return;
          const changes = dragged(edges.current, selection.range);
          if (changes.length) window.scenarist.run({ changes });
          draw(); // without the rectangle
        });
      });
      return () => {
        observer.disconnect();
        waiting.delete(element);
        if (element.data) window.Plotly.purge(element);
      };
    }, []);
    return h("div", { ref: holder, role: "figure", "aria-label": label, style: { height } });
  }

  function AfterCharts({ height, children }) {
    const holder = useRef();
    const [due, setDue] = useState(false);
    useEffect(() => {
      if (due) return;
      const timer = setInterval(() => setDue(!drawing || !distanceFromView(holder.current)), 10);
      return () => clearInterval(timer);
    }, [due]);
    return h("div", { ref: holder, style: { height } }, due && children);
  }

  function PlainTable({ head, numeric, rows, marked, children }) {
    const parts = Children.toArray(children);
    const cells = (tag, values, props) =>
      values.map((value, column) =>
        h(
          tag,
          { key: column, className: numeric[column] ? "number" : undefined, ...props },
          typeof value === "number" ? parts[value] : value,
        ),
      );
    const body = rows.map((row, index) =>
      h("tr", { key: index, className: marked.includes(index) ? "marked" : undefined }, cells("td", row)),
    );
    const heading = h("thead", null, h("tr", null, cells("th", head, { scope: "col" })));
    return h("div", { className: "table", tabIndex: 0 }, h("table", null, heading, h("tbody", null, body)));
  }

  const amount = (text) => parseFloat(String(text).replaceAll(",", "")) || 0;
  window.dashAgGridFunctions = { byNumber: (a, b) => amount(a) - amount(b) };
  window.scenarist_widgets = { Plot, AfterCharts, PlainTable, loadPlotly };
})();
