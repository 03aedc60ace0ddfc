"""Jupyter Server settings for Binder, on top of those in lsq_course/launch/jupyter.

Binder stops idle kernels by its own settings. A longer limit here would only hold more memory.
"""

c = get_config()  # noqa: F821 (Jupyter supplies it)

c.LabApp.default_url = "/lab/tree/notebooks/00_start_here.ipynb"
