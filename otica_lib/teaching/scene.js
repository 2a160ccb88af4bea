// Shows the state of a scene that the reader points at. scenes.py describes the data.
if (!customElements.get("otica-scene")) {
  const KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];

  class Scene extends HTMLElement {
    connectedCallback() {
      if (this.states) return;
      const { markup, pictures, states, start } = JSON.parse(this.dataset.scene);
      this.innerHTML = markup;
      this.states = states;
      for (const image of this.querySelectorAll("[data-picture]")) {
        image.setAttribute("href", pictures[image.dataset.picture]);
      }
      this.show(start);
      this.listen(this.querySelector("[data-pad]"));
      this.addEventListener("change", ({ target }) => {
        for (const part of this.querySelectorAll("[data-view]")) {
          part.style.display = part.dataset.view === target.value ? "" : "none";
        }
      });
    }

    listen(pad) {
      const point = (event) => {
        const toPad = pad.getScreenCTM().inverse();
        const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPad);
        const gaps = this.states.targets.map((points) =>
          Math.min(...points.map(([across, down]) => Math.hypot(across - x, down - y))),
        );
        this.show(gaps.indexOf(Math.min(...gaps)));
      };
      pad.addEventListener("pointerdown", (event) => {
        pad.setPointerCapture(event.pointerId);
        point(event);
      });
      pad.addEventListener("pointermove", (event) => {
        if (event.buttons || "hover" in pad.dataset) point(event);
      });
      pad.addEventListener("keydown", (event) => {
        if (!KEYS.includes(event.key) || event.altKey || event.metaKey) return;
        event.preventDefault();
        event.stopPropagation();
        this.show(this.states.moves[this.state][KEYS.indexOf(event.key)]);
      });
    }

    show(state) {
      this.state = state;
      for (const element of this.querySelectorAll("[data-shows]")) {
        for (const wish of element.dataset.shows.split(" ")) {
          const [attribute, name] = wish.split(":");
          const value = this.states[name][state];
          if (attribute === "text") element.textContent = value;
          else if (attribute === "points") element.setAttribute("points", curve(value));
          else element.setAttribute(attribute, value);
        }
      }
    }
  }

  const curve = (heights) => heights.map((height, k) => `${k},${-height}`).join(" ");
  customElements.define("otica-scene", Scene);
}
