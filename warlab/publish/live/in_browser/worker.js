// Runs in the worker that holds a notebook's Python, and starts that Python at once. JupyterLite's
// own script joins it there, and takes this file for Pyodide. kernels.js is the page's side.

const PYODIDE = new URL("../../pyodide/", import.meta.url).href;
const BYTECODE = "/warlab-bytecode"; // see sitecustomize.py
const HAS_NEWS = "/warlab-bytecode-is-new";
const KEEP_EVERY = 1000; // milliseconds
const LOOK_EVERY = 200;
const SIGINT = 2;
const START = `
import sys
from pyodide_kernel import ipython_shell as shell
from warlab.publish.lab import output_limit
from warlab.publish.live.in_browser import stopping, webkit

output_limit.load_ipython_extension(shell)
stopping.allow_stopping(shell, take_press)
stopping.show_errors_of_widgets(shell)
sys.path.sort(key=lambda folder: folder == "")  # the student's folder is slow to look in
webkit.import_matplotlib()`;

const MAKE_PAGE = `
from warlab.publish.site.hand_in import hand_in_page
hand_in_page(notebook, name)`;

const tell = (news) => postMessage({ warlab: news });
const python = start();
python.catch((error) => {
  const downloadFailed = error instanceof TypeError || error.type === "ModuleNotFoundError";
  tell({ failure: downloadFailed ? "unreachable" : "refused" });
  console.error(error);
});

export const loadPyodide = () => python;

// What the page can ask for. None of it counts as a cell, or leaves a name in the notebook.
const TASKS = {
  async join(script) {
    await import(script);
  },
  async seesFiles() {
    return (await python).FS.readdir("/drive").length > 0;
  },
  async makePage(notebook, name) {
    const pyodide = await python;
    await pyodide.loadPackage(["justhtml", "ziamath", "ziafont", "latex2mathml"]);
    try {
      return pyodide.runPython(MAKE_PAGE, { globals: pyodide.toPy({ notebook, name }) });
    } catch {
      throw new Error(pyodide.runPython('str(__import__("sys").last_value)')); // IPython took its words
    }
  },
};

addEventListener("message", ({ data, ports: [port] }) => {
  if (!data?.warlab) return;
  const [task, ...given] = data.warlab;
  TASKS[task](...given).then(
    (result) => port.postMessage({ result }),
    (error) => port.postMessage({ error: String(error.message).trim().split("\n").pop() }),
  );
});

async function start() {
  const [plain, lockFileContents, sitecustomize] = await Promise.all([
    import(`${PYODIDE}pyodide.js`),
    read(`${PYODIDE}pyodide-lock.json`),
    read(new URL("sitecustomize.txt", import.meta.url)),
  ]);
  async function fsInit(FS, { sitePackages }) {
    FS.writeFile(`${sitePackages}/sitecustomize.py`, sitecustomize);
    await keepBytecode(FS);
    noticeNewFiles(FS);
  }
  const places = { indexURL: PYODIDE, packageBaseUrl: PYODIDE };
  const packages = ["warlab"]; // and all that it depends on
  const pyodide = await plain.loadPyodide({ ...places, lockFileContents, packages, fsInit });
  // JupyterLite would put its own function here, which only writes to a hidden log.
  const onFatal = { get: () => () => tell({ failure: "dead" }), set() {} };
  Object.defineProperty(pyodide._api, "on_fatal", onFatal);
  pyodide.runPython(START, { globals: pyodide.toPy({ take_press: takePress }) });
  pyodide.setInterruptBuffer(signalBuffer);
  return pyodide;
}

/** The text of a file, as the server has it now. */
async function read(address) {
  return (await fetch(address, { cache: "no-cache" })).text();
}

/** Where the browser keeps nothing, this is an ordinary folder, and Python starts more slowly. */
async function keepBytecode(FS) {
  FS.mkdir(BYTECODE);
  // Its option autoPersist would begin to save while this still loads, and so write it all again.
  FS.mount(FS.filesystems.IDBFS, {}, BYTECODE);
  await new Promise((done) => FS.syncfs(true, done));
  function saveNews() {
    const later = () => setTimeout(saveNews, KEEP_EVERY);
    if (!FS.analyzePath(HAS_NEWS).exists) return later();
    FS.unlink(HAS_NEWS);
    FS.syncfs(false, later);
  }
  saveNews();
}

/** `import` looks for new files only in a folder whose date has changed, and JupyterLite never
 * changes a folder's date. */
function noticeNewFiles(FS) {
  const mount = FS.mount;
  FS.mount = (drive, options, place) => {
    if (place === "/drive") {
      const getattr = drive.node_ops.getattr.bind(drive.node_ops);
      drive.node_ops.getattr = (node) =>
        FS.isDir(node.mode) ? { ...getattr(node), mtime: new Date() } : getattr(node);
    }
    return mount(drive, options, place);
  };
}

// A busy worker gets no messages, and shared memory needs headers that a plain web space doesn't
// send. But it can ask whether a blob's address still works. So ■ revokes that address.
let stopAddress, nextLook;

function forgetPress() {
  URL.revokeObjectURL(stopAddress);
  stopAddress = URL.createObjectURL(new Blob());
  nextLook = Date.now() + LOOK_EVERY;
  tell({ stopAddress });
}
forgetPress();
addEventListener("message", forgetPress); // a press that came too late must stop no later cell

function takePress() {
  if (works(stopAddress)) return false;
  forgetPress();
  return true;
}

/** Python reads this as it works, in place of shared memory. */
const signalBuffer = {
  get 0() {
    if (Date.now() < nextLook) return 0;
    nextLook = Date.now() + LOOK_EVERY;
    return works(stopAddress) ? 0 : SIGINT;
  },
  set 0(_) {},
};

function works(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  try {
    request.send();
  } catch {
    return false;
  }
  return request.status === 200;
}
