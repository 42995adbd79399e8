// A web worker that runs Affray under Pyodide, one job at a time.
//
// It is first sent what to start from, and then requests. It sends { starting }, { ready }, { reply } and { died }.

const FOR_DISCARDING = { write: (bytes) => bytes.length };

onmessage = ({ data }) => start(data).catch(die);

function die(error) {
  postMessage({ died: String(error?.message ?? error).trim().split("\n").pop() });
}

async function start({ folder, parts, info }) {
  postMessage({ starting: ["Starting Python…", 0] });
  const pyodide = await startPython(folder, parts, info);
  postMessage({ starting: ["Starting Affray…", 0.5] });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(await parts["packages.zip"].arrayBuffer(), "zip", { extractDir });
  const { handle } = pyodide.pyimport("affray.web.jobs");
  const modules = pyodide.pyimport("affray.web.worker").modules_to_warm().toJs();
  onmessage = ({ data }) => {
    try {
      handle(data, (reply) => postMessage({ reply }));
    } catch (error) {
      die(error);
    }
  };
  postMessage({ ready: true });
  for (const name of modules) {
    await new Promise((resolve) => setTimeout(resolve)); // A job may come in between any two.
    pyodide.pyimport(name).destroy();
  }
}

async function startPython(folder, parts, info) {
  // Pyodide fetches its two large files. It is given the page's copies, whatever media type the host gave them.
  self.fetch = async (address) =>
    new Response(parts[String(address).split("/").pop()], { headers: { "Content-Type": "application/wasm" } });
  const [{ loadPyodide }, { default: createPyodideModule }] =
    await Promise.all([import(`${folder}pyodide.js`), import(`${folder}pyodide.asm.js`)]);
  const pyodide = await new Promise((resolve, reject) => {
    // If its WebAssembly will not load, Pyodide only warns, and then waits for ever.
    console.warn = (what) => what instanceof Error && reject(what);
    loadPyodide({ indexURL: folder, createPyodideModule, lockFileContents: { info, packages: {} } }).then(resolve, reject);
  });
  delete self.fetch;
  // A rule may print, and there is nobody to read it or to type an answer.
  pyodide.setStdout(FOR_DISCARDING);
  pyodide.setStderr(FOR_DISCARDING);
  pyodide.setStdin({ stdin: () => null });
  return pyodide;
}
