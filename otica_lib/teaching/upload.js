// A button that sends files to the kernel in pieces. uploads.py saves them.
const PIECE = 4 * 2 ** 20;
const LARGEST = 200 * 2 ** 20;

function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.ariaLabel = "Upload photographs or clips";
  const report = Object.assign(document.createElement("div"), { role: "status" });
  el.append(input, report);
  let answered;
  model.on("msg:custom", (reply) => answered?.(reply));

  const send = async (file, line) => {
    if (file.size > LARGEST) {
      throw new Error("it is over 200 MB. Trim it, or drag it into the folder in the file browser");
    }
    for (let start = 0; ; start += PIECE) {
      const share = Math.round((100 * start) / (file.size || 1));
      line.textContent = `Sending ${file.name}: ${share}%. This waits for any cell that is running.`;
      const bytes = await file.slice(start, start + PIECE).arrayBuffer();
      const last = start + PIECE >= file.size;
      const reply = await new Promise((resolve) => {
        answered = resolve;
        model.send({ name: file.name, start, last }, undefined, [bytes]);
      });
      if (reply.error) throw new Error(reply.error);
      if (last) return reply.saved;
    }
  };

  input.addEventListener("change", async () => {
    input.disabled = true;
    for (const file of input.files) {
      const line = report.appendChild(document.createElement("div"));
      try {
        line.textContent = `Saved ${await send(file, line)}.`;
      } catch (error) {
        line.textContent = `${file.name} was not saved: ${error.message}.`;
      }
    }
    Object.assign(input, { disabled: false, value: "" });
  });
}

export default { render };
