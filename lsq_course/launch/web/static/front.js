// The front page: the visitor's progress, where to carry on, and an early start on the downloads.
import { fetchAhead, fileNames, lessonAddress, originalOf, readJson, storageTrouble } from "./storage.js";

const site = JSON.parse(document.getElementById("lsq-site").textContent);
const rows = [...document.querySelectorAll("[data-lesson]")];
const button = document.getElementById("start");

/** As `is_untouched` in launch/copies.py, which hashes JSON as Python writes it. */
async function isUntouched({ cells, metadata }) {
  const escape = (letter) => `\\u${letter.charCodeAt().toString(16).padStart(4, "0")}`;
  const written = cells
    .map((cell) => [cell.cell_type, [cell.source].flat().join("")])
    .filter(([, source]) => source)
    .map((pair) => `[${pair.map((text) => JSON.stringify(text)).join(", ")}]`);
  const json = `[${written.join(", ")}]`.replace(/[^ -~]/g, escape);
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(json)));
  return metadata[site.stamp] === Array.from(hash, (n) => n.toString(16).padStart(2, "0")).join("");
}

/** Of a notebook and its new versions, link to the edited one that was saved last. */
async function chooseCopies() {
  const names = await fileNames();
  for (const link of document.querySelectorAll("[data-file]")) {
    const copies = names.filter((name) => originalOf(name) === link.dataset.file);
    let [chosen, latest] = [link.dataset.file, ""];
    for (const name of copies.some((name) => name !== chosen) ? copies : []) {
      const { content, saved } = await readJson(name);
      if (saved > latest && !(await isUntouched(content).catch(() => true))) [chosen, latest] = [name, saved];
    }
    link.href = lessonAddress(chosen);
  }
}

async function showProgress() {
  await chooseCopies();
  const { lessons = {}, exercises = {} } = (await readJson(site.record)).content ?? {};
  let latest = "";
  for (const [place, row] of rows.entries()) {
    const { lesson } = row.dataset;
    const { at, core } = lessons[lesson] ?? {};
    if (!core?.length) continue;
    const done = core.filter((name) => exercises[`${lesson}.${name}`]?.passed).length;
    const finished = done === core.length;
    row.classList.toggle("finished", finished);
    row.querySelector(".done").textContent = finished ? "✓ Done" : `${done} of ${core.length}`;
    if (at > latest) {
      latest = at;
      const next = (finished && rows[place + 1]) || row;
      button.href = next.href;
      button.textContent = `Carry on with lesson ${next.dataset.lesson}`;
    }
  }
}

fetchAhead(site.ahead);
showProgress();
addEventListener("pageshow", (event) => event.persisted && showProgress());
document.addEventListener("visibilitychange", showProgress);
document.getElementById("trouble").textContent = await storageTrouble(site.lite);
