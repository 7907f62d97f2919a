# conda env create -f environment.yml
# conda activate collide-and-follow
# lessons
name: collide-and-follow
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18
  - babel>=2.14
  - beautifulsoup4>=4.13
  - ipywidgets>=8.1.5
  - jinja2>=3.1
  - jupyterlab>=4.3.2
  - latex2mathml>=3.77
  - markupsafe>=2.1.3
  - matplotlib-base>=3.9
  - nbclient>=0.10
  - nbconvert-core>=7.16.6
  - nbformat>=5.10
  - numpy>=1.26
  - pillow>=10.3
  - psutil>=5.9
  - tqdm>=4.66
  - voila>=0.5.8
  # For lessons site
  - pooch>=1.8
  # For the tests
  - hatchling>=1.24
  - hypothesis>=6.100
  - mypy>=1.11
  - nbval>=0.11
  - networkx>=3.2
  - notebook>=7.3
  - pytest>=8.2
  - pytest-timeout>=2.3
  - pytest-xdist>=3.8
  - pyyaml>=6.0
  - ruff>=0.8
  - scipy>=1.12
  - selenium>=4.27
  - shapely>=2.0
  - pip
  - pip:
      - jupyterlite-core>=0.8.8,<0.9
      - jupyterlite-pyodide-kernel>=0.8.8,<0.9
      - pathfinding>=1.0.10
      - playwright>=1.48
      - pygame-ce>=2.5.3
      - uv>=0.5
      - -e .
