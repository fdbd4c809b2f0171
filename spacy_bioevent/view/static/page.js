// The filters and the three views. Only what is on show is in the DOM, so large batches stay quick.

const MOST_EDGES = 100;
const BATCH = 50;

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const labels = new Map(data.nodes);
const state = { view: data.rows.length ? "network" : "sentences", column: "score", descending: true };

const spaced = (name) => name.replaceAll("_", " ");
const fold = (text) => text.toLowerCase().replace(/[-\u2010-\u2015_]/g, "");
const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const flags = (row) => [row.negated && "denied", row.speculated && "hedged"].filter(Boolean);

for (const sentence of data.sentences) sentence.words = fold(`${sentence.document} ${sentence.text}`);
for (const row of data.rows) {
  row.sentence = data.sentences[row.sentence];
  row.names = [row.source, row.target, row.source_id, row.target_id, row.source_alias, row.target_alias].map(fold);
}
for (const edge of data.edges) {
  for (const list of ["evidence", "against"]) edge[list] = edge[list].map((number) => data.rows[number]);
  // A search for one spelling of a name finds the rows that were merged with it.
  for (const row of [...edge.evidence, ...edge.against]) {
    row.names.push(fold(labels.get(edge.source)), fold(labels.get(edge.target)));
  }
}
for (const row of data.rows) row.words = `${row.names.join(" ")} ${fold(`${row.mechanism} ${row.sign}`)} ${row.sentence.words}`;
const names = new Set(data.rows.flatMap((row) => row.names).filter(Boolean));

function element(name, className, ...children) {
  const made = document.createElement(name);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function currentFilter() {
  const query = fold(byId("search").value).trim();
  const terms = query.split(/\s+/);
  const [least, negated, speculated] = [+byId("score").value, byId("negated").checked, byId("speculated").checked];
  const holdsTerms = (item) => terms.every((term) => item.words.includes(term));
  // A whole name finds that thing's own interactions: IL-1 does not bring in IL-10.
  const found = names.has(query) ? (row) => row.names.includes(query) : holdsTerms;
  return {
    sentence: (sentence) => sentence.score >= least && holdsTerms(sentence),
    row: (row) => row.score >= least && (negated || !row.negated) && (speculated || !row.speculated) && found(row),
  };
}

// Appends the items a batch at a time, behind a button that goes after `buttonAfter`.
function showInBatches(container, items, render, buttonAfter = container) {
  const more = element("button", "more");
  let shown = 0;
  more.onclick = () => {
    container.append(...items.slice(shown, (shown += BATCH)).map(render));
    more.textContent = `Show more (${(items.length - shown).toLocaleString("en")} left)`;
    more.hidden = shown >= items.length;
  };
  buttonAfter.after(more);
  more.onclick();
}

function figure(sentence, row) {
  const note = [sentence.document, row?.section, row && `score ${row.score.toFixed(2)}`].filter(Boolean).join(" · ");
  const picture = element("div");
  picture.innerHTML = sentence.svg; // Escaped when it was drawn.
  const marks = row ? flags(row).map((flag) => element("span", "flag", flag)) : [];
  return element("figure", "", element("figcaption", "source-note", ...marks, note), picture);
}

function describe(edge) {
  const [source, target] = [labels.get(edge.source), labels.get(edge.target)];
  const mechanism = spaced(edge.mechanism).replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase());
  if (!edge.directed) return `${source} and ${target}: ${mechanism}`;
  const verb = { positive: "raises", negative: "lowers", "": "affects" }[edge.sign];
  return `${source} ${verb} ${edge.mechanism === "Regulation" ? "" : `the ${mechanism} of `}${target}`;
}

function showEvidence(fact) {
  const panel = byId("evidence");
  const tally = `${count(fact.evidence.length, "statement")} for, ${fact.against.length} against`;
  panel.replaceChildren(element("h2", fact.sign, fact.title), element("p", "hint", tally));
  for (const [heading, rows] of [["For", fact.evidence], ["Against", fact.against]]) {
    if (!rows.length) continue;
    const list = element("div");
    panel.append(element("h3", "", heading), list);
    showInBatches(list, rows.toSorted((a, b) => b.score - a.score), (row) => figure(row.sentence, row));
  }
  panel.scrollTop = 0;
}

function showNetwork(filter) {
  const best = (fact) => fact.evidence.reduce((most, row) => Math.max(most, row.score), 0);
  const facts = data.edges
    .map((edge) => ({ ...edge, evidence: edge.evidence.filter(filter.row), against: edge.against.filter(filter.row) }))
    .filter((fact) => fact.evidence.length || fact.against.some((row) => row.negated && row.sign === fact.sign))
    .sort((a, b) => b.evidence.length - a.evidence.length || best(b) - best(a));
  const drawn = facts.slice(0, MOST_EDGES);
  for (const fact of drawn) fact.title = `${fact.evidence.length ? "" : "Denied: "}${describe(fact)}`;
  drawNetwork(byId("graph"), drawn, labels, {
    onEdge: showEvidence,
    onNode: (label) => { byId("search").value = label; update(); },
  });
  byId("evidence").replaceChildren(element("p", "hint", "Click an edge for its evidence, or a name for its neighbours."));
  if (drawn.length === facts.length) return count(facts.length, "fact");
  return `The ${MOST_EDGES} best supported of ${count(facts.length, "fact")}. Search, or click a name, to see the others.`;
}

const COLUMNS = {
  source: (row) => row.source,
  target: (row) => row.target,
  mechanism: (row) => spaced(row.mechanism),
  sign: (row) => row.sign,
  site: (row) => row.site,
  flags: (row) => flags(row).join(),
  score: (row) => row.score.toFixed(2),
  document: (row) => row.sentence.document,
  sentence: (row) => row.sentence.text,
};

function tableRow(row) {
  const cells = Object.entries(COLUMNS).map(([column, value]) =>
    column === "flags"
      ? element("td", column, ...flags(row).map((flag) => element("span", "flag", flag)))
      : element("td", column === "sign" ? row.sign : column, value(row)));
  const line = element("tr", "row", ...cells);
  onActivate(line, () => {
    if (line.nextSibling?.className === "detail") return line.nextSibling.remove();
    const cell = Object.assign(element("td", "", figure(row.sentence, row)), { colSpan: cells.length });
    line.after(element("tr", "detail", cell));
  });
  return line;
}

function heading(column) {
  const button = element("button", "", column[0].toUpperCase() + column.slice(1));
  button.onclick = () => {
    Object.assign(state, { column, descending: state.column === column && !state.descending });
    update();
  };
  const cell = element("th", "", button);
  if (column === state.column) cell.setAttribute("aria-sort", state.descending ? "descending" : "ascending");
  return cell;
}

function showTable(filter) {
  const table = document.querySelector("table");
  const [value, order] = [COLUMNS[state.column], new Intl.Collator("en", { numeric: true })];
  const rows = data.rows.filter(filter.row).sort((a, b) => order.compare(value(a), value(b)) * (state.descending ? -1 : 1));
  table.tHead.rows[0].replaceChildren(...Object.keys(COLUMNS).map(heading));
  table.tBodies[0].replaceChildren();
  table.nextSibling?.remove();
  showInBatches(table.tBodies[0], rows, tableRow, table);
  return `${count(rows.length, "interaction")}. Click one to see its events.`;
}

function showSentences(filter) {
  const sentences = data.sentences.filter(filter.sentence);
  const list = element("div");
  byId("sentences").replaceChildren(list);
  showInBatches(list, sentences, (sentence) => figure(sentence));
  return `${count(sentences.length, "sentence")} with events`;
}

function update() {
  for (const button of document.querySelectorAll("nav button")) {
    button.setAttribute("aria-pressed", button.dataset.view === state.view);
    byId(button.dataset.view).hidden = button.dataset.view !== state.view;
  }
  // These two choose among interactions; a sentence is drawn with all its events.
  for (const id of ["negated", "speculated"]) byId(id).disabled = state.view === "sentences";
  byId("score-value").value = (+byId("score").value).toFixed(2);
  const show = { network: showNetwork, table: showTable, sentences: showSentences }[state.view];
  byId("status").textContent = show(currentFilter());
}

byId("totals").textContent = `${count(data.documents, "document")}, ${count(data.rows.length, "interaction")}`;
document.querySelector("header").addEventListener("input", update);
for (const button of document.querySelectorAll("nav button")) {
  button.onclick = () => { state.view = button.dataset.view; update(); };
}
enableZoom(byId("graph"));
update();
