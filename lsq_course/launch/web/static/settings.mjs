// How Pyodide starts, in the build's rehearsal and in the browser alike. The standard library and
// every package are plain files under one folder, so Pyodide has nothing of its own to install.
export function settings(runtime, info) {
  const home = `/lib/python${info.python.match(/\d+\.\d+/)}`;
  return {
    indexURL: runtime,
    stdLibURL: `${runtime}empty.zip`,
    packageBaseUrl: runtime,
    lockFileContents: { info, packages: {} },
    env: { PYTHONPATH: home, MPLCONFIGDIR: `${home}/matplotlib-cache` },
  };
}
