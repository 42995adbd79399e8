// A web worker that runs Affray under Pyodide, one job at a time.
//
// It is first sent what to start from, and then requests. It sends { starting }, { ready }, { reply } and { died }.

export {}; // A module, whose names are its own.

const FOR_DISCARDING = { write: (/** @type {Uint8Array} */ bytes) => bytes.length };

self.onmessage = ({ data }) => start(data).catch(die);

/** @param {unknown} error */
function die(error) {
  postMessage({
    died: String(error instanceof Object && "message" in error ? error.message : error)
      .trim()
      .split("\n")
      .pop(),
  });
}

/** @param {WorkerParts} given */
async function start(given) {
  postMessage({ starting: ["Starting Python…", 0] });
  const [pyodide, packages] = await Promise.all([startPython(given), unpacked(given.parts["packages.bin"])]);
  postMessage({ starting: ["Starting Affray…", 0.6] });
  install(pyodide, packages);
  const { handle } = pyodide.pyimport("affray.web.jobs");
  self.onmessage = ({ data }) => {
    try {
      handle(data, (reply) => postMessage({ reply }));
    } catch (error) {
      die(error);
    }
  };
  postMessage({ ready: true });
  for (const _ of pyodide.pyimport("affray.web.worker").warm_up()) await new Promise((resolve) => setTimeout(resolve));
}

/** @type {(given: WorkerParts) => Promise<Pyodide>} */
async function startPython({ folder, parts, addresses, info }) {
  // Pyodide fetches its two large files. It is given the page's copies, so that a new worker needs no network.
  self.fetch = async (address) => new Response(parts[String(address).split("/").pop() ?? ""]);
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(addresses["pyodide.js"]),
    import(addresses["pyodide.asm.js"]),
  ]);
  const pyodide = await new Promise((resolve, reject) => {
    // If its WebAssembly will not load, Pyodide only warns, and then waits for ever.
    console.warn = (what) => what instanceof Error && reject(what);
    loadPyodide({ indexURL: folder, createPyodideModule, lockFileContents: { info, packages: {} } }).then(
      resolve,
      reject,
    );
  });
  Reflect.deleteProperty(self, "fetch");
  // A rule may print, and there is nobody to read it or to type an answer.
  pyodide.setStdout(FOR_DISCARDING);
  pyodide.setStderr(FOR_DISCARDING);
  pyodide.setStdin({ stdin: () => null });
  return pyodide;
}

/** @param {Blob} blob */
const unpacked = async (blob) =>
  new Uint8Array(await new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());

/**
 * `packages` is a line of JSON with each file's length by its name, and then the files.
 * @type {(pyodide: Pyodide, packages: Uint8Array) => void}
 */
function install(pyodide, packages) {
  const home = pyodide.runPython("import site; site.getsitepackages()[0]");
  let at = packages.indexOf("\n".charCodeAt(0)) + 1;
  for (const [name, length] of Object.entries(JSON.parse(new TextDecoder().decode(packages.subarray(0, at))))) {
    const path = `${home}/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, packages.subarray(at, at + length), { canOwn: true });
    at += length;
  }
}
