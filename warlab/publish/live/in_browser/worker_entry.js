// The script that each web worker starts with. It can't be worker.js itself: JupyterLite imports
// that file too, and WebKit would then run it twice.
import "./worker.js";
