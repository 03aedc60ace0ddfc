// The buttons under every figure.

/** Make them work. `picture()` gives the address of the whole figure as a PNG. */
function offerTools(el, name, [width, height], picture) {
  const [save, enlarge] = el.querySelectorAll(".lsq-tools button");
  save.onclick = () => {
    Object.assign(document.createElement("a"), { href: picture(), download: `${name}.png` }).click();
  };
  enlarge.hidden = !document.fullscreenEnabled;
  enlarge.onclick = () => {
    if (document.fullscreenElement) return document.exitFullscreen();
    const whole = el.closest(".lsq-figure, .lsq-picture");
    whole.style.setProperty("--lsq-shape", width / height);
    whole.onfullscreenchange = () => {
      enlarge.textContent = document.fullscreenElement ? "Shrink" : "Enlarge";
    };
    whole.requestFullscreen();
  };
}
