# What the course needs, for conda and for Binder. Then install the course itself:
#   python -m pip install --no-deps .
name: lsq-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - anywidget>=0.9.18
  - beautifulsoup4>=4.13
  - ipython>=8.30
  - ipywidgets>=8.1.5
  - jinja2>=3.1.6
  - jupyter_server>=2.20
  - jupyterlab>=4.4
  - markupsafe>=3
  - matplotlib-base>=3.10
  - mistune>=3.1
  - nbformat>=5.10.4
  - nh3>=0.3
  - numpy>=2.1
  - pillow>=11
  - psutil>=6
  - pyparsing>=3.1
  - sympy>=1.13.3
  - traitlets>=5.14.3
  - pip:
      - math-core>=0.9
      - python-calamine>=0.12
