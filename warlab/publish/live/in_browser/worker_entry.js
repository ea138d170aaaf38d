// JupyterLite imports worker.js too. Were that the worker's own script, WebKit would run it twice.
import "./worker.js";
