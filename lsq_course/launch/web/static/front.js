// The front page: the visitor's progress, where to carry on, and an early start on the downloads.
import { fetchAhead, readJson, storageTrouble } from "./storage.js";

const site = JSON.parse(document.getElementById("lsq-site").textContent);
const rows = [...document.querySelectorAll("[data-lesson]")];
const button = document.getElementById("start");

async function showProgress() {
  const { lessons = {}, exercises = {} } = (await readJson(site.record)) ?? {};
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
