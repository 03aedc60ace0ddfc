// ipywidgets' sliders report once per round trip, and have no names that a screen reader finds.

/** Name each slider in `box` as it appears, and pass on its positions while it is dragged. */
function followSliders(box, tell) {
  const followed = new WeakSet();
  function follow() {
    box.querySelectorAll(".widget-slider").forEach((slider, index) => {
      const track = slider.querySelector(".noUi-target");
      if (!track || followed.has(track)) return;
      followed.add(track);
      const name = slider.querySelector("label").textContent;
      track.querySelector("[role=slider]").setAttribute("aria-label", name);
      track.noUiSlider.on("slide", (_, __, [position]) => tell(index, position));
    });
  }
  const watcher = new MutationObserver(follow);
  watcher.observe(box, { childList: true, subtree: true });
  follow();
  return watcher;
}
