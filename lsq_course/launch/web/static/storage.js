// The reader's folder, which JupyterLite keeps in the browser's IndexedDB under the site's path.
export const ROOT = new URL("..", import.meta.url);

const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

// Left to itself, JupyterLite adds these one by one, and a read that meets that can fail.
const STORES = "files counters checkpoints settings statedb local-forage-detect-blob-support";
function openDatabase() {
  const opening = indexedDB.open(`JupyterLite Storage - ${ROOT.pathname}`);
  opening.onupgradeneeded = () => STORES.split(" ").map((s) => opening.result.createObjectStore(s));
  return answer(opening);
}

// What `ask` gets from the store of files. For the front page, which does not load JupyterLite.
async function fromFiles(ask) {
  const database = await openDatabase();
  return answer(ask(database.transaction("files").objectStore("files"))).finally(() => database.close());
}

export const fileNames = () => fromFiles((files) => files.getAllKeys()).catch(() => []);

// A JSON file's contents and when it was saved, or neither if it is missing or damaged.
export async function readJson(name) {
  try {
    const { format, content, last_modified: saved } = await fromFiles((files) => files.get(name));
    if (format === "json") return { content, saved };
    return { content: JSON.parse(format === "base64" ? atob(content) : content), saved };
  } catch {
    return {};
  }
}

export const originalOf = (name) => name.replace(/_new\d*\.ipynb$/, ".ipynb");

// Why this browser will not keep the reader's work, or "" if it will. Python reaches the folder
// through JupyterLite's service worker, so this also waits until that one is running.
export async function storageTrouble(liteVersion) {
  const script = new URL("service-worker.js?enableCache=false", ROOT);
  try {
    (await openDatabase()).close();
    localStorage.setItem(`${script}-version`, liteVersion); // or JupyterLite would start it afresh
  } catch {
    return "This browser is not letting the site store data, so your work will be lost when you " +
      "close the page. Allow cookies and site data for this site, or use another browser.";
  }
  try {
    const { serviceWorker } = navigator;
    const { active } = await serviceWorker.register(script);
    if (!serviceWorker.controller) {
      if (active?.state === "activated") location.reload(); // a hard refresh goes round it
      await new Promise((resolve) => (serviceWorker.oncontrollerchange = resolve));
    }
    return "";
  } catch {
    return "This browser will not keep your progress or your uploads here. " + (isSecureContext
      ? "If this is a private window, open the course in an ordinary one."
      : "The site's address must begin with https.");
  }
}

export const lessonAddress = (name) =>
  new URL(`notebooks/index.html?path=${encodeURIComponent(name)}`, ROOT).href;

// Bring files into the browser's cache, unless the reader has asked to save data.
export async function fetchAhead(names) {
  for (const name of navigator.connection?.saveData ? [] : names) {
    await fetch(new URL(name, ROOT), { priority: "low" }).then((file) => file.blob(), () => {});
  }
}
