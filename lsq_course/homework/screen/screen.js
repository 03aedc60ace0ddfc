// Only the server's own HTML, in which a student's text is escaped, is ever set as HTML.
const $ = (id) => document.getElementById(id);
const [mark, comment] = [$("mark"), $("comment")];
const COMMENT_KEYS = "qwertyuiop";

let listing; // the server's latest word on this question
let items = new Map();
let groups = []; // lists of ids that are marked as one, fixed while the question is open
let at = -1; // the group on show; -1 when the question is done
let shown = ["", ""]; // the mark and comment that it had when it came on show
let offers = [];
let reusable = []; // only ever added to, so that a key keeps its meaning
let undo = [];
let queue = Promise.resolve();
let unsaved = 0;

const first = (place = at) => items.get(groups[place]?.[0]);
const waits = (group) => group.some((id) => items.get(id)?.waiting);
const same = (a, b) => a[0] === b[0] && a[1] === b[1];
const typed = () => [mark.value.trim().replace(/\+ */, "plus "), comment.value.trim()];

async function ask(action, asked) {
  const body = JSON.stringify(asked);
  const response = await fetch(action, { method: "POST", body }).catch(() => {
    throw new Error("lsq-course mark has stopped. Run it again: what was saved is safe.");
  });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply);
  return reply;
}

function inTurn(job) {
  queue = queue.then(job).catch((error) => ($("error").textContent = error.message));
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function button(onclick, current, ...children) {
  const made = Object.assign(element("button", ...children), { onclick, type: "button" });
  made.setAttribute("aria-current", current);
  return made;
}

function open(name) {
  $("error").textContent = "";
  leave();
  form(false);
  inTurn(async () => {
    if ($("error").textContent) return form(at >= 0); // a save has just failed
    [reusable, undo] = [[], []];
    receive(await ask("list", { name }));
    groups = [...Map.groupBy(listing.items, (item) => item.alike || item.id).values()];
    groups = groups.map((group) => group.map((item) => item.id));
    history.replaceState(null, "", `#${listing.name}`);
    document.title = $("title").textContent = listing.title;
    $("guide").innerHTML = listing.guide;
    $("out-of").textContent = `out of ${listing.outOf}`;
    show(Math.max(groups.findIndex(waits), groups.length ? 0 : -1));
  });
}

function receive(fresh) {
  listing = fresh;
  items = new Map(fresh.items.map((item) => [item.id, item]));
  fresh.comments.forEach(remember);
}

function remember(pair) {
  if (pair[0] && pair[1] && !reusable.some((known) => same(known, pair))) reusable.push(pair);
}

function form(enabled) {
  mark.disabled = comment.disabled = !enabled;
}

function nextWaiting() {
  const later = groups.findIndex((group, place) => place > at && waits(group));
  return later >= 0 ? later : groups.findIndex((group, place) => place !== at && waits(group));
}

function show(place) {
  at = first(place) ? place : -1;
  shown = first()?.typed ?? ["", ""];
  [mark.value, comment.value] = shown;
  form(at >= 0);
  $("item").replaceChildren();
  draw();
  if (at < 0) return;
  $("list").children[at].scrollIntoView({ block: "nearest" });
  mark.focus();
  mark.select();
  fill();
}

function fill() {
  const id = groups[at][0];
  ask("show", { name: listing.name, item_id: id }).then(
    (html) => groups[at]?.[0] === id && ($("item").innerHTML = html),
    (error) => ($("error").textContent = error.message),
  );
}

function label(group) {
  const { label = "replaced", kind, count } = items.get(group[0]) ?? {};
  if (kind === "mistake" || kind === "class") return `${label} (${count})`;
  return group.length > 1 ? `${group.length} alike: ${label}, …` : label;
}

function draw() {
  $("tabs").replaceChildren(...listing.tabs.map(({ name, title, waiting }) => {
    const [current, count] = [name === listing.name, waiting ? element("b", waiting) : ""];
    const made = button(() => open(name), current, current ? title : title.replace(/(.*?)\. .*/, "Q$1"), count);
    return Object.assign(made, { title });
  }));
  $("list").replaceChildren(...groups.map((group, place) => {
    const state = element("b", waits(group) ? "○" : (first(place)?.points ?? ""));
    const made = button(() => go(place), place === at, element("span", label(group)), state);
    return Object.assign(made, { tabIndex: place === Math.max(at, 0) ? 0 : -1 });
  }));
  $("saved").textContent = unsaved ? "Saving…" : `${groups.filter(waits).length} to go`;
  $("who").textContent = at >= 0 ? label(groups[at]) : "Nothing more waits here.";
  if (at < 0) {
    const next = listing.tabs.find((tab) => tab.waiting && tab.name !== listing.name);
    const words = next ? `Go on to ${next.title}` : "Finish, and write the results";
    const onward = button(next ? () => open(next.name) : finish, true, words);
    $("item").replaceChildren(onward);
    onward.focus();
  }
  drawOffers();
}

function drawOffers() {
  const { kind, waiting } = first() ?? {};
  const keyed = reusable.map((pair, place) => [COMMENT_KEYS[place], ...pair]);
  offers = kind ? keyed.filter(([, given]) => given) : [];
  if (kind === "answer" || kind === "mistake") offers.unshift(["f", listing.outOf, null, "Full marks"]);
  if (waiting && !listing.written) offers.unshift(["a", "accept", null, ""]);
  $("offers").replaceChildren(...offers.map((offer) => {
    const [key, given, text, words = text] = offer;
    return button(() => take(offer), false, element("kbd", key ?? " "), element("b", given), words);
  }));
  const others = sharing().length;
  $("all").replaceChildren(...(others > 1
    ? [" · ", element("kbd", "Ctrl+Enter"), ` change it for all ${others} with this comment`] : []));
}

function sharing() {
  return shown[1] ? listing.items.filter((item) => same(item.typed, shown)).map(({ id }) => id) : [];
}

function take([, given, text]) {
  commit([given, text ?? typed()[1]]);
}

// The page moves on at once. If the save then fails, it comes back with what was typed.
function save(ids, pair, place = at) {
  const name = listing.name;
  const was = (id) => (groups[at]?.[0] === id ? shown : items.get(id).typed);
  const seen = Object.fromEntries(ids.map((id) => [id, was(id)]));
  for (const id of ids) Object.assign(items.get(id), { typed: pair, waiting: !pair[0] });
  if (ids.includes(groups[at]?.[0])) shown = pair;
  unsaved += 1;
  inTurn(async () => {
    const entered = ask("enter", { name, seen, mark: pair[0], comment: pair[1] });
    try {
      const fresh = await entered.finally(() => (unsaved -= 1));
      if (!unsaved) receive(fresh);
      draw();
      if (ids.includes(groups[at]?.[0])) fill();
    } catch (error) {
      reusable = reusable.map((known) => (same(known, pair) ? ["", ""] : known));
      await ask("list", { name }).then(receive, () => {
        for (const id of ids) Object.assign(items.get(id), { typed: seen[id], waiting: true });
      });
      show(place);
      [mark.value, comment.value] = pair;
      mark.select();
      throw new Error(`Not saved. ${error.message}`);
    }
  });
  return seen;
}

function commit(pair, ids = groups[at]) {
  const { waiting, kind } = first();
  if (waiting && kind === "paper" && /^(-|plus|minus)/.test(pair[0])) pair[0] = `accept ${pair[0]}`;
  const tooMuch = Number(pair[0].replace(",", ".")) > Number(listing.outOf) && pair[0] !== shown[0];
  $("error").textContent = tooMuch ? `Not saved. The most is ${listing.outOf}.` : "";
  if (tooMuch) return mark.select();
  if (same(pair, shown) && groups[at].every((id) => same(items.get(id).typed, pair))) {
    return show(nextWaiting() >= 0 ? nextWaiting() : at);
  }
  remember(pair);
  undo.push([at, save(ids, pair)]);
  show(pair[0] && (waiting || nextWaiting() >= 0) ? nextWaiting() : at);
}

function changeAll() {
  const [ids, pair] = [sharing(), typed()];
  reusable = reusable.map((known) => (same(known, shown) ? pair : known));
  commit(pair, ids.length ? ids : groups[at]);
}

function takeBack() {
  if (!undo.length) return;
  const [place, seen] = undo.pop();
  save(Object.keys(seen), Object.values(seen)[0], place);
  show(place);
}

function leave() {
  if (at >= 0 && !mark.disabled && !same(typed(), shown)) undo.push([at, save(groups[at], typed())]);
}

function go(place) {
  leave();
  show(Math.min(Math.max(place, 0), groups.length - 1));
}

function turn(step) {
  const place = listing.tabs.findIndex((tab) => tab.name === listing.name);
  open(listing.tabs.at((place + step) % listing.tabs.length).name);
}

function finish() {
  $("error").textContent = "";
  leave();
  inTurn(async () => {
    if ($("error").textContent) return;
    await ask("finish", {});
    document.body.replaceChildren(element("main", element("h2", "The results are written."),
      element("p", "You can close this tab. The terminal says where they are.")));
    document.body.style.display = "block";
    onkeydown = null;
  });
}

onkeydown = (event) => {
  const { key, target } = event;
  const writing = target === mark || target === comment;
  if (!listing || event.isComposing || event.altKey && !"[]".includes(key)) return;
  let action;
  if (key === "Enter" && writing && !event.shiftKey) {
    action = event.ctrlKey || event.metaKey ? changeAll : () => commit(typed());
  } else if (key === "Escape") {
    action = () => mark.focus();
  } else if (target !== comment && !event.metaKey && (!event.ctrlKey || event.altKey)) {
    const offer = mark.disabled ? undefined : offers.find(([letter]) => letter === key);
    // A letter is a command only where it cannot be part of a word. After a number, it is a comment.
    const starts = target !== mark || mark.selectionStart === 0;
    if (!starts && /^\p{L}$/u.test(key) && /[\d%] *$/.test(mark.value)) return comment.focus();
    const letters = starts ? { z: takeBack, [offer?.[0]]: () => take(offer) } : {};
    const moves = { ArrowDown: () => go(at + 1), ArrowUp: () => go(at < 0 ? Infinity : at - 1) };
    action = { ...letters, ...moves, "[": () => turn(-1), "]": () => turn(1) }[key];
  }
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || key.startsWith("Arrow")) action();
};
onbeforeunload = (event) => {
  if (unsaved || (at >= 0 && mark.isConnected && !same(typed(), shown))) event.preventDefault();
};
$("form").onsubmit = (event) => event.preventDefault();
$("item").onclick = ({ target }) => target.dataset.mark && commit([target.dataset.mark, typed()[1]]);
$("finish").onclick = finish;
open(decodeURIComponent(location.hash.slice(1)));
