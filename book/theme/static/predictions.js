// A prediction's answer stays hidden until the reader has committed to one.
for (const form of document.querySelectorAll("form.predict")) {
  form.classList.add("waiting");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const choice = form.elements.choice.value;
    const verdict =
      choice === form.dataset.right ? "and that is right" : "and the answer is different";
    const output = form.querySelector("output");
    output.value = `You chose ${choice}, ${verdict}.`;
    for (const input of form.elements.choice) {
      input.parentElement.classList.toggle("right", input.value === form.dataset.right);
    }
    form.querySelector("fieldset").disabled = true;
    form.querySelector("details").open = true;
    form.classList.remove("waiting");
    output.tabIndex = -1;
    output.focus({ preventScroll: true });
  });
}
