// A Plotly figure that fills the rest of the window. litho_core/ui/tall_chart.py is the other half.

const LEAST_HEIGHT = 340;
const BOTTOM_MARGIN = 10;
const RESIZE_WORTH_TELLING = 24;
const PAUSE = 150; // milliseconds of stillness before Python is told

function loadPlotly(address) {
  window.lithoscopePlotly ??= new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = address;
    script.onload = () => resolve(window.Plotly);
    script.onerror = () => {
      delete window.lithoscopePlotly;
      reject(new Error("The plotting library did not load. Reload the page."));
    };
    document.head.append(script);
  });
  return window.lithoscopePlotly;
}

class TallChart {
  // Streamlit calls this whenever Python has something new. The chart lives on between calls.
  static async show(component) {
    const parent = component.parentElement;
    parent.chart ??= new this(parent);
    await parent.chart.update(component);
    return () => setTimeout(() => parent.chart?.removeIfOffPage());
  }

  constructor(parent) {
    this.parent = parent;
    this.frame = parent.appendChild(document.createElement("div"));
    this.frame.className = "tall-chart";
    this.plot = this.frame.appendChild(document.createElement("div"));
    this.waiting = new Map();
    this.life = new AbortController(); // for listeners outside the frame
    this.frame.ariaBusy = "true";
  }

  async update(component) {
    this.component = component;
    this.Plotly = await loadPlotly(component.data.library);
    if (this.component !== component || !this.frame.isConnected) return;
    this.figure = JSON.parse(component.data.figure);
    this.beforeDrawing(this.figure);
    const { data, layout } = this.figure;
    this.leastWidth = layout.width ?? 0;
    await this.Plotly.react(this.plot, data, { ...layout, ...this.size() }, this.config());
    if (!this.observer) {
      this.observer = new ResizeObserver(() => this.resize());
      this.observer.observe(this.page());
      this.observer.observe(this.page().firstElementChild);
      this.listen();
    }
    this.tellRoom();
    this.frame.ariaBusy = String(this.waiting.size > 0);
  }

  // What a kind of chart may add.
  beforeDrawing(figure) {}
  listen() {}
  config() {
    return this.component.data.config;
  }

  page() {
    return this.frame.closest("[data-testid=stMain]");
  }

  room() {
    const page = this.page();
    const top = this.frame.getBoundingClientRect().top + page.scrollTop;
    const footer = page.querySelector(".st-key-under-chart")?.getBoundingClientRect();
    const below = footer ? footer.bottom - this.frame.getBoundingClientRect().bottom : 0;
    const height = Math.max(window.innerHeight - top - below - BOTTOM_MARGIN, LEAST_HEIGHT);
    return { width: this.frame.clientWidth, height: Math.floor(height) };
  }

  // A figure that asks for more width than there is scrolls sideways.
  size() {
    const { width, height } = this.room();
    this.frame.style.height = `${height}px`;
    const overflows = this.leastWidth > width + RESIZE_WORTH_TELLING;
    this.frame.style.overflowX = overflows ? "scroll" : "hidden";
    return { width: overflows ? this.leastWidth : width, height: this.frame.clientHeight };
  }

  resize() {
    if (!this.frame.clientWidth) return; // off the page, or in a tab that is closed
    const size = this.size();
    if (size.width !== this.plot.layout.width || size.height !== this.plot.layout.height) {
      this.Plotly.relayout(this.plot, size);
      this.tellRoom();
    }
  }

  // Python sets the lettering to suit the room and the theme.
  tellRoom() {
    const assumed = this.component.data.room;
    const room = { ...this.room(), ink: getComputedStyle(this.frame).getPropertyValue("--st-text-color") };
    const change = Math.max(Math.abs(room.width - assumed.width), Math.abs(room.height - assumed.height));
    if (change > RESIZE_WORTH_TELLING || room.ink !== assumed.ink) this.tell("room", room);
  }

  // Of several values in quick succession, only the last is sent.
  tell(name, value, pause = PAUSE) {
    clearTimeout(this.waiting.get(name));
    this.frame.ariaBusy = "true";
    const send = () => {
      this.waiting.delete(name);
      this.frame.ariaBusy = String(this.waiting.size > 0);
      if (this.frame.isConnected) this.component.setStateValue(name, value);
    };
    this.waiting.set(name, setTimeout(send, pause));
  }

  removeIfOffPage() {
    if (this.frame.isConnected) return;
    this.life.abort();
    this.observer?.disconnect();
    this.Plotly?.purge(this.plot);
    delete this.parent.chart;
  }
}
