// A prediction's answer stays hidden until the reader has committed to one.
for (const form of document.querySelectorAll("form.predict")) {
  form.classList.add("waiting");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const choice = form.elements.choice.value;
    const { right } = form.dataset;
    const output = form.querySelector("output");
    output.value = `You chose ${choice}. ${choice === right ? "That is right" : `The answer is ${right}`}.`;
    for (const input of form.elements.choice) {
      input.parentElement.classList.toggle("right", input.value === right);
    }
    form.querySelector("fieldset").disabled = true;
    form.querySelector("details").open = true;
    form.classList.remove("waiting");
    output.tabIndex = -1;
    output.focus({ preventScroll: true });
  });
}
