function scalingChart() {
  const { speedups, remainder } = data.outlook;
  const width = 440, height = 210, left = 40, bottom = height - 32;
  const top = 2 ** Math.max(1, Math.ceil(Math.log2(speedups.at(-1) * 1.05)));
  const x = (cores) => left + (width - left - 14) * Math.log2(cores) / Math.log2(speedups.length);
  const y = (speedup) => bottom - (bottom - 12) * Math.log2(Math.max(speedup, 1)) / Math.log2(top);
  const powers = (most) => Array.from({ length: Math.log2(most) + 1 }, (_, power) => 2 ** power);
  const described = powers(speedups.length).map((cores) => `${cores}: ${factor(speedups[cores - 1])}`);
  return svg("svg", { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img",
    "aria-label": `Predicted speed-up by cores. ${described.join(", ")}` },
  powers(top).flatMap((level) => [
    svg("line", { class: "grid", x1: left, x2: width - 14, y1: y(level), y2: y(level) }),
    svg("text", { x: left - 6, y: y(level) + 4, "text-anchor": "end" }, `${level}×`)]),
  powers(speedups.length).map((cores) => svg("text", { x: x(cores), y: bottom + 15, "text-anchor": "middle" }, `${cores}`)),
  svg("text", { x: width / 2, y: height - 2, "text-anchor": "middle" },
    report.parallel_seconds ? "cores (the dot is measured)" : "cores"),
  remainder * top >= 1 && svg("line", { class: "limit", x1: left, x2: width - 14, y1: y(1 / remainder), y2: y(1 / remainder) }),
  svg("polyline", { class: "curve", points: speedups.map((value, at) => `${x(at + 1)},${y(value)}`).join(" ") }),
  powers(speedups.length).slice(1).map((cores) => svg("text",
    { x: x(cores), y: y(speedups[cores - 1]) - 7, "text-anchor": "middle" }, speedups[cores - 1].toFixed(1))),
  report.parallel_seconds && svg("circle", { class: "accepted", r: 4, cx: x(Math.min(report.cores, speedups.length)),
    cy: y(report.serial_seconds / report.parallel_seconds) }));
}

function timelineOf(events) {
  const width = 1100, left = 70, laneHeight = 18;
  const begin = Math.min(...events.map((event) => event.from_us));
  const span = Math.max(...events.map((event) => event.to_us)) - begin || 1;
  const x = (time) => left + (width - left) * (time - begin) / span;
  // Helpers come and go, so each takes the first lane that is free.
  const busyUntil = [];
  const laneOf = (event) => {
    if (!["accepted", "refused", "stopped"].includes(event.kind)) return 0;
    const free = busyUntil.findIndex((time) => time <= event.from_us);
    const lane = free < 0 ? busyUntil.length : free;
    busyUntil[lane] = event.to_us;
    return lane + 1;
  };
  const bars = events.toSorted((a, b) => a.from_us - b.from_us).map((event) =>
    svg("rect", { class: event.kind, x: x(event.from_us), y: laneOf(event) * laneHeight, height: laneHeight - 3,
      width: Math.max(1, x(event.to_us) - x(event.from_us) - 1) },
    svg("title", {}, `${event.kind}, ${((event.to_us - event.from_us) / 1000).toFixed(1)} ms`)));
  const lanes = ["program", ...busyUntil.map((_, lane) => `helper ${lane + 1}`)];
  const kinds = new Set(events.map((event) => event.kind));
  return [
    html("h3", {}, "Timeline of one training run"),
    svg("svg", { class: "chart timeline", viewBox: `0 0 ${width} ${(lanes.length + 1) * laneHeight}`, role: "img",
      "aria-label": "Timeline of the program and its helpers" },
    lanes.map((name, lane) => svg("text", { y: lane * laneHeight + 12 }, name)),
    svg("rect", { class: "program", x: left, width: width - left, height: laneHeight - 3 }), bars,
    svg("text", { x: width, y: lanes.length * laneHeight + 12, "text-anchor": "end" }, `${(span / 1000).toFixed(0)} ms`)),
    legend([["accepted", "record accepted"], ["refused", "record refused"], ["stopped", "helper stopped or dropped"],
      ["waiting", "program waits or applies a record"], ["threads", "on threads"], ["distributed", "on all ranks"]]
      .filter(([kind]) => kinds.has(kind))),
  ];
}

