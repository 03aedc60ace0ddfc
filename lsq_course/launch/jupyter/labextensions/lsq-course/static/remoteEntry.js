// What the course needs from JupyterLab itself, here and in the web edition, which has no server.
// It imports nothing, so it needs no build: the last lines are all that a bundler would add.
(() => {
  // As in launch/stills.py, which does the same to notebooks that are run without a browser.
  const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
  const RUN_THIS_CELL = "Run this cell, after those above it, to show its controls.";
  const RUN_FOR_PROGRESS = "Run this cell, after the first one, to see where you are.";
  const SHOWS_PROGRESS = /(^|\n)(lesson\.tally|progress)\(\)\s*$/;
  const RUN_FROM_THE_TOP =
    "**Python has not run the cells above yet.** Your work is still here: choose **Run ▸ Run All Cells**, and carry on.";
  const SETS_UP = /lsq_course\.(lessons|homework)/;
  const SET_UP_NAMES = /'(lesson|homework|student_id)'/;
  const RECORD = "my-progress.json";
  const NARROW = 1000; // pixels; in a smaller window the file list would squeeze the figures
  const GRIPS = ".lsq-handle:not([hidden]), .lsq-controls :is([role=slider], input, select, button)";

  /** An output without its widget, and with the picture that `node` now shows. */
  function stillOutput(output, node) {
    if (!output.data?.[WIDGET_VIEW]) return output;
    let { [WIDGET_VIEW]: _, ...data } = output.data;
    const picture = data["image/png"] && node?.querySelector(".lsq-stage")?.changedPicture?.();
    if (picture) data["image/png"] = picture.split(",")[1];
    if (Object.keys(data).every((kind) => kind === "text/plain")) data = { "text/plain": RUN_THIS_CELL };
    return { ...output, data };
  }

  /** On another day, run numbers would make unrun work look run, and a tally would be stale. */
  function unrunCell(cell) {
    if (!cell.outputs) return cell;
    const unrun = (part) => ("execution_count" in part ? { ...part, execution_count: null } : part);
    const prompt = { output_type: "display_data", data: { "text/plain": RUN_FOR_PROGRESS }, metadata: {} };
    const outputs = SHOWS_PROGRESS.test(cell.source) ? [prompt] : cell.outputs.map(unrun);
    return { ...unrun(cell), outputs };
  }

  /** A widget dies with its kernel, so a saved one would reopen as "Loading widget". */
  function stillNotebook({ cells, metadata: { widgets, ...metadata }, ...rest }, notebook) {
    const stills = cells.map((cell, i) => {
      const shown = notebook.widgets[i]?.outputArea?.widgets;
      const outputs = cell.outputs?.map((output, j) => stillOutput(output, shown?.[j]?.node));
      return outputs ? { ...cell, outputs } : cell;
    });
    const isLesson = cells.some(({ source }) => source.includes("lsq_course.lessons"));
    return { ...rest, metadata, cells: isLesson ? stills.map(unrunCell) : stills };
  }

  function saveStills(notebook, model) {
    const toJSON = model.toJSON.bind(model);
    model.toJSON = () => {
      try {
        if (!notebook.isDisposed) return stillNotebook(toJSON(), notebook);
      } catch (error) {
        console.error(error); // the reader's work is saved all the same
      }
      return toJSON();
    };
    notebook.node.addEventListener("lsq-change", () => (model.dirty = true));
  }

  /** JupyterLab ignores the alt text that a saved picture comes with. */
  function describeStills(rendermime) {
    const images = rendermime.getFactory("image/png");
    function createRenderer(options) {
      const renderer = images.createRenderer(options);
      const render = renderer.render.bind(renderer);
      renderer.render = async (output) => {
        await render(output);
        const alt = output.metadata["image/png"]?.alt;
        if (!alt) return;
        renderer.node.querySelector("img").alt = alt;
        renderer.node.querySelector("img").classList.add("lsq-still");
      };
      return renderer;
    }
    rendermime.addFactory({ ...images, mimeTypes: ["image/png"], createRenderer });
  }

  /** Open a lesson at the exercise that was last answered there, by the learner's record. */
  async function goToPlace(app, panel, path) {
    const [, folder, number] = path.match(/^(.*\/|)(\d\d)_[^/]*$/) ?? [];
    if (!number) return;
    await Promise.all([app.restored, panel.revealed]);
    const { contents } = app.serviceManager;
    const { content: files } = await contents.get(folder, { content: true });
    if (!files.some(({ name }) => name === RECORD)) return; // asking for it would log an error
    const asText = { content: true, type: "file", format: "text" };
    const { content } = await contents.get(folder + RECORD, asText);
    const check = `lesson.${JSON.parse(content).lessons?.[number]?.exercise}.check(`;
    const notebook = panel.content;
    const index = notebook.widgets.findIndex(({ model }) => model.sharedModel.source.includes(check));
    if (index < 1) return;
    notebook.activeCellIndex = index - 1;
    await notebook.scrollToItem(index - 1, "start");
  }

  /** Someone who comes back runs the cell where they stopped, before the tutor is there to help. */
  function explainColdStart({ content: notebook, sessionContext }) {
    sessionContext.iopubMessage.connect((_, { content, parent_header }) => {
      if (!content.ename?.includes("NameError")) return; // Pyodide gives "<class ...>"
      const cells = notebook.widgets.filter((cell) => cell.outputArea);
      const setUp = cells.find(({ model }) => SETS_UP.test(model.sharedModel.source));
      if (!setUp || (setUp.model.executionCount && !SET_UP_NAMES.test(content.evalue))) return;
      const failed = cells.find((cell) => cell.outputArea.future?.msg.header.msg_id === parent_header.msg_id);
      const data = { "text/markdown": RUN_FROM_THE_TOP };
      failed?.model.outputs.add({ output_type: "display_data", data, metadata: {} });
    });
  }

  function bindKeys({ commands, shell }) {
    function bind(key, selector, command, label, act) {
      commands.addCommand(command, { label, execute: () => act(shell.currentWidget.content) });
      commands.addKeyBinding({ command, keys: [key], selector });
    }
    const onCell = ".jp-Notebook.jp-mod-commandMode:not(.jp-mod-readWrite) :focus";
    bind("F", onCell, "lsq-course:go-to-figure", "Go to the Figure", (notebook) => {
      const grips = notebook.widgets.map((cell) => cell.node.querySelector(GRIPS));
      const grip = grips.slice(0, notebook.activeCellIndex + 1).findLast(Boolean) ?? grips.find(Boolean);
      grip?.closest(".lsq-figure")?.scrollIntoView({ block: "nearest" });
      grip?.focus({ focusVisible: true });
    });
    bind("Escape", ".lsq-figure :focus", "lsq-course:leave-figure", "Leave the Figure", (notebook) =>
      notebook.activeCell.node.focus({ preventScroll: true }),
    );
  }

  function activate(app) {
    app.docRegistry.addWidgetExtension("Notebook", {
      createNew(panel, { model, path }) {
        saveStills(panel.content, model);
        describeStills(panel.content.rendermime);
        explainColdStart(panel);
        goToPlace(app, panel, path).catch(console.error); // a damaged record never stops a lesson
      },
    });
    bindKeys(app);
    app.restored.then(() => innerWidth < NARROW && app.shell.collapseLeft?.());
    document.head.insertAdjacentHTML(
      "beforeend",
      `<style>
        [data-jp-theme-light="false"] img.lsq-still { filter: invert(0.93) hue-rotate(180deg); }
      </style>`,
    );
  }

  const plugin = { id: "lsq-course:figures", autoStart: true, activate };
  (window._JUPYTERLAB ??= {})["lsq-course"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
