// Gives each coding exercise an editor and a Check button, and the chapter a list of what is done.
import { recall, remember, whenChanged } from "./answers.js";
import { Python } from "./python.js";

const site = new URL("..", document.currentScript.src);
const all = EXERCISES;
const here = all.filter(({ anchor }) => document.getElementById(anchor));
const python = new Python(new URL("_static/practice/worker.js", site));
const answerTo = (exercise) => recall(`answer ${exercise.name}`) ?? exercise.stub;
const isDone = (exercise) => recall(`done ${exercise.name}`) !== null;

const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

function setUp(exercise, showProgress) {
  const section = document.getElementById(exercise.anchor);
  const cell = section.querySelector(".cell.tag_exercise");
  exercise.stub = cell.querySelector("pre").textContent.trimEnd();
  const editor = make("div", { className: "editor" });
  const button = make("button", { type: "button" }, "Check");
  const help = make("small", {}, "Shift+Enter checks. Esc, then Tab, leaves the editor.");
  const printed = make("pre", { className: "printed", tabIndex: 0 });
  const verdict = make("p", { className: "verdict", role: "status" });
  const say = (status, message) => {
    verdict.dataset.status = status;
    verdict.replaceChildren(make("b", {}, `Exercise ${exercise.name}: ${status}. `), message);
  };

  const check = async () => {
    if (button.textContent === "Stop") return;
    const answers = here.slice(0, here.indexOf(exercise) + 1);
    button.textContent = "Stop";
    printed.replaceChildren();
    say("starting Python", "The first check takes a few seconds.");
    const { status, message } = await python.check(
      answers.map((other) => ({ ...other, code: answerTo(other) })),
      (news) => (news.running ? say("running", "") : printed.append(news.printed)),
    );
    button.textContent = "Check";
    say(status, message);
    if (status === "correct") remember(`done ${exercise.name}`, "");
    showProgress();
  };
  button.addEventListener("click", () => (button.textContent === "Stop" ? python.stop() : check()));

  const onEdit = (text) => {
    if (text === answerTo(exercise) || remember(`answer ${exercise.name}`, text)) return;
    help.textContent = "This browser is not saving your answers. Download them before you leave.";
  };
  const openEditor = async () => {
    const { makeEditor } = await import(new URL("_static/practice/editor.js", site));
    const label = `Your answer to exercise ${exercise.name}`;
    const show = makeEditor({
      parent: editor,
      text: answerTo(exercise),
      label,
      onEdit,
      onRun: check,
    });
    whenChanged(() => show(answerTo(exercise)));
    const start = make("details", { className: "start" }, make("summary", {}, "The starting code"));
    const controls = make("div", { className: "controls" }, button, help);
    cell.before(make("div", { className: "practice" }, editor, controls, printed, verdict), start);
    start.append(cell);
    section.querySelector(".tag_check").remove();
  };
  const nearby = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      nearby.disconnect();
      openEditor();
    },
    { rootMargin: "900px" },
  );
  nearby.observe(cell);
}

async function download() {
  const link = document.querySelector(".actions a[download]");
  const notebook = await (await fetch(link.href)).json();
  const isStub = (cell) => cell.cell_type === "code" && cell.metadata.tags?.includes("exercise");
  for (const [k, cell] of notebook.cells.filter(isStub).entries()) cell.source = answerTo(here[k]);
  const href = URL.createObjectURL(new Blob([JSON.stringify(notebook, null, 1)]));
  make("a", { href, download: link.download }).click();
}

function progressList(exercises) {
  const item = (exercise) => {
    const link = make("a", { href: new URL(`${exercise.page}#${exercise.anchor}`, site) });
    link.append(exercise.title);
    const begun = recall(`answer ${exercise.name}`) !== null;
    return make("li", {}, link, isDone(exercise) ? " ✓ done" : begun ? " (begun)" : "");
  };
  return make("ul", {}, ...exercises.map(item));
}

// A page that was opened from disk may not start a worker, so it stays as it is.
if (here.length && location.protocol !== "file:") {
  document.head.append(
    make("link", { rel: "stylesheet", href: new URL("_static/practice.css", site) }),
  );
  const [chapter, book, summary] = [make("div"), make("div"), make("summary")];
  const save = make("button", { onclick: download }, "Download the notebook with your answers");
  const heading = make("h2", {}, "Your coding exercises");
  const whole = make("details", {}, summary, book);
  document
    .querySelector(".turn")
    .before(make("section", { id: "progress" }, heading, chapter, save, whole));
  const showProgress = () => {
    chapter.replaceChildren(progressList(here));
    book.replaceChildren(progressList(all));
    summary.textContent = `In the whole book: ${all.filter(isDone).length} of ${all.length} done`;
  };
  for (const exercise of here) setUp(exercise, showProgress);
  whenChanged(showProgress);
  showProgress();
}
