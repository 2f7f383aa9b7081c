// The two things we need that Plotly has no public call for. Browser tests check both on the real
// drawing, and requirements.txt holds Plotly to the major version that they were written for.

const FEW_MARKS = 12;

/** @type {Record<string, (radius: number) => [Spot, string]>} where each starts, and its path */
const OUTLINES = {
  circle(radius) {
    const r = Number(radius.toFixed(1));
    return [[r, 0], `a${r},${r} 0 1,1 ${-2 * r},0a${r},${r} 0 1,1 ${2 * r},0z`];
  },
  "triangle-up"(radius) {
    const [half, height] = [radius / Math.sqrt(0.75), radius * 1.5].map((size) =>
      Number(size.toFixed(1)),
    );
    return [[0, -radius], `l${half},${height}h${-2 * half}z`];
  },
};

/**
 * Has Plotly draw one SVG scatter trace at new points, at once.
 *
 * `Plotly.animate` does the same, but first checks every setting of every trace against its schema,
 * which takes longer than a frame.
 * @param {Json} plot
 * @param {number} index
 * @param {Placements[string]} placement
 */
export function redrawTrace(plot, index, placement) {
  Object.assign(plot.data[index], placement);
  const trace = Object.assign(plot._fullData[index], placement);
  const many = trace.mode === "markers" && placement.x.length > FEW_MARKS;
  const outline = many && OUTLINES[String(trace.marker.symbol).replace("-open", "")];
  trace._length = outline ? 1 : placement.x.length;
  const points = trace._module.calc(plot, trace);
  Object.assign(points[0], { trace, t: plot.calcdata[index][0].t });
  plot.calcdata[index] = points;
  const axes = plot._fullLayout._plots.xy;
  trace._module.plot(plot, axes, [points], axes.plot.select(".scatterlayer"), { duration: 0 });
  if (!outline) return;
  // Hundreds of elements cannot be restyled in a frame, so the first mark takes on all the outlines.
  const [start, path] = outline(trace.marker.size / 2);
  const outlines = placement.x.map((x, at) => {
    const [across, down] = [
      axes.xaxis.c2p(x) + start[0],
      axes.yaxis.c2p(placement.y[at]) + start[1],
    ];
    return x === null ? "" : `M${across.toFixed(1)},${down.toFixed(1)}${path}`;
  });
  const mark = plot.querySelector(`.trace${trace.uid} .point`);
  mark?.removeAttribute("transform");
  mark?.setAttribute("d", outlines.join(""));
}

/**
 * Plotly leaves WebGL contexts to the garbage collector, and a browser allows only a few.
 * @param {HTMLElement} layer
 */
export function release(layer) {
  /** @type {any} */
  const layout = /** @type {any} */ (layer)._fullLayout;
  const contexts = (layout?._glcanvas?.data() ?? []).map((/** @type {any} */ c) => c.regl?._gl);
  contexts.push(layout?.scene?._scene?.glplot?.gl);
  Plotly.purge(layer);
  for (const context of contexts) context?.getExtension("WEBGL_lose_context")?.loseContext();
}
