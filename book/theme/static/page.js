// The menu, the buttons that copy code, the words that a search found, and printing.
{
  const menu = document.getElementById("menu");
  const contents = document.getElementById("contents");
  const showMenu = (open) => menu.setAttribute("aria-expanded", open);
  menu.addEventListener("click", () => showMenu(menu.ariaExpanded !== "true"));
  contents.addEventListener("click", ({ target }) => target.closest("a") && showMenu(false));
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") showMenu(false);
    if (event.key === "k" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      showMenu(true);
      contents.querySelector("input").focus();
    }
  });
  const here = contents.querySelector(".toctree-l1.current");
  if (here) contents.scrollTop = here.offsetTop - contents.clientHeight / 3;

  for (const code of document.querySelectorAll(".highlight > pre")) {
    if (code.closest(".cell_output") || !navigator.clipboard) continue;
    const button = Object.assign(document.createElement("button"), { textContent: "Copy" });
    button.addEventListener("click", async () => {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    });
    button.addEventListener("blur", () => button.replaceChildren("Copy"));
    code.before(button);
  }

  // Marks the words that begin with one of these stems.
  window.markWords = (element, stems) => {
    const plain = stems.map((stem) => stem.replace(/[^\p{L}\p{N}]/gu, "")).filter(Boolean);
    if (!plain.length) return;
    const words = new RegExp(`(?<![\\p{L}\\p{N}])((?:${plain.join("|")})[\\p{L}\\p{N}]*)`, "iu");
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter((node) => !node.parentElement.closest("math"))) {
      const mark = (word) => Object.assign(document.createElement("mark"), { textContent: word });
      text.replaceWith(...text.data.split(words).map((part, k) => (k % 2 ? mark(part) : part)));
    }
  };
  const found = new URLSearchParams(location.search).get("highlight");
  const passage = found && document.getElementById(location.hash.slice(1));
  if (passage) markWords(passage, found.split(" "));
  if (passage?.matches("dt")) markWords(passage.nextElementSibling, found.split(" "));

  // Paper cannot be clicked, so whatever is folded is printed open.
  addEventListener("beforeprint", () => {
    const folded = document.querySelectorAll("details:not([open])");
    const unfold = (open) => {
      for (const details of folded) details.open = open;
    };
    unfold(true);
    addEventListener("afterprint", () => unfold(false), { once: true });
  });
}
