// What a lesson's page adds to JupyterLite: an early start, saving, updates, and a stop button.
import { ROOT, fetchAhead, lessonAddress, originalOf, storageTrouble } from "./storage.js";

const site = JSON.parse(document.getElementById("lsq-site").textContent);
const status = document.getElementById("lsq-status");
const SAVE_AFTER = 400; // milliseconds
const LONG_RUN = 5000;

function tell(text) {
  const note = document.getElementById("lsq-note");
  note.firstElementChild.textContent = text;
  note.hidden = !text;
}

const trouble = await storageTrouble(site.lite);
tell(trouble);

// Python starts now, beside JupyterLite, which is handed this worker when it asks for one.
const name = trouble ? "" : crypto.randomUUID(); // by which the worker's questions find this page
new BroadcastChannel(`missing ${name}`).onmessage = () =>
  tell("Python could not be loaded in full. Check your connection, then reload this page.");
const { Worker } = window;
const newWorker = () => new Worker(new URL("worker.js", import.meta.url), { type: "module", name });
if (!crossOriginIsolated) {
  const early = [newWorker()];
  window.Worker = function (address, options) {
    const isKernel = `${address}`.includes("comlink.worker");
    return isKernel ? (early.pop() ?? newWorker()) : new Worker(address, options);
  };
}
let [stopping, unlock] = [false, () => {}];
const answers = {
  stop() {
    const wanted = stopping;
    stopping = false;
    return wanted;
  },
  unlock: () => unlock(),
  lock: () =>
    new Promise((granted) =>
      navigator.locks.request(`${ROOT} record`, () => {
        granted();
        return new Promise((release) => setTimeout((unlock = release), LONG_RUN)); // if Python dies
      }),
    ),
};
const channel = new BroadcastChannel("/sw-api.v1");
channel.onmessage = async ({ data }) => {
  if (data.browsingContextId !== name) return;
  channel.postMessage({ ...data, response: await answers[data.question]() });
};

// JupyterLite would ask the host to list each folder that the reader makes, and log the refusal.
const { fetch } = window;
window.fetch = async (address, ...rest) =>
  /\/api\/contents\/.+\/all\.json$/.test(address) ? Response.json({ content: [] }) : fetch(address, ...rest);

const app = await new Promise((resolve) => {
  const set = (value) => resolve(Object.defineProperty(window, "jupyterapp", { value }).jupyterapp);
  Object.defineProperty(window, "jupyterapp", { configurable: true, set });
  import(new URL("config-utils.js", ROOT)); // JupyterLite's own start
});
const { contents } = app.serviceManager;
await app.restored;
while (!app.shell.currentWidget?.context) await next(app.shell.currentChanged);
const { context, sessionContext } = app.shell.currentWidget;
await context.ready;
document.body.classList.add("lsq-open");
document.title = context.model.cells.get(0)?.sharedModel.source.match(/^# (.+)/)?.[1] ?? context.path;

function next(signal) {
  return new Promise((resolve) => signal.connect((_, value) => resolve(value)));
}

// Save soon after any change to the cells, one save at a time. Reading alone saves nothing.
const cells = () => JSON.stringify(context.model.toJSON().cells);
let [saved, saving, timer] = [cells(), Promise.resolve(), null];
const inTurn = (job) => (saving = saving.then(job).catch(() => {})); // Jupyter reports a failure
function save() {
  timer = clearTimeout(timer);
  return inTurn(async () => {
    const now = cells();
    if (now !== saved) await context.save();
    else context.model.dirty = false;
    saved = now;
  });
}
const saveSoon = () => (timer ??= setTimeout(save, SAVE_AFTER));
context.model.contentChanged.connect(saveSoon);
context.model.stateChanged.connect(saveSoon);
addEventListener("lsq-change", () => ((timer = clearTimeout(timer)), saveSoon()), true); // a drag
document.addEventListener("visibilitychange", save);
addEventListener("keydown", () => navigator.storage?.persist(), { once: true });

// Python replaces this notebook when the site has a new version, or the reader brings work back.
contents.fileChanged.connect((_, { type, newValue }) => {
  if (type !== "rename" || newValue.path !== context.path) return;
  inTurn(() => context.revert().then(() => (saved = cells())));
});

// A link to a lesson opens in this tab, once all is saved. One to the glossary, say, gets a new tab.
const leave = (address) => save().then(() => location.assign(address));
const execute = app.commands.execute.bind(app.commands);
app.commands.execute = async (id, link) => {
  if (id !== "application:handle-local-link" || !link.path.endsWith(".ipynb")) return execute(id, link);
  (/^\d/.test(link.path) ? leave : open)(lessonAddress(link.path) + (link.id ?? ""));
};
document.querySelector("#lsq-bar a").onclick = ({ target }) => (leave(target.href), false);

// When a cell fails, JupyterLite drops every message that is queued behind it, and a figure would
// wait for ever for its answer. So a widget's messages stay here until no cell is running.
function holdWidgetMessages(kernel) {
  const [running, held, send] = [new Set(), [], kernel._sendMessage.bind(kernel)];
  kernel._sendMessage = (message, ...rest) => {
    const { msg_type: type, msg_id: id } = message.header;
    if (type === "execute_request") running.add(id);
    if (type.startsWith("comm_") && running.size) held.push(message);
    else send(message, ...rest);
  };
  kernel.anyMessage.connect((_, { msg }) => {
    if (msg.header.msg_type !== "execute_reply") return;
    if (msg.content.status === "ok") running.delete(msg.parent_header.msg_id);
    else running.clear();
    if (!running.size) held.splice(0).forEach((message) => send(message));
  });
  kernel.statusChanged.connect((_, state) => state === "restarting" && (running.clear(), held.splice(0)));
}
sessionContext.kernelChanged.connect((_, { newValue }) => newValue && holdWidgetMessages(newValue));
if (sessionContext.session?.kernel) holdWidgetMessages(sessionContext.session.kernel);

async function python(code) {
  const request = { code, silent: true, store_history: false };
  const running = sessionContext.session.kernel.requestExecute(request);
  let printed = "";
  running.onIOPub = ({ content }) => (printed += content.text ?? content.evalue ?? "");
  await running.done;
  return printed.trim();
}

function showState() {
  const state = sessionContext.session?.kernel?.status;
  clearTimeout(showState.timer);
  if (state === "idle") [status.textContent, stopping] = ["", false];
  else if (state !== "busy") status.textContent = "Python is loading. Read on.";
  else showState.timer = setTimeout(() => (status.textContent ||= "Running. ■ stops it."), LONG_RUN);
}
sessionContext.statusChanged.connect(showState);
app.commands.commandExecuted.connect((_, { id }) => {
  if (!id.includes("interrupt") || sessionContext.session?.kernel?.status !== "busy") return;
  stopping = true;
  setTimeout(() => stopping && save().then(() => sessionContext.restartKernel()), LONG_RUN);
});

await sessionContext.ready;
await sessionContext.session.kernel.info;
showState();
const original = originalOf(context.path);
const latest = site.versions[original];
if (!trouble && latest && latest !== context.model.getMetadata(site.stamp)) {
  await python(""); // after any cells that are waiting to run
  document.body.inert = true; // nothing is typed between the save and the verdict on it
  await save();
  const update = `__import__("sys").modules["lsq_course.launch.web.kernel"].update`;
  tell(await python(`await ${update}("${ROOT}", ${JSON.stringify(original)})`));
  await saving;
  document.body.inert = false;
}
document.body.classList.add("lsq-ready");
setTimeout(fetchAhead, LONG_RUN, site.later);
