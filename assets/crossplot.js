// What the hand does to a crossplot. litho_core/ui/crossplot_view.py is the other half.

class Crossplot extends TallChart {
  config() {
    const home = { name: "Reset the axes", icon: this.Plotly.Icons.home, click: () => this.goHome() };
    this.buttons ??= [["lasso2d", "select2d"], ["zoom2d", "pan2d"], ["zoomIn2d", "zoomOut2d", home], ["toImage"]];
    const hand = { displayModeBar: true, doubleClick: false, scrollZoom: true };
    return { ...super.config(), modeBarButtons: this.buttons, ...hand };
  }

  // A drawing of where the hand was a moment ago must not pull the picture back.
  beforeDrawing({ layout }) {
    if (!this.plot.layout) return;
    layout.dragmode = this.plot.layout.dragmode;
    if (this.lastZoom && this.lastZoom !== this.component.data.state.zoom?.stamp) {
      layout.xaxis.range = this.plot.layout.xaxis.range;
      layout.yaxis.range = this.plot.layout.yaxis.range;
    } else {
      this.lastZoom = null;
    }
  }

  listen() {
    this.observer.observe(this.frame); // the lasso's list takes some of its width
    this.plot.on("plotly_doubleclick", () => this.goHome());
    this.plot.on("plotly_relayout", (change) => {
      if (Object.keys(change).some((key) => key.includes("axis.range"))) this.zoomed();
    });
    this.plot.on("plotly_restyle", ([change]) => {
      if ("visible" in change) this.legendChanged();
    });
    this.plot.on("plotly_selected", (selection) => this.lassoed(selection));
    this.plot.on("plotly_click", ({ points }) => this.clicked(points[0]));
  }

  goHome() {
    const { x, y } = this.plot.layout.meta.home;
    this.Plotly.relayout(this.plot, { "xaxis.range": [...x], "yaxis.range": [...y] });
  }

  zoomed() {
    const { xaxis, yaxis } = this.plot.layout;
    this.lastZoom = performance.now();
    this.tell("zoom", { x: [...xaxis.range], y: [...yaxis.range], stamp: this.lastZoom });
  }

  legendChanged() {
    const hidden = this.plot.data.filter((trace) => trace.meta && trace.visible === "legendonly");
    this.tell("legend", { hidden: hidden.map((trace) => trace.meta.group), stamp: performance.now() });
  }

  lassoed(selection) {
    const outline = selection?.lassoPoints ?? (selection?.range && corners(selection.range));
    if (outline) this.tell("lasso", { ...outline, stamp: performance.now() }, 0);
  }

  clicked(point) {
    if (!point.customdata) return;
    const [well, depth] = point.customdata;
    this.tell("sample", { well, depth, stamp: performance.now() }, 0);
  }
}

function corners({ x: [left, right], y: [low, high] }) {
  return { x: [left, left, right, right], y: [low, high, high, low] };
}

export default (component) => Crossplot.show(component);
