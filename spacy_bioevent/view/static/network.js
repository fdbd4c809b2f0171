// Draws the network. It is laid out here, not in Python, as each search shows another part of it.

const NODE_HEIGHT = 20;
const LABEL_CHARS = 24;
const LAYOUT_STEPS = 300;

function shape(name, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(...children);
  return made;
}

function onActivate(target, action) {
  target.setAttribute("tabindex", 0);
  target.addEventListener("click", action);
  target.addEventListener("keydown", (event) => event.key === "Enter" && action());
}

// Fruchterman and Reingold's forces from a spiral start, so one network always looks the same.
function spread(nodes, links, width, height) {
  const aspect = Math.sqrt(width / height);
  const ideal = Math.min(Math.max(0.85 * Math.sqrt((width * height) / nodes.length), 62), 130);
  nodes.forEach((node, i) => {
    node.x = ideal * Math.sqrt(i + 0.5) * Math.cos(i * 2.4);
    node.y = ideal * Math.sqrt(i + 0.5) * Math.sin(i * 2.4);
  });
  const push = (a, b, x, y) => { a.dx += x; a.dy += y; b.dx -= x; b.dy -= y; };
  for (let step = 0; step < LAYOUT_STEPS; step++) {
    for (const node of nodes) [node.dx, node.dy] = [-node.x * 1.1 / aspect, -node.y * 1.1 * aspect];
    eachPair(nodes, (a, b, x, y) => {
      const force = ideal ** 2 / Math.max(x * x + y * y, 1);
      push(a, b, x * force, y * force);
    });
    for (const [a, b] of links) {
      const [x, y] = [a.x - b.x, a.y - b.y];
      const slack = Math.max(Math.hypot(x, y) - (a.width + b.width) / 2, 0);
      push(a, b, -x * slack / ideal, -y * slack / ideal);
    }
    const limit = 60 * (1 - step / LAYOUT_STEPS) ** 2;
    for (const node of nodes) {
      const scale = Math.min(1, limit / Math.hypot(node.dx, node.dy) || 0);
      node.x += node.dx * scale;
      node.y += node.dy * scale;
    }
  }
}

function separateLabels(nodes) {
  for (let step = 0; step < 60; step++) {
    eachPair(nodes, (a, b, x, y) => {
      const overlap = NODE_HEIGHT + 10 - Math.abs(y);
      if (overlap > 0 && Math.abs(x) < (a.width + b.width) / 2 + 10) {
        const shift = (y < 0 ? -overlap : overlap) / 2;
        a.y += shift;
        b.y -= shift;
      }
    });
  }
}

function eachPair(nodes, visit) {
  for (let i = 1; i < nodes.length; i++) {
    for (let j = 0; j < i; j++) visit(nodes[i], nodes[j], nodes[i].x - nodes[j].x, nodes[i].y - nodes[j].y);
  }
}

// Where a line from the node's centre towards a point leaves its box.
function rim(node, point) {
  const [x, y] = [point.x - node.x, point.y - node.y];
  const part = Math.min((node.width / 2 + 3) / Math.abs(x), (NODE_HEIGHT / 2 + 3) / Math.abs(y));
  return { x: node.x + x * part, y: node.y + y * part };
}

// The curve of an edge, with its end and last control point. `lane` parts edges of one pair.
function curve(from, to, lane) {
  if (from === to) {
    const [top, rise] = [from.y - NODE_HEIGHT / 2 - 2, 30 + 14 * lane];
    const [control, end] = [{ x: from.x + rise / 1.5, y: top - rise }, { x: from.x + 7, y: top }];
    const d = `M${from.x - 7} ${top}C${from.x - rise / 1.5} ${control.y} ${control.x} ${control.y} ${end.x} ${top}`;
    return { d, control, end };
  }
  const [x, y] = [to.x - from.x, to.y - from.y];
  const side = (lane % 2 ? 1 : -1) * (from.key < to.key ? 1 : -1);
  const bend = (side * Math.ceil(lane / 2) * 24) / Math.hypot(x, y);
  const control = { x: from.x + x / 2 - y * bend, y: from.y + y / 2 + x * bend };
  const [start, end] = [rim(from, control), rim(to, control)];
  return { d: `M${start.x} ${start.y}Q${control.x} ${control.y} ${end.x} ${end.y}`, control, end };
}

const HEADS = { positive: "M0 0l-7-3v6z", negative: "M-1-6v12", "": "M0 0a2.5 2.5 0 1 0 0 .1" };

function drawEdge(fact, from, to, lane) {
  const { d, control, end } = curve(from, to, lane);
  const angle = (Math.atan2(end.y - control.y, end.x - control.x) * 180) / Math.PI;
  const transform = `translate(${end.x} ${end.y}) rotate(${angle})`;
  return shape(
    "g", { class: `edge ${fact.sign || "unsigned"} ${fact.evidence.length ? "" : "denied"}` },
    shape("title", {}, fact.title),
    shape("path", { class: "reach", d }),
    shape("path", { class: "line", d, "stroke-width": 1.3 + Math.log2(fact.evidence.length || 1) * 0.8 }),
    ...(fact.directed ? [shape("path", { class: "head", d: HEADS[fact.sign], transform })] : []),
  );
}

function addNode(svg, key, label) {
  const text = shape("text", {}, label.length > LABEL_CHARS ? `${label.slice(0, LABEL_CHARS - 1)}…` : label);
  const group = svg.appendChild(shape("g", { class: "node" }, shape("title", {}, label), text));
  return { key, label, group, text };
}

function drawNetwork(svg, facts, labels, { onEdge, onNode }) {
  svg.replaceChildren();
  const keys = new Set(facts.flatMap((fact) => [fact.source, fact.target]));
  const byKey = new Map([...keys].map((key) => [key, addNode(svg, key, labels.get(key))]));
  const nodes = [...byKey.values()];
  if (!nodes.length) return;
  for (const node of nodes) node.width = node.text.getComputedTextLength() + 14;
  const pairs = Map.groupBy(facts, (fact) => JSON.stringify([fact.source, fact.target].sort()));
  const ends = (fact) => [byKey.get(fact.source), byKey.get(fact.target)];
  spread(nodes, [...pairs.values()].map(([fact]) => ends(fact)), svg.clientWidth, svg.clientHeight);
  separateLabels(nodes);

  for (const parallel of pairs.values()) {
    parallel.forEach((fact, lane) => {
      const edge = drawEdge(fact, ...ends(fact), lane);
      svg.prepend(edge);
      onActivate(edge, () => {
        svg.querySelector(".chosen")?.classList.remove("chosen");
        edge.classList.add("chosen");
        onEdge(fact);
      });
    });
  }
  for (const { group, text, width, x, y, label } of nodes) {
    group.setAttribute("transform", `translate(${x} ${y})`);
    text.before(shape("rect", { x: -width / 2, y: -NODE_HEIGHT / 2, width, height: NODE_HEIGHT, rx: 10 }));
    onActivate(group, () => onNode(label));
  }
  const box = svg.getBBox();
  const [width, height] = [Math.max(box.width + 30, svg.clientWidth / 1.5), Math.max(box.height + 30, svg.clientHeight / 1.5)];
  svg.setAttribute("viewBox", `${box.x + (box.width - width) / 2} ${box.y + (box.height - height) / 2} ${width} ${height}`);
}

function enableZoom(svg) {
  svg.addEventListener("wheel", (event) => {
    event.preventDefault();
    const view = svg.viewBox.baseVal;
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    const by = Math.exp(event.deltaY / 600);
    svg.setAttribute("viewBox", `${at.x + (view.x - at.x) * by} ${at.y + (view.y - at.y) * by} ${view.width * by} ${view.height * by}`);
  });
  svg.addEventListener("pointermove", (event) => {
    if (event.buttons !== 1) return;
    const scale = svg.getScreenCTM().a;
    svg.viewBox.baseVal.x -= event.movementX / scale;
    svg.viewBox.baseVal.y -= event.movementY / scale;
  });
}
