// Finds the passages that hold every word of the query. Sphinx supplies Stemmer and stopwords.
{
  const MOST = 60;
  const SNIPPET = 220;
  const stemmer = new Stemmer();
  const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const stemsOf = (text) => wordsOf(text).map((word) => stemmer.stemWord(word));
  const common = new Set(stopwords);
  const entries = passages.flatMap((page) =>
    page.passages.map(([anchor, section, text, defines]) => {
      return { page, anchor, section, text, stems: stemsOf(text), defines: stemsOf(defines) };
    }),
  );

  // What defines the words comes first, then the exact phrase, and then the order of the book.
  const score = (entry, stems, query) => {
    const defined = stems.every((stem) => entry.defines.includes(stem));
    const closeness = defined ? 2 + stems.length / entry.defines.length : 0;
    const manual = entry.anchor.startsWith("otica_lib") && !query.includes("_") ? -1.2 : 0;
    return closeness + manual + entry.text.toLowerCase().includes(query.toLowerCase());
  };

  const result = (entry, beginnings) => {
    const item = document.createElement("li");
    const [link, snippet] = [document.createElement("a"), document.createElement("p")];
    const { address, title } = entry.page;
    link.href = `${address}?${new URLSearchParams({ highlight: beginnings.join(" ") })}#${entry.anchor}`;
    link.textContent = entry.section === title ? title : `${title} › ${entry.section}`;
    const first = entry.text.toLowerCase().indexOf(beginnings[0]);
    const start = first < SNIPPET / 2 ? 0 : entry.text.indexOf(" ", first - 60);
    const end = entry.text.indexOf(" ", start + SNIPPET);
    const words = end < 0 ? entry.text.slice(start) : `${entry.text.slice(start, end)} …`;
    snippet.textContent = (start ? "…" : "") + words;
    markWords(snippet, beginnings);
    item.append(link, snippet);
    return item;
  };

  const search = (query) => {
    const rare = wordsOf(query).filter((word) => !common.has(word));
    const words = rare.length ? rare : wordsOf(query);
    const stems = words.map((word) => stemmer.stemWord(word));
    const holds = (entry, stem) =>
      entry.stems.some((own) => (stem.length > 3 ? own.startsWith(stem) : own === stem));
    const found = entries.filter((entry) => words.length && stems.every((s) => holds(entry, s)));
    found.sort((a, b) => score(b, stems, query) - score(a, stems, query));
    // A stem may end in a letter that its word lacks, as "energi" does.
    const beginnings = stems.map((stem, k) =>
      words[k].startsWith(stem) ? stem : stem.slice(0, -1),
    );
    const shown = found.slice(0, MOST).map((entry) => result(entry, beginnings));
    document.getElementById("search-results").replaceChildren(...shown);
    const count = found.length > MOST ? `The best ${MOST} of ${found.length}` : found.length;
    const report = found.length ? `${count} found.` : "No passage has all of those words.";
    document.getElementById("search-count").textContent = words.length ? report : "";
  };

  const input = document.getElementById("query");
  input.value = new URLSearchParams(location.search).get("q") ?? "";
  input.addEventListener("input", () => {
    history.replaceState(null, "", `?${new URLSearchParams({ q: input.value })}`);
    search(input.value.trim());
  });
  search(input.value.trim());
}
