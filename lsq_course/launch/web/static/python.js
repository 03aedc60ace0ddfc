// Starts Python in the kernel's worker. JupyterLite takes this file for pyodide.mjs.
import { loadPyodide as load } from "../python/pyodide.mjs";
import { settings } from "./settings.mjs";

const FOLDER = new URL("../python/", import.meta.url).href;
const ASK_EVERY = 500; // milliseconds
let pyodide;
const complain = () => new BroadcastChannel(`missing ${self.name}`).postMessage(null);
const started = start();
started.catch(complain);

export const loadPyodide = () => started;

async function start() {
  const { info, packs } = await (await fetch(`${FOLDER}index.json`, { cache: "no-cache" })).json();
  const options = settings(FOLDER, info);
  const queue = packs.filter((pack) => pack.when === "first");
  const arrived = Promise.all([fetchEach(queue), fetchEach(queue)]); // leaving room for the page
  const fsInit = (FS) => (install(FS, options.env.PYTHONPATH, packs), arrived);
  [pyodide] = await Promise.all([load({ ...options, fsInit }), arrived]);
  pyodide.pyimport("lsq_course.launch.web.kernel").lock_record_through(askPage);
  pyodide.setInterruptBuffer(stopSignal());
  return pyodide;
}

async function fetchEach(queue) {
  for (let pack; (pack = queue.shift()); ) {
    const { body } = await fetch(FOLDER + pack.name, { cache: "force-cache", priority: "low" });
    const content = new Response(body.pipeThrough(new DecompressionStream("gzip")));
    pack.content = new Uint8Array(await content.arrayBuffer());
  }
}

// Every file is there from the start, but gets its contents when it is first opened.
function install(FS, home, packs) {
  const waiting = new Map();
  const folders = new Map([["", FS.lookupPath(home).node]]);
  const split = (path) => path.match(/^(?:(.*)\/)?(.*)$/).slice(1);
  const make = (path, mode) => {
    const [parent = "", name] = split(path);
    if (!folders.has(parent)) folders.set(parent, make(parent, 0o40777));
    const folder = folders.get(parent);
    return folder.contents[name] ?? folder.node_ops.mknod(folder, name, mode, 0);
  };
  for (const pack of packs) {
    pack.size = 0;
    for (const [path, size] of Object.entries(pack.sizes)) {
      const node = Object.assign(make(path, 0o100666), { usedBytes: size });
      waiting.set(node, [pack, pack.size, (pack.size += size)]);
    }
  }
  const { open } = FS;
  FS.open = (...request) => {
    const stream = open(...request);
    if (waiting.has(stream.node)) {
      const [pack, from, to] = waiting.get(stream.node);
      pack.content ??= fetchNow(pack);
      stream.node.contents = pack.content.subarray(from, to);
      waiting.delete(stream.node);
    }
    return stream;
  };
}

// Python cannot wait for a promise in the middle of an import, so this blocks, and unpacks with
// the zlib inside Pyodide.
function fetchNow(pack) {
  const request = new XMLHttpRequest();
  request.open("GET", FOLDER + pack.name, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {} // the status says so
  if (request.status !== 200) {
    complain();
    throw new pyodide.FS.ErrnoError(pyodide.ERRNO_CODES.ENETUNREACH);
  }
  const [C, packed] = [pyodide._module, new Uint8Array(request.response)];
  const [STREAM, GZIP, FINISH] = [56, 31, 4]; // from zlib.h: a z_stream's size, and two flags
  const stream = C._malloc(STREAM + 1 + packed.length + pack.size);
  const [version, from, to] = [0, 1, 1 + packed.length].map((place) => stream + STREAM + place);
  C.HEAPU8.fill(0, stream, version).set(["1".charCodeAt()], version);
  C.HEAPU8.set(packed, from);
  C.HEAPU32.set([from, packed.length, 0, to, pack.size], stream >>> 2);
  C._inflateInit2_(stream, GZIP, version, STREAM);
  const whole = C._inflate(stream, FINISH) === 1;
  const content = C.HEAPU8.slice(to, to + pack.size);
  C._inflateEnd(stream);
  C._free(stream);
  if (!whole) throw new pyodide.FS.ErrnoError(pyodide.ERRNO_CODES.EIO);
  return content;
}

// Only a page served with special headers can share memory with a worker. So this waits for the
// answer to a request, which the service worker passes to `answers` in lesson.js.
function askPage(question) {
  if (!self.name) return false;
  const request = new XMLHttpRequest();
  request.open("POST", new URL(`../api/stdin/${question}`, FOLDER), false);
  request.send(JSON.stringify({ browsingContextId: self.name, question }));
  return request.responseText === "true";
}

// Python reads element 0 of this as it runs, and stops at a 2.
function stopSignal() {
  let asked = null;
  return {
    set 0(_) {},
    get 0() {
      if (asked === null) {
        asked = Date.now();
        setTimeout(() => (asked = null)); // fires once Python is at rest
      }
      if (Date.now() - asked < ASK_EVERY) return 0;
      const stop = askPage("stop");
      asked = Date.now();
      return stop ? 2 : 0;
    },
  };
}
