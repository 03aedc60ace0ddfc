// The widget. __init__.py joins the scripts in this folder into one module.

const SILENCE = "Waiting for Python. If the kernel has restarted, run the cells again.";

/** Shows the PNG `still`, of `size` pixels, until a `live` figure's first frame comes. */
function render({ model, el }) {
  const { still: png, live, name, alt, size } = model.get("shown");
  el.innerHTML = `
    <div class="lsq-stage" data-jp-suppress-context-menu><img draggable="false"></div>
    <div class="lsq-tools">
      <span class="lsq-keys" aria-hidden="true"></span>
      <button type="button">Save picture</button><button type="button">Enlarge</button>
    </div>`;
  const stage = el.firstElementChild;
  const image = stage.firstElementChild;
  stage.style.aspectRatio = size.join("/");
  image.alt = alt;
  const still = (image.src = addressOf(png));
  offerTools(el, name, size, () => stage.changedPicture?.() ?? still);
  stage.classList.toggle("lsq-still", !live);
  const stop = live && bringToLife(el, size, model);
  return () => {
    if (stop) stop();
    for (const address of [still, image.src]) URL.revokeObjectURL(address);
  };
}

function addressOf(png) {
  return URL.createObjectURL(new Blob([png], { type: "image/png" }));
}

/** Paint the frames that come by `wire`, and send the reader's moves. Returns how to stop. */
function bringToLife(el, size, wire) {
  const stage = el.firstElementChild;
  Object.assign(stage, { role: "group", ariaLabel: "Interactive figure" });
  stage.insertAdjacentHTML("beforeend", '<canvas aria-hidden="true"></canvas>');
  el.insertAdjacentHTML(
    "beforeend",
    '<div class="lsq-silence" role="alert"></div><div class="lsq-readout" role="status"></div>',
  );
  const [image, canvas] = stage.children;
  const [keys, silence, readout] = el.querySelectorAll(".lsq-keys, .lsq-silence, .lsq-readout");
  const channel = new Channel(wire, () => (silence.textContent = layers ? SILENCE : ""));
  const handles = [];
  let [sliders, changed, picture, moved] = [null, false, null, false];
  let [layers, scheduled, announcement, frames, pageWidth] = [null, 0, 0, 0, 0];

  /** The whole figure as a PNG's address, if it is no longer the still that it came with. */
  stage.changedPicture = () => {
    if (!changed) return null;
    if (picture) return picture;
    const whole = Object.assign(document.createElement("canvas"), { width: size[0], height: size[1] });
    paintLayers(whole, size, layers, image);
    if (image.complete) picture = whole.toDataURL();
    return picture;
  };

  function settle() {
    for (const handle of handles) {
      if (channel.idle && !isHeld(handle)) handle.settle();
      handle.draw();
    }
    if (channel.idle) stage.removeAttribute("aria-busy");
  }

  function paint() {
    scheduled = 0;
    if (!layers || !pageWidth) return;
    const width = Math.round(pageWidth * devicePixelRatio);
    const height = Math.round((width * size[1]) / size[0]);
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    paintLayers(canvas, size, layers);
    settle();
    canvas.dataset.frames = ++frames;
  }

  function tell(message) {
    if (channel.idle) stage.setAttribute("aria-busy", true);
    channel.send(message);
  }

  /** A gesture is over, so Python has time to write the figure into the learner's record. */
  function release() {
    if (moved) tell({ action: "release" });
    moved = false;
  }

  function newHandle(index) {
    const handle = new Handle(size, (action, chosen, pixel) => {
      moved = true;
      tell({ handle: index, action, chosen, pixel });
    });
    handle.element.addEventListener("focus", () => (keys.textContent = handle.help));
    stage.append(handle.element);
    return handle;
  }

  function receive(frame, [bytes, backdrop]) {
    if (!layers && !channel.sentAt.has(frame.answers)) return; // meant for another view
    const end = bytes.byteOffset + bytes.byteLength;
    const numbers = new Float32Array(bytes.buffer.slice(bytes.byteOffset, end));
    if (backdrop && layers) URL.revokeObjectURL(image.src); // the still is kept, to be saved
    if (backdrop) image.src = addressOf(backdrop);
    [changed, picture] = [frame.changed, null];
    layers = frame.layers.map((layer) =>
      typeof layer === "number"
        ? layers[layer]
        : layerPainter(layer.operations, numbers.subarray(...layer.numbers)),
    );
    for (const handle of handles.splice(frame.handles.length)) handle.element.remove();
    frame.handles.forEach((description, i) => {
      handles[i] ??= newHandle(i);
      handles[i].describe({ ...description, places: numbers.subarray(...description.places) });
    });
    clearTimeout(announcement); // a screen reader hears where a drag ends, not every step
    announcement = setTimeout(() => (readout.textContent = frame.readout), 250);
    if (changed) stage.dispatchEvent(new Event("lsq-change", { bubbles: true }));
    if (silence.textContent) silence.textContent = "";
    channel.answered(frame);
    scheduled ||= requestAnimationFrame(paint);
  }

  const isHeld = followPointer(stage, size, handles, settle);
  const resizing = new ResizeObserver(([{ contentRect }]) => {
    pageWidth = contentRect.width;
    paint();
    const box = el.closest(".lsq-figure");
    sliders ??= box && followSliders(box, (handle, position) => {
      tell({ action: "slide", handle, position });
    });
  });

  for (const type of ["pointerup", "lostpointercapture", "dblclick", "keyup", "focusout"]) {
    stage.addEventListener(type, release);
  }
  // The browser's "Save image" takes the canvas, which until the next frame has the backdrop too.
  stage.addEventListener("contextmenu", () => layers && paintLayers(canvas, size, layers, image));
  resizing.observe(stage);
  addEventListener("resize", paint); // zooming changes the pixel density
  wire.on("msg:custom", receive);
  channel.send({ action: "hello" });
  return () => {
    sliders?.disconnect();
    resizing.disconnect();
    removeEventListener("resize", paint);
  };
}
