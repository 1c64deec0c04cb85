// A chart that only fills the window.

export default (component) => TallChart.show(component);
