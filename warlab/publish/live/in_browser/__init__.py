"""The code that runs in a student's browser.

main.js runs on the page, and worker.js in the web worker that holds each notebook's Python. The
Python modules here are imported by worker.js. service_worker.js reuses cached files.
"""
