// Run code in Pyodide, compile what it imported, and print the files that each stage opened.
import { pathToFileURL } from "node:url";
import { settings } from "./static/settings.mjs";

const { runtime, library, package: ours, info, stages } = JSON.parse(process.argv[2]);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
const options = settings(`${runtime}/`, info);
const home = options.env.PYTHONPATH;
options.env.PYTHONNODEBUGRANGES = "1"; // smaller bytecode: a traceback marks lines, not columns
const opened = [[]];
const COMPILE = `
import os, py_compile, sys
for spec in [getattr(module, "__spec__", None) for module in list(sys.modules.values())]:
    if getattr(spec, "cached", None) and not os.path.exists(spec.cached):
        py_compile.compile(spec.origin)
`;

function fsInit(FS) {
  const { open, filesystems } = FS;
  FS.mount(filesystems.NODEFS, { root: library }, home);
  FS.mount(filesystems.NODEFS, { root: ours }, `${home}/site-packages/lsq_course`);
  FS.open = (...request) => {
    const stream = open(...request);
    opened.at(-1).push(stream.path.replace(`${home}/`, ""));
    return stream;
  };
}

try {
  const pyodide = await loadPyodide({ ...options, fsInit });
  pyodide.runPython("import sys; sys.dont_write_bytecode = False");
  for (const code of stages) {
    await pyodide.runPythonAsync(code);
    opened.push([]);
  }
  pyodide.runPython(COMPILE); // the modules that Python started with
  console.log(JSON.stringify(opened.slice(0, -1)));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
