// The boxes, options and buttons of one practice question. Python decides everything else.

const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

function render({ model, el }) {
  const [answers, buttons] = [make("div"), make("div", { className: "lsq-actions" })];
  const form = make("form", { className: "lsq-form" }, answers, buttons);
  const send = (action, typed) => {
    resized.disconnect();
    const movesOn = ["next", "start"].includes(action);
    resized.observe(movesOn ? el.previousElementSibling : el.nextElementSibling);
    model.send({ action, typed, question: asked });
  };
  const button = (textContent, onclick) => make("button", { type: "button", textContent, onclick });
  let asked;

  form.dataset.lmSuppressShortcuts = "true"; // on a button, JupyterLab would take Enter and "m"
  form.onkeydown = (event) => {
    const forJupyter = event.ctrlKey || event.metaKey || event.key === "Escape";
    form.toggleAttribute("data-lm-suppress-shortcuts", !forJupyter);
    if (event.key === "Enter" && event.target.matches("input") && !forJupyter) {
      event.preventDefault(); // JupyterLab cancels a form's own way of submitting
      form.requestSubmit();
    }
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    const inputs = [...form.querySelectorAll("input")];
    const empty = inputs.find((input) => !input.value.trim());
    if (empty) empty.focus();
    else send("answer", inputs.map((input) => input.value));
  };

  function show() {
    const { question, boxes = [], options = [], typed = [], over, actions } = model.get("shown");
    const [focused, isNew] = [form.contains(document.activeElement), question !== asked];
    const box = (label, i) =>
      make("label", {}, make("span", {}, label), make("input", { value: typed[i] ?? "" }));
    const option = (text) => button(text, () => send("answer", [text]));
    asked = question;
    if (isNew) answers.replaceChildren(...boxes.map(box), ...options.map(option));
    for (const control of answers.querySelectorAll("input, button")) control.disabled = over;
    for (const control of answers.querySelectorAll("button"))
      control.ariaPressed = control.textContent === typed[0];
    buttons.replaceChildren(
      ...(boxes.length && !over ? [make("button", { type: "submit", textContent: "Check" })] : []),
      ...Object.entries(actions).map(([action, text]) => button(text, () => send(action))),
    );
    if (focused && (over || !form.contains(document.activeElement)))
      form.querySelector("input:enabled, button:enabled").focus();
  }

  el.append(form);
  show();
  model.on("change:shown", show);
  // The question comes before this element, and the reply after it. Keep what is new in view.
  const resized = new ResizeObserver(([{ target }]) => {
    target.ariaLive = "polite";
    if (form.contains(document.activeElement)) target.scrollIntoView({ block: "nearest" });
  });
  return () => resized.disconnect();
}
