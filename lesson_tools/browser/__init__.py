"""The part of the tools that runs in the site's Python, in a browser."""
