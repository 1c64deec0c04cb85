// What the hand does to a log display. The picture moves at once, and Python then redraws it in full detail.
// The figure's `meta` says where things are: see litho_core/plots/screen.py.

const CLICK_SLACK = 4; // pixels
const LINE_OF_WHEEL = 30; // pixels
const WHEEL_TO_DOUBLE = 300; // pixels
const SHORTEST_WINDOW = 0.5; // in the display's depth unit
const ROUNDING = 0.005; // of the window's ends, by Python
const CURSORS = { overview: "ns-resize", depth: "grab", beds: "cell" };

class Tracks extends TallChart {
  get meta() {
    return this.plot.layout.meta;
  }

  get window() {
    const [base, top] = this.plot.layout.yaxis.range;
    return [top, base];
  }

  config() {
    const wholeWell = { name: "Whole well", icon: this.Plotly.Icons.home, click: () => this.moveTo(this.meta.whole) };
    this.buttons ??= [["zoom2d", "pan2d"], ["zoomIn2d", "zoomOut2d", wholeWell], ["toImage"]];
    return { ...super.config(), modeBarButtons: this.buttons, doubleClick: false, showTips: false };
  }

  // A drawing of where the hand was a moment ago must not pull the picture back.
  beforeDrawing({ layout }) {
    this.address = pageAndProject();
    if (!this.plot.layout) return;
    layout.dragmode = this.plot.layout.dragmode;
    if (layout.meta.subject !== this.meta.subject) {
      this.endGesture();
      this.lastMove = null;
    }
    if (this.lastMove && this.lastMove !== this.component.data.state.window?.stamp) {
      const [top, base] = this.window;
      layout.yaxis.range = [base, top];
      Object.assign(layout.shapes[0], { y0: top, y1: base });
    } else {
      this.lastMove = null;
    }
  }

  listen() {
    this.band = this.frame.appendChild(document.createElement("div"));
    this.band.className = "dragged-range";
    this.frame.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    this.frame.addEventListener("pointerdown", (event) => this.press(event), true);
    this.frame.addEventListener("pointermove", (event) => this.point(event));
    window.addEventListener("popstate", () => this.backOrForward(), { signal: this.life.signal });
    this.plot.on("plotly_doubleclick", () => this.moveTo(this.meta.whole));
    this.plot.on("plotly_relayout", (change) => {
      if ("yaxis.range[0]" in change) this.moveTo(this.window); // Plotly's own zoom or pan
    });
  }

  // Returns the stamp, which makes even a repeat news to Streamlit.
  report(name, details, pause) {
    const stamp = performance.now();
    this.tell(name, { ...details, subject: this.meta.subject, stamp }, pause);
    return stamp;
  }

  // Python cannot itself tell an address that the user went back to from one that it has only just replaced.
  backOrForward() {
    const namesAView = /[?&]wells?=/.test(location.search);
    if (namesAView && pageAndProject() === this.address) this.report("link", {}, 0);
  }

  // Where the pointer is: `x` across the tracks, and `down` from 0 at their top to 1 at their base.
  place({ clientX, clientY }) {
    const { margin, width, height, xaxis, yaxis } = this.plot.layout;
    const corner = this.plot.getBoundingClientRect();
    const trackHeight = (height - margin.t - margin.b) * yaxis.domain[1];
    const across = (clientX - corner.left - margin.l) / (width - margin.l - margin.r);
    const down = 1 - (corner.top + height - margin.b - clientY) / trackHeight;
    return { x: between(xaxis.range, across), down, trackHeight };
  }

  partAt({ x, down }) {
    if (down < 0 || down > 1) return null;
    const found = this.meta.parts.find(({ left, right }) => left <= x && x <= right);
    return found?.kind ?? "curves";
  }

  moveTo([top, base]) {
    const [first, last] = this.meta.whole;
    const length = clamp(base - top, SHORTEST_WINDOW, last - first);
    top = clamp((top + base - length) / 2, first, last - length);
    base = top + length;
    this.Plotly.relayout(this.plot, { "yaxis.range": [base, top], "shapes[0].y0": top, "shapes[0].y1": base });
    this.lastMove = this.report("window", { top, base });
  }

  wheel(event) {
    const place = this.place(event);
    if (!this.partAt(place) || event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_OF_WHEEL);
    const [top, base] = this.window;
    const [first, last] = this.meta.whole;
    const hasNowhereToScroll = top <= first + ROUNDING && base >= last - ROUNDING;
    if (event.ctrlKey || event.metaKey || hasNowhereToScroll) {
      const pivot = between([top, base], place.down);
      const factor = 2 ** ((hasNowhereToScroll && !event.ctrlKey ? -Math.abs(pixels) : pixels) / WHEEL_TO_DOUBLE);
      this.moveTo([pivot + (top - pivot) * factor, pivot + (base - pivot) * factor]);
    } else {
      const step = ((base - top) * pixels) / place.trackHeight;
      this.moveTo([top + step, base + step]);
    }
  }

  point(event) {
    const place = this.place(event);
    this.frame.dataset.part = this.partAt(place);
    this.frame.style.setProperty("--cursor", CURSORS[this.partAt(place)] ?? "");
    // One well's readout belongs at the left edge. It follows the pointer, on whichever side has the room.
    const { left, width } = this.frame.getBoundingClientRect();
    const across = event.clientX - this.plot.getBoundingClientRect().left;
    const shift = event.clientX - left < width / 2 ? `${across + 16}px` : `calc(${across - 24}px - 100%)`;
    this.frame.style.setProperty("--readout-shift", this.plot.layout.hovermode === "y" ? shift : "0px");
  }

  // A drag on the curves is left to Plotly.
  press(event) {
    const start = this.place(event);
    const part = this.partAt(start);
    if (event.button !== 0 || !(part in CURSORS) || event.target.closest(".modebar")) return;
    if (part === "beds" && this.plot.layout.dragmode === "pan") return;
    event.preventDefault();
    event.stopPropagation();
    const { move, release } = this[`${part}Gesture`](start, event);
    this.gesture = new AbortController();
    const until = { signal: this.gesture.signal };
    this.frame.setPointerCapture(event.pointerId);
    this.frame.addEventListener("pointermove", move, until);
    this.frame.addEventListener("pointerup", release ?? move, until);
    this.frame.addEventListener("lostpointercapture", () => this.endGesture(), until);
  }

  endGesture() {
    this.gesture?.abort();
    if (this.band) this.band.style.display = "none";
  }

  // The window goes to the pointer. If it already holds most of the well, it closes in.
  overviewGesture() {
    const [top, base] = this.window;
    const [first, last] = this.meta.whole;
    const length = base - top > 0.9 * (last - first) ? (last - first) / 10 : base - top;
    const move = (event) => {
      const middle = between(this.meta.whole, this.place(event).down);
      this.moveTo([middle - length / 2, middle + length / 2]);
    };
    return { move };
  }

  depthGesture(start) {
    const [top, base] = this.window;
    const move = (event) => {
      const step = (base - top) * (start.down - this.place(event).down);
      this.moveTo([top + step, base + step]);
    };
    return { move };
  }

  bedsGesture(start, pressed) {
    const move = ({ clientY }) => {
      const top = Math.min(clientY, pressed.clientY) - this.frame.getBoundingClientRect().top;
      const height = Math.abs(clientY - pressed.clientY);
      Object.assign(this.band.style, { display: "block", top: `${top}px`, height: `${height}px` });
    };
    const release = (event) => {
      const isClick = Math.abs(event.clientY - pressed.clientY) < CLICK_SLACK;
      const ends = [start.down, isClick ? start.down : clamp(this.place(event).down, 0, 1)];
      const [top, base] = ends.sort((a, b) => a - b).map((down) => between(this.window, down));
      this.report("choice", { x: start.x, top, base }, 0);
    };
    return { move, release };
  }
}

function pageAndProject() {
  return `${location.pathname} ${new URLSearchParams(location.search).get("project")}`;
}

function between([from, to], share) {
  return from + (to - from) * share;
}

function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

export default (component) => Tracks.show(component);
