"""`lessons site`: the course as static files, on JupyterLite, with Python in the browser."""
