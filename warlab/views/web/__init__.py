"""Cards and games as HTML, with the scripts and styles that run in the browser."""
