// Handles follow the pointer and the keys at once, and tell Python where they went.

const REACH = { mouse: 16, pen: 16, touch: 26 }; // page pixels within which a press grabs
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const CHOOSERS = { n: 1, p: -1, PageDown: 1, PageUp: -1 };
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

class Handle {
  chosen = 0;
  addedAt = -Infinity;
  ahead = null; // where the reader has put it, until Python catches up

  constructor(size, tell) {
    Object.assign(this, { size, tell, element: document.createElement("div") });
    this.element.tabIndex = 0;
    this.element.setAttribute("role", "application"); // so that screen readers pass the keys on
    this.element.setAttribute("aria-roledescription", "handle");
    this.element.addEventListener("keydown", (event) => this.key(event));
    this.element.addEventListener("blur", () => this.element.classList.remove("lsq-keyed"));
  }

  /** Take on Python's word: its places, and all that handle.py's `describe` gives. */
  describe(description) {
    const renamed = description.name !== this.name;
    Object.assign(this, description);
    if (renamed) {
      this.element.className = `lsq-handle lsq-${this.kind}`;
      this.element.style.color = this.colour;
      this.element.setAttribute("aria-description", this.help);
    }
    this.element.classList.toggle("lsq-beyond", this.beyond);
  }

  get count() {
    return this.places.length / 2;
  }

  get place() {
    return this.ahead ?? [...this.places.subarray(2 * this.chosen, 2 * this.chosen + 2)];
  }

  get help() {
    if (this.kind === "picker") return "Arrows choose a point.";
    const moves = `Arrows ${this.kind === "turn" ? "turn" : "move"} it, faster with Shift.`;
    const chooses = this.kind === "points" ? " N: next point. P: previous." : "";
    return moves + chooses + (this.editable ? " A: add. Delete: remove." : "");
  }

  contains([x, y]) {
    const [left, bottom, right, top] = this.box;
    return left <= x && x <= right && bottom <= y && y <= top;
  }

  /** The place on its body that is nearest to this one. */
  foot([x, y]) {
    const [[x0, y0], [x1, y1]] = this.body;
    const [dx, dy] = [x1 - x0, y1 - y0];
    const share = ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy);
    return [x0 + share * dx, y0 + share * dy];
  }

  /** Where it is shown. A turning handle stays in its corner. */
  shownAt(i) {
    if (this.kind === "turn") return [this.box[0] + 64, this.box[1] + 28];
    return i === this.chosen ? this.place : [this.places[2 * i], this.places[2 * i + 1]];
  }

  draw() {
    if (!this.ahead) this.chosen = clamp(this.chosen, 0, Math.max(this.count - 1, 0));
    const [x, y] = this.shownAt(this.chosen);
    const [width, height] = this.size;
    const { element } = this;
    element.hidden = this.count === 0;
    element.style.translate = `${(100 * x) / width}cqw ${(100 * (height - y)) / width}cqw`;
    const label = this.name + (this.count > 1 ? ` ${this.chosen + 1} of ${this.count}` : "");
    if (element.ariaLabel !== label) element.setAttribute("aria-label", label);
  }

  /** Python has caught up, so its word stands. */
  settle() {
    [this.ahead, this.chosen] = [null, this.picked ?? this.chosen];
  }

  choose(i) {
    if (i !== this.chosen) [this.chosen, this.ahead] = [(i + this.count) % this.count, null];
    this.draw();
    if (this.kind === "picker") this.tell("move", this.chosen, this.place);
  }

  moveBy([x, y], [dx, dy]) {
    if (this.kind === "picker") return;
    const [left, bottom, right, top] = this.box;
    if (this.along) {
      const distance = dx * this.along[0] + dy * this.along[1];
      [dx, dy] = this.along.map((share) => share * distance);
    }
    this.ahead = [x + dx, y + dy];
    if (this.kind !== "turn") this.ahead = [clamp(x + dx, left, right), clamp(y + dy, bottom, top)];
    this.draw();
    this.tell("move", this.chosen, this.ahead);
  }

  add(place) {
    [this.chosen, this.ahead, this.addedAt] = [this.count, place, performance.now()];
    this.places = Float32Array.of(...this.places, ...place);
    this.draw();
    this.tell("add", this.chosen, place);
  }

  remove() {
    this.tell("remove", this.chosen, this.place);
    this.ahead = null;
  }

  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const [left, bottom, right, top] = this.box;
    const step = Math.min(right - left, top - bottom) * (event.shiftKey ? 0.05 : 0.005);
    if (key in ARROWS && this.kind === "picker") {
      this.choose(this.chosen + ARROWS[key][0] + ARROWS[key][1]);
    } else if (key in ARROWS) {
      const [dx, dy] = ARROWS[key];
      const direction = this.along?.map((share) => share * (dx + dy)) ?? [dx, dy];
      const pace = this.kind === "turn" ? 4 * step : step;
      this.moveBy(this.place, [pace * direction[0], pace * direction[1]]);
    } else if (key in CHOOSERS && this.kind === "points") {
      this.choose(this.chosen + CHOOSERS[key]);
    } else if (key === "a" && this.editable) this.add([(left + right) / 2, (bottom + top) / 2]);
    else if (["Delete", "Backspace"].includes(key) && this.editable) this.remove();
    else return;
    this.element.classList.add("lsq-keyed");
    event.preventDefault();
    event.stopPropagation(); // JupyterLab gets every key but these
  }
}

/** Let the pointer work `handles`, a list that may change. Returns a test for "being held". */
function followPointer(stage, size, handles, onRelease) {
  let grip = null;
  let tap = null;
  let removable = null; // a double click removes only a point that was there before it began

  function locate({ clientX, clientY, pointerType = "touch" }) {
    const page = stage.getBoundingClientRect();
    const scale = size[0] / page.width;
    const at = [(clientX - page.left) * scale, (page.bottom - clientY) * scale];
    if (grip) return { at };
    const reach = (REACH[pointerType] ?? REACH.mouse) * scale;
    let [nearest, found] = [reach, null];
    for (const handle of handles.filter(({ kind }) => kind !== "line")) {
      // A grip is drawn over the points, so it wins unless a point is clearly nearer.
      const handicap = handle.kind === "points" ? 4 * scale : 0;
      for (let i = 0; i < handle.count; i++) {
        const [x, y] = handle.shownAt(i);
        const distance = Math.hypot(x - at[0], y - at[1]) + handicap;
        if (distance < nearest) [nearest, found] = [distance, { handle, chosen: i }];
      }
    }
    // A line is grabbed only from close by, and gives way to a grip or a point that is near.
    nearest = found?.handle.kind === "grip" ? 0 : found ? nearest - reach / 2 : 0.6 * reach;
    for (const handle of handles.filter(({ body }) => body)) {
      const from = handle.foot(at);
      const distance = Math.hypot(from[0] - at[0], from[1] - at[1]);
      if (distance < nearest && handle.contains(from)) {
        [nearest, found] = [distance, { handle, chosen: 0, from }];
      }
    }
    const takesArea = (h) => (h.jump || h.editable || h.kind === "turn") && h.contains(at);
    return { at, ...(found ?? { handle: handles.find(takesArea) }) };
  }

  stage.addEventListener("pointerdown", (event) => {
    if (grip || event.button !== 0) return;
    tap = removable = null;
    const { at, handle, chosen, from } = locate(event);
    if (!handle) return;
    if (chosen !== undefined) handle.choose(chosen);
    else if (handle.editable && event.pointerType === "touch") {
      tap = () => handle.add(at); // unless the finger turns out to be scrolling the page
      return;
    } else if (handle.editable) handle.add(at);
    else if (handle.jump) handle.moveBy(handle.place, at.map((v, i) => v - handle.place[i]));
    grip = { handle, from: from ?? handle.place, at, pointer: event.pointerId };
    removable = handle.editable && performance.now() - handle.addedAt > 600 ? handle : null;
    handle.element.classList.remove("lsq-keyed");
    handle.element.focus({ preventScroll: true, focusVisible: false });
    stage.setPointerCapture(event.pointerId);
    stage.style.cursor = "grabbing";
  });

  stage.addEventListener("pointermove", (event) => {
    const { at, handle, chosen } = locate(event);
    if (!grip) {
      const grabs = chosen !== undefined || handle?.kind === "turn";
      stage.style.cursor = grabs ? "grab" : handle ? "crosshair" : "";
    } else if (event.pointerId === grip.pointer) {
      grip.handle.moveBy(grip.from, [at[0] - grip.at[0], at[1] - grip.at[1]]);
    }
  });

  stage.addEventListener("lostpointercapture", (event) => {
    if (event.target !== stage || event.pointerId !== grip?.pointer) return;
    grip = null;
    stage.style.cursor = "";
    onRelease();
  });

  stage.addEventListener("dblclick", (event) => {
    if (locate(event).chosen !== undefined) removable?.remove();
  });

  stage.addEventListener("pointerup", (event) => event.pointerType === "touch" && tap?.());

  // While something is held, the page must not scroll, select text or take the focus.
  for (const type of ["touchmove", "mousedown"]) {
    stage.addEventListener(type, (event) => grip && event.preventDefault(), { passive: false });
  }
  return (handle) => grip?.handle === handle;
}
