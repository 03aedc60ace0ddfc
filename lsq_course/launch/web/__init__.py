"""The web edition: the same notebooks and package as a static site, on JupyterLite and Pyodide."""
