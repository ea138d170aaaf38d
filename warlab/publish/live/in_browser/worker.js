// Runs in the web worker that holds a notebook's Python, and starts that Python at once.
//
// JupyterLite's kernel is loaded into the same worker later. It is configured to import this file
// as if it were Pyodide, and so gets the Python that is already starting. kernel_workers.js is the
// other end, on the page.

import { RUNTIME_FOLDER } from "./runtime_folder.js"; // written by build.py
import { SITE_URL } from "./site_url.js";

const RUNTIME_URL = new URL(RUNTIME_FOLDER, SITE_URL).href;
const PACKAGES_URL = new URL("pyodide/", SITE_URL).href;
const STUDENT_FOLDER = "/drive"; // where JupyterLite mounts the files of the file browser
const BYTECODE_FOLDER = "/warlab-bytecode"; // sitecustomize.py writes these two
const BYTECODE_CHANGED_FLAG = "/warlab-bytecode-is-new";
const BYTECODE_SAVE_MS = 1000;
const STOP_CHECK_MS = 200;
const SIGINT = 2;

const SETUP_CODE = `
import sys
from pyodide_kernel import ipython_shell as shell
from warlab.publish.lab import output_limit
from warlab.publish.live.in_browser import interrupts, webkit_workaround

output_limit.load_ipython_extension(shell)
interrupts.enable_interrupts(shell, consume_stop_request)
interrupts.show_widget_errors(shell)
sys.path.sort(key=lambda folder: folder == "")  # search the student's folder last, as it is slow
webkit_workaround.import_matplotlib()`;

const HAND_IN_CODE = `
from pathlib import Path
from warlab.publish.site.hand_in import hand_in_page
hand_in_page(notebook, Path(path).name, str(Path(path).parent))`;

const reportStatus = (status) => postMessage({ warlab: status });
const pyodideReady = startPython();
pyodideReady.catch((error) => {
  const downloadFailed = error instanceof TypeError || error.type === "ModuleNotFoundError";
  reportStatus({ failure: downloadFailed ? "unreachable" : "unsupported" });
  console.error(error);
});

/** JupyterLite calls this in place of Pyodide's function of the same name. */
export const loadPyodide = () => pyodideReady;

// What the page can ask for. A task isn't run as a cell, and defines no name in the notebook.
const TASKS = {
  async importScript(url) {
    await import(url);
  },
  async canListFiles() {
    return (await pyodideReady).FS.readdir(STUDENT_FOLDER).length > 0;
  },
  async makeHandInPage(notebook, path) {
    const pyodide = await pyodideReady;
    await pyodide.loadPackage(["justhtml", "ziamath"]);
    const globals = pyodide.toPy({ notebook, path: `${STUDENT_FOLDER}/${path}` });
    try {
      return pyodide.runPython(HAND_IN_CODE, { globals });
    } catch {
      // IPython's exception hook leaves the JavaScript error without a message, so ask Python.
      throw new Error(pyodide.runPython('str(__import__("sys").last_value)'));
    }
  },
};

addEventListener("message", ({ data, ports: [replyPort] }) => {
  if (!data?.warlab) return;
  const [name, ...args] = data.warlab;
  TASKS[name](...args).then(
    (result) => replyPort.postMessage({ result }),
    (error) => replyPort.postMessage({ error: String(error.message).trim().split("\n").pop() }),
  );
});

async function startPython() {
  const [loader, lockFileContents, sitecustomize] = await Promise.all([
    import(`${RUNTIME_URL}pyodide.js`),
    fetchCurrentText(`${PACKAGES_URL}pyodide-lock.json`),
    fetchCurrentText(new URL("sitecustomize.txt", import.meta.url)),
  ]);
  const pyodide = await loader.loadPyodide({
    indexURL: RUNTIME_URL,
    packageBaseUrl: PACKAGES_URL,
    lockFileContents,
    packages: ["warlab"], // the lock file makes it depend on everything that is needed at the start
    async fsInit(FS, { sitePackages }) {
      FS.writeFile(`${sitePackages}/sitecustomize.py`, sitecustomize);
      await mountBytecodeCache(FS);
      letImportFindNewFiles(FS);
    },
  });
  // Report a crash to the page. The empty setter stops JupyterLite from installing its own handler,
  // which only writes to a log that the student doesn't see.
  const onFatal = { get: () => () => reportStatus({ failure: "crashed" }), set() {} };
  Object.defineProperty(pyodide._api, "on_fatal", onFatal);
  pyodide.runPython(SETUP_CODE, { globals: pyodide.toPy({ consume_stop_request: consumeStopRequest }) });
  pyodide.setInterruptBuffer(interruptBuffer);
  return pyodide;
}

/** Fetch a text file, but never an outdated copy from the browser's cache. */
async function fetchCurrentText(url) {
  return (await fetch(url, { cache: "no-cache" })).text();
}

/**
 * Keep the folder of compiled modules in IndexedDB. If the browser allows no storage, it is an
 * ordinary folder, and every start is as slow as the first.
 */
async function mountBytecodeCache(FS) {
  FS.mkdir(BYTECODE_FOLDER);
  // IDBFS's option autoPersist would start saving during the load, and write everything again.
  FS.mount(FS.filesystems.IDBFS, {}, BYTECODE_FOLDER);
  await new Promise((resolve) => FS.syncfs(true, resolve));
  function saveIfChanged() {
    const scheduleNext = () => setTimeout(saveIfChanged, BYTECODE_SAVE_MS);
    if (!FS.analyzePath(BYTECODE_CHANGED_FLAG).exists) return scheduleNext();
    FS.unlink(BYTECODE_CHANGED_FLAG);
    FS.syncfs(false, scheduleNext);
  }
  saveIfChanged();
}

/**
 * Python's `import` lists a folder again only if its modification time has changed, and JupyterLite
 * never changes that. So make the student's folders always look as if they were just modified.
 */
function letImportFindNewFiles(FS) {
  const originalMount = FS.mount;
  FS.mount = (drive, options, mountPoint) => {
    if (mountPoint === STUDENT_FOLDER) {
      const getattr = drive.node_ops.getattr.bind(drive.node_ops);
      drive.node_ops.getattr = (node) =>
        FS.isDir(node.mode) ? { ...getattr(node), mtime: new Date() } : getattr(node);
    }
    return originalMount(drive, options, mountPoint);
  };
}

// How the stop button (■) reaches a running cell. A busy worker receives no messages, and shared
// memory needs HTTP headers that a plain web space doesn't send. But a busy worker can test whether
// a blob URL is still valid. So the worker creates one, and the page revokes it to mean "stop".
let stopUrl, nextStopCheck;

function clearStopRequest() {
  URL.revokeObjectURL(stopUrl);
  stopUrl = URL.createObjectURL(new Blob());
  nextStopCheck = Date.now() + STOP_CHECK_MS;
  reportStatus({ stopUrl });
}
clearStopRequest();
// A press that came after its cell had finished must not stop the next cell.
addEventListener("message", clearStopRequest);

function isStopRequested() {
  const request = new XMLHttpRequest();
  request.open("GET", stopUrl, false); // synchronous, because Python is in the middle of running
  try {
    request.send();
  } catch {
    return true;
  }
  return request.status !== 200;
}

/** Return whether ■ was pressed, and clear the press. interrupts.py calls this. */
function consumeStopRequest() {
  if (!isStopRequested()) return false;
  clearStopRequest();
  return true;
}

/** Pyodide polls element 0 of this for a signal number. It stands in for a shared array. */
const interruptBuffer = {
  get 0() {
    if (Date.now() < nextStopCheck) return 0;
    nextStopCheck = Date.now() + STOP_CHECK_MS;
    return isStopRequested() ? SIGINT : 0;
  },
  set 0(_) {},
};
