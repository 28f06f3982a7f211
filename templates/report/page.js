const mostBlockers = 6, regionsPerPage = 25;

function showSummary() {
  const { remainder } = data.outlook;
  const figure = (value, meaning) => html("div", {}, html("strong", {}, value), html("span", { class: "faint" }, meaning));
  const isParallel = report.regions.some((region) => region.parallel);
  section("summary").append(
    report.parallel_seconds
      ? figure(factor(report.serial_seconds / report.parallel_seconds),
        `measured on ${report.cores} cores: ${report.parallel_seconds.toFixed(2)} s, not ${report.serial_seconds.toFixed(2)} s`)
      : figure(isParallel ? "Not timed" : "Serial", `training takes ${report.serial_seconds.toFixed(2)} s serially`),
    figure(percent(remainder), "of the time stays serial"),
    figure(remainder < 0.001 ? "over 1000×" : factor(1 / remainder), "is the ceiling that this sets, on any number of cores"));
}

function showBlockers() {
  const { blockers, many_cores: many } = data.outlook;
  section("blockers").append(blockers.length === 0
    ? html("p", {}, "No hot region stays serial.")
    : table([["Region"], [`Gain on ${report.cores}`, true], [`on ${many} cores`, true], ["Why it stays serial"]],
      blockers.slice(0, mostBlockers).map(({ region, gain, gain_on_many: more }) =>
        [linkTo(regions.get(region)), factor(gain), factor(more), regions.get(region).reason])));
  if (blockers.length > 0)
    section("blockers").append(html("p", { class: "faint" },
      "A gain is over the program as it is now, if that region alone were freed."));
}

function showRegion(region) {
  const counts = region.statistics;
  const sentences = [
    region.parallel ? `It runs in parallel (${region.backend}).` : `It stays serial: ${region.reason}.`,
    region.advice && `To free it: ${region.advice}.`,
    region.measured_speedup && `Alone in parallel, it made training ${factor(region.measured_speedup)} as fast.`,
    counts?.accepted + counts?.refused > 0 && `Records: ${counts.accepted} accepted, ${counts.refused} refused.`,
    ...region.phases,
    ...(region.proof?.conditions ?? []).map(({ statement, failures }) =>
      `Guard: ${statement}${failures ? ` (failed ${failures}×)` : ""}.`),
  ];
  section("detail").replaceChildren(...[
    html("h2", {}, `${placeOf(region)}: ${region.kind} with ${percent(region.share)} of the time`),
    ...sentences.filter(Boolean).map((sentence) => html("p", {}, sentence)),
    ...sourceOf(region),
    ...(counts?.timeline.length > 0 ? timelineOf(counts.timeline) : []),
  ].filter(Boolean));
}

function showRegions() {
  const list = html("div", {});
  const draw = (filter, count) => {
    const found = report.regions.filter((region) =>
      `${placeOf(region)} ${region.region} ${verdictOf(region)}`.toLowerCase().includes(filter.toLowerCase()));
    list.replaceChildren(table([["Region"], ["Share", true], ["Verdict"]],
      found.slice(0, count).map((region) => [linkTo(region), percent(region.share), verdictOf(region)])));
    const showMore = () => { draw(filter, 4 * count); list.querySelectorAll("td button")[count].focus(); };
    if (found.length > count)
      list.append(html("p", {}, html("button", { type: "button", onclick: showMore }, `More of the ${found.length}`)));
  };
  section("regions").append(html("input", { type: "search", placeholder: "Filter", "aria-label": "Filter the regions",
    oninput: (event) => draw(event.target.value, regionsPerPage) }), list);
  draw("", regionsPerPage);
}

function showRounds() {
  section("rounds").append(
    table([["Round"], ["Regions timed", true], ["Probes' cost", true], ["Then left out", true]],
      report.rounds.map((round, at) => [`${at + 1}`, `${round.regions}`, percent(round.overhead), `${round.removed}`])),
    html("p", { class: "faint" }, `${report.builds} builds and ${report.training_runs} training runs.`),
    ...report.redone.map((sentence) => html("p", { class: "faint" }, sentence)));
}

function showFront() {
  section("front").hidden = data.front.length === 0;
  section("front").append(
    table([["Pick"], ["Speed-up", true], ["Quality", true], ["Choice"]], data.front.map((each, at) =>
      [`${at + 1}${each.chosen ? " (chosen)" : ""}`, factor(each.speedup), each.quality.toPrecision(6), each.choice])),
    html("p", { class: "faint" }, "parloom tune --quality CMD --pick N chooses another."));
}

async function answer(question, word, status) {
  for (const button of section("questions").querySelectorAll(".answer")) button.disabled = true;
  status.textContent = " Updating the plan…";
  try {
    const reply = await fetch(`/answer?token=${data.token}`, { method: "POST", body: `${question.id}=${word}` });
    if (reply.ok) return location.reload();
    status.textContent = ` ${await reply.text()}`;
  } catch {
    status.textContent = " The server has stopped; run `parloom ask --web` again.";
  }
  for (const button of section("questions").querySelectorAll(".answer")) button.disabled = false;
}

function showQuestions() {
  section("questions").hidden = report.questions.length === 0;
  for (const question of report.questions) {
    const status = html("span", { role: "status" });
    section("questions").append(
      html("h3", {}, `${placeOf(question)}: ${question.question}`),
      html("p", {}, `If yes, it gets ${question.backend}: ${factor(question.predicted_speedup)} predicted. ` +
        `So far, ${question.observed}.`),
      data.token
        ? html("p", {}, ["yes", "no"].flatMap((word) => [
          html("button", { type: "button", class: "answer", onclick: () => answer(question, word, status) }, word), " "]), status)
        : html("p", { class: "faint" }, `parloom ask --answer ${question.id}=yes, or use parloom ask --web`));
  }
}

document.title = section("title").textContent = `Parloom: ${data.project}`;
section("theme").addEventListener("click", () => {
  const style = document.documentElement.style;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
});
showSummary();
showQuestions();
showFront();
showBlockers();
section("scaling").append(scalingChart());
showPicture();
showRegions();
showRounds();
const firstShown = report.regions.find((region) => region.parallel && region.share > 0.5) ??
  regions.get(data.outlook.blockers[0]?.region) ?? report.regions[0];
if (firstShown) showRegion(firstShown);
