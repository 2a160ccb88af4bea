// Python, in a thread of its own, so that an endless loop cannot freeze the page.
import { loadPyodide } from "./pyodide.mjs";

const MOST_PRINTED = 10_000;
let room = 0;

const print = (line) => {
  if (room <= 0) return;
  const text = `${line}\n`.slice(0, room);
  room -= text.length;
  postMessage({ printed: room > 0 ? text : `${text}\n… and more, which is not shown.` });
};

const start = async () => {
  const checks = fetch("checks.zip").then((response) => response.arrayBuffer());
  const packages = [new URL(NUMPY_WHEEL, location.href).href];
  const python = await loadPyodide({ packages, stdout: print, stderr: print });
  python.setStdin({ error: true });
  python.unpackArchive(await checks, "zip");
  return python.pyimport("runner");
};

let starting;
addEventListener("message", async ({ data }) => {
  try {
    starting ??= start();
    const runner = await starting;
    postMessage({ running: true });
    room = MOST_PRINTED;
    postMessage({ verdict: JSON.parse(runner.run(JSON.stringify(data))) });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
});
